package dev.skyrepl.runtime.helper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.pipe.Grants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The supervisor against a helper that is told, one process after another, how to fail. */
class SupervisorTest {
  private static final Duration LONG = Duration.ofMinutes(2);
  private static final Duration SHORT = Duration.ofMillis(50);
  private static final Grants GRANTS =
      new Grants(true, List.of(), List.of(), List.of(), false, false, List.of());

  /** What each fault does once the helper has read its first call. */
  private static final String WORKS = "answer; while next; do answer; done";

  private static final String CRASHES = "exit 9";
  private static final String GOES_SILENT = "while next; do :; done";
  private static final String HOLDS_A_KEY =
      "echo '{\"jsonrpc\":\"2.0\",\"method\":\"note\",\"params\":{\"key\":\"undo.key\",\"value\":\"50\"}}'; ";

  private static final String PRELUDE =
      """
      next() { read -r line && printf '%s\\n' "$line" >>"$0"; }
      answer() { id=${line#*'"id":'}; echo "{\\"jsonrpc\\":\\"2.0\\",\\"id\\":${id%%,*},\\"result\\":\\"done\\"}"; }
      next; answer; next || exit;
      """;

  private Duration hardLimit = LONG;

  @TempDir Path folder;
  @AutoClose private HelperSupervisor supervisor;
  private final List<Process> started = new CopyOnWriteArrayList<>();

  @Test
  void startsOneHelperOnFirstNeed() {
    supervise(LONG, LONG, WORKS);
    assertThat(started).isEmpty();
    assertThat(call(Method.CLICK).asText()).isEqualTo("done");
    assertThat(call(Method.LIST_APPS).asText()).isEqualTo("done");
    supervisor.close();
    assertThat(started).singleElement().matches(process -> !process.isAlive());
  }

  @Test
  void repeatsAReadOnce() {
    supervise(LONG, LONG, CRASHES, CRASHES, CRASHES, WORKS);
    assertThat(failureOf(Method.LIST_APPS))
        .hasMessageContaining("status 9 during list_apps, and so did its replacement");
    assertThat(call(Method.LIST_APPS).asText()).isEqualTo("done");
  }

  @Test
  void neverRepeatsInput() {
    supervise(LONG, LONG, CRASHES, WORKS);
    SkyException failure = failureOf(Method.CLICK);
    assertThat(failure.getCode()).isEqualTo(ErrorCode.HELPER_FAILED);
    assertThat(failure.getSent()).isEqualTo(Sent.UNKNOWN);
    call(Method.LIST_APPS);
    assertThat(heard()).containsOnlyOnce("\"click\"");
  }

  @Test
  void hasAReplacementUndoWhatWasHeldBeforeItReportsTheCrash() {
    supervise(LONG, LONG, HOLDS_A_KEY + CRASHES, WORKS);
    failureOf(Method.DRAG);
    assertThat(heard())
        .contains("\"method\":\"start\",\"params\":{\"notes\":{\"undo.key\":\"50\"}}");
  }

  @Test
  void replacesAHelperThatStopsAnswering() {
    supervise(SHORT, LONG, GOES_SILENT);
    assertThat(failureOf(Method.CLICK)).hasMessageContaining("stopped answering");
    assertThat(started.getFirst().isAlive()).isFalse();
  }

  @Test
  void killsAHelperThatIgnoresACancelBeforeItAnswers() {
    supervise(LONG, SHORT, GOES_SILENT);
    assertThat(cancelledMidway(Method.TYPE_TEXT).getSent()).isEqualTo(Sent.UNKNOWN);
    assertThat(started.getFirst().isAlive()).isFalse();
  }

  @Test
  void givesUpACancelledReadAtOnce() {
    supervise(LONG, LONG, GOES_SILENT);
    assertThat(cancelledMidway(Method.WAIT_FOR).getCode()).isEqualTo(ErrorCode.CANCELLED);
    assertThat(started.getFirst().isAlive()).isTrue();
  }

  @Test
  void abortsStuckReadAtHardLimit() {
    hardLimit = SHORT;
    supervise(LONG, LONG, GOES_SILENT);

    SkyException failure = failureOf(Method.LIST_WINDOWS);

    assertThat(failure.getCode()).isEqualTo(ErrorCode.NOT_RESPONDING);
    assertThat(failure.getSent()).isEqualTo(Sent.NO);
  }

  @Test
  void killsHelperWithStuckActionAtHardLimit() {
    hardLimit = SHORT;
    supervise(LONG, SHORT, GOES_SILENT);

    SkyException failure = failureOf(Method.CLICK);

    assertThat(failure.getCode()).isEqualTo(ErrorCode.NOT_RESPONDING);
    assertThat(failure.getSent()).isEqualTo(Sent.UNKNOWN);
    assertThat(started.getFirst().isAlive()).isFalse();
  }

  @Test
  void saysThatNothingWasSentWhenNoHelperStarts() {
    supervisor =
        new HelperSupervisor(
            new ProcessBuilder("sh", "-c", "exit 3")::start, HelperTimeouts.DEFAULT);
    SkyException failure = failureOf(Method.CLICK);
    assertThat(failure.getSent()).isEqualTo(Sent.NO);
    assertThat(failure).hasMessageContaining("status 3");
  }

  private void supervise(Duration toPing, Duration toStopInput, String... faults) {
    HelperSupervisor.Starter starter =
        () -> {
          started.add(
              new ProcessBuilder(
                      "sh",
                      "-c",
                      PRELUDE + faults[started.size()],
                      folder.resolve("heard").toString())
                  .start());
          return started.getLast();
        };
    supervisor =
        new HelperSupervisor(
            starter,
            new HelperTimeouts(LONG, toPing, toStopInput, LONG, LONG),
            arguments -> hardLimit);
  }

  private JsonNode call(Method method) {
    return call(method, Call.withTimeout(LONG));
  }

  private JsonNode call(Method method, Call call) {
    return supervisor.call(method, Json.createObject(), GRANTS, "test", call);
  }

  private SkyException failureOf(Method method) {
    return catchThrowableOfType(SkyException.class, () -> call(method));
  }

  private SkyException cancelledMidway(Method method) {
    Call call = Call.withTimeout(LONG);
    var failure =
        CompletableFuture.supplyAsync(
            () -> catchThrowableOfType(SkyException.class, () -> call(method, call)),
            Thread.ofPlatform()::start);
    await().atMost(LONG).until(() -> heard().contains(method.getWireName()));
    call.cancel("the test says so");
    return failure.join();
  }

  private String heard() {
    try {
      return Files.readString(folder.resolve("heard"));
    } catch (IOException e) {
      return "";
    }
  }
}
