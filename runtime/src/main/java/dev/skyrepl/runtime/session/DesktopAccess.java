package dev.skyrepl.runtime.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.consent.Consent;
import dev.skyrepl.runtime.consent.ConsentPromptQueue;
import dev.skyrepl.runtime.consent.Prompt;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.CellResult;
import dev.skyrepl.runtime.kernel.Desktop;
import dev.skyrepl.runtime.trace.Recorder;
import dev.skyrepl.runtime.turn.TurnTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One tool call's way to the desktop: through consent, through its turn, to the helper. */
public final class DesktopAccess implements Desktop {
  private final ServerContext driver;
  private final Consent consent;
  private final ConsentPromptQueue questions;
  private final TurnTask work;
  private final String readerId;
  private final Executor threads;
  private final @Nullable Recorder recorder;
  private final List<String> cutShort = new CopyOnWriteArrayList<>();
  private CompletableFuture<?> lastAction = CompletableFuture.allOf(); // Guarded by this.

  DesktopAccess(
      ServerContext driver,
      Consent consent,
      TurnTask work,
      Prompt prompt,
      String readerId,
      Executor threads) {
    this.driver = driver;
    this.consent = consent;
    this.questions = new ConsentPromptQueue(consent, prompt);
    this.work = work;
    this.readerId = readerId;
    this.threads = threads;
    this.recorder = driver.newRecorder(consent, readerId);
  }

  /** Actions happen in the order in which a script starts them, awaited or not. Reads overlap. */
  @Override
  public synchronized CompletableFuture<JsonNode> invoke(Method method, JsonNode args, Call call) {
    if (method.kind() != Method.Kind.ACT) {
      return CompletableFuture.supplyAsync(() -> call(method, args, call), threads);
    }
    CompletableFuture<JsonNode> action =
        lastAction.handleAsync((result, failure) -> call(method, args, call), threads);
    lastAction = action;
    return action;
  }

  /** Runs a cell, on the record if one is kept. */
  CellResult run(Cell cell, Function<Cell, CellResult> kernel) {
    return recorder == null ? kernel.apply(cell) : recorder.cell(cell, kernel);
  }

  private JsonNode call(Method method, JsonNode args, Call call) {
    return recorder == null
        ? send(method, args, call)
        : recorder.call(method, args, call, () -> send(method, args, call));
  }

  private JsonNode send(Method method, JsonNode args, Call call) {
    call.log(describe(method, args));
    boolean sendsInput = !method.kind().isRepeatable();
    if (sendsInput) {
      // Nothing acts before `sky-repl stop` can reach it.
      driver.endpoint().join();
    }
    try {
      JsonNode result =
          questions.withConsent(
              call,
              () ->
                  work.admit(
                      method,
                      () -> driver.helper().call(method, args, consent.grants(), readerId, call)));
      if (sendsInput) {
        call.markSent(Sent.YES);
      }
      return result;
    } catch (SkyException e) {
      if (e.sent() != Sent.NO) {
        call.markSent(e.sent());
        if (call.isCancelled()) {
          cutShort.add(
              "%s (sent: %s): %s"
                  .formatted(method.wireName(), e.sent().wireName(), e.getMessage()));
        }
      }
      throw e;
    }
  }

  /** What the helper said of each action that a stop caught halfway. */
  List<String> cutShort() {
    return List.copyOf(cutShort);
  }

  /** Leaves out what is typed, which may be a secret. */
  private static String describe(Method method, JsonNode args) {
    JsonNode awaited = args.has("element") ? args.path("element") : args.path("title");
    return (method.wireName() + " " + awaited).strip();
  }
}
