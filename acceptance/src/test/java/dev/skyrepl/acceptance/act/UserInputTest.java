package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A second X client types and clicks in the user's app while the server acts in others. The
 * property {@code sky.userRounds} sets the number of rounds for each of the user's apps.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UserInputTest {
  private static final int ROUND_COUNT = Integer.getInteger("sky.userRounds", 1);
  private static final String NAME_TARGET = "element: {role: 'text field', name: 'Name'}, ";
  private static final String WORD = "quickbrownfox";

  private static final String PAGE =
      """
      <p onmousedown="return false" onclick="logEvent('pointer', 'Pad', 'left')" style="width: 300px"
        >General page, which logs each click</p>
      <textarea aria-label="Notes" oninput="logEvent('change', 'Notes', value)"></textarea>
      <script>
        let lastRequest = Promise.resolve();
        function logEvent(event, name, value) {
          const body = JSON.stringify({ event, name, value });
          // A request for each key would build a backlog in a long run, so stale values are skipped.
          const isCurrent = () => event !== "change" || value === document.querySelector("textarea").value;
          lastRequest = lastRequest.then(() => isCurrent() && fetch("/log", { method: "POST", body }));
        }
      </script>
      """;

  @AutoClose final TestDesktop desktop = TestDesktop.start();
  private final FixtureForm gtk3Form = startTarget(Toolkit.GTK3);
  private final FixtureForm gtk4Form = startTarget(Toolkit.GTK4);
  private final FixtureForm qtForm = startTarget(Toolkit.QT5);
  private int finishedRoundCount;

  /** The user's window and the input sent to it. */
  private final class UserApp {
    final FixtureForm form;
    final JsonNode padBounds;
    final StringBuilder typedText = new StringBuilder();
    int wordCount;

    UserApp(FixtureForm form, ServerProcess server) {
      this.form = form;
      WindowClient client = new WindowClient(server, form.getWindowExpression());
      padBounds = client.awaitElement("{role: 'text', name: /^General page/}").path("bounds");
      client.assertConfirmed("click", "element: {role: 'text field', name: 'Notes'}");
      desktop.runCommand("xdotool", "windowactivate", "--sync", Long.toString(form.getWindowId()));
    }

    /** Clicks the pad, which logs the click without changing the focus, then types a word. */
    void clickAndType() {
      String command =
          "xdotool mousemove --window %d %d %d click 1 type --delay 25 %s"
              .formatted(
                  form.getWindowId(),
                  padBounds.path("x").asInt()
                      + padBounds.path("width").asInt() / 2
                      + 20 * (wordCount % 2),
                  padBounds.path("y").asInt() + padBounds.path("height").asInt() / 2,
                  WORD + wordCount);
      desktop.runCommand(command.split(" "));
      typedText.append(WORD).append(wordCount);
      wordCount++;
    }

    void assertNoInputLost() {
      WindowFinder.awaitCondition()
          .untilAsserted(
              () -> {
                assertThat(form.readEventValues("change", "Notes"))
                    .last()
                    .isEqualTo(typedText.toString());
                assertThat(form.readEventValues("pointer", "Pad"))
                    .filteredOn("left"::equals)
                    .hasSize(wordCount);
              });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CHROMIUM", "FIREFOX", "GTK3", "QT6"})
  @Timeout(3600)
  void noUserInputIsLostDuringActionsOrAfterServerExit(Toolkit toolkit) {
    try (FixtureForm form = startUserApp(toolkit);
        ServerProcess server = desktop.startMcpServer("--allow-app", "*");
        ServerProcess killedServer = desktop.startMcpServer("--allow-app", "*")) {
      desktop.runCommand(
          "xdotool", "windowmove", "--sync", Long.toString(form.getWindowId()), "0", "0");
      UserApp userApp = new UserApp(form, server);
      Stream.of(gtk3Form, gtk4Form, qtForm).forEach(FixtureForm::clearEvents);

      CompletableFuture<Void> actionsFuture =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, ROUND_COUNT).forEach(round -> runRound(server)));
      do {
        userApp.clickAndType();
      } while (!actionsFuture.isDone());
      actionsFuture.join();
      userApp.assertNoInputLost();
      for (FixtureForm target : List.of(gtk3Form, gtk4Form, qtForm)) {
        assertThat(target.readEventValues("click", "Count")).hasSize(ROUND_COUNT);
        assertThat(target.getProcess().isAlive()).isTrue();
      }

      server.close();
      userApp.clickAndType();
      userApp.assertNoInputLost();

      new WindowClient(killedServer, gtk3Form.getWindowExpression())
          .callMethod("click", "element: {name: 'Count'}");
      ProcessHandle helper = killedServer.getHelper();
      killedServer.getProcess().destroyForcibly();
      helper.destroyForcibly();
      userApp.clickAndType();
      userApp.assertNoInputLost();
    }
  }

  @Test
  void closesDelayedMenuThatGrabsKeyboard() {
    try (FixtureWindow app = new FixtureWindow(desktop, "popups");
        SimulatedUser simulatedUser = new SimulatedUser(desktop);
        ServerProcess server = desktop.startMcpServer("--allow-app", "*")) {
      WindowClient client = new WindowClient(server, app.getWindowExpression());
      client.awaitElement("{name: 'Later'}");
      simulatedUser.activateWindow();

      client.callMethod("click", "element: {name: 'Later'}");

      app.awaitEvent("menu", "Later", "closed");
      simulatedUser.typeTextDuring(() -> {});
    }
  }

  @Test
  void menuButtonAndCompletionListDoNotGrabKeyboard() {
    try (FixtureWindow app = new FixtureWindow(desktop, "popups");
        SimulatedUser simulatedUser = new SimulatedUser(desktop);
        ServerProcess server = desktop.startMcpServer("--allow-app", "*")) {
      WindowClient client = new WindowClient(server, app.getWindowExpression());
      client.awaitElement("{name: 'Options'}");

      simulatedUser.typeTextDuring(
          () -> {
            client.assertRefused(
                "click", "element: {name: 'Options'}", "background_unavailable", "yes");
            client.assertConfirmed("type_text", "element: {name: 'City'}, text: 'Yor'");
            client.assertConfirmed("press_key", "key: 'k'");
            client.assertConfirmed("type_text", "text: 's'");
          });

      assertThat(app.readEventValues("change", "Options")).containsExactly("true", "false");
      assertThat(app.readEventValues("change", "City")).last().isEqualTo("Yorks");
    }
  }

  @Test
  void swingReceivesOnlyAccessibilityActionsToPreserveFocus() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.SWING);
        SimulatedUser simulatedUser = new SimulatedUser(desktop);
        ServerProcess server = desktop.startMcpServer("--allow-app", "*")) {
      WindowClient client = new WindowClient(server, form.getWindowExpression());
      client.awaitElement("{name: 'Count'}");

      simulatedUser.typeTextDuring(
          () -> {
            client.callMethod("click", "element: {name: 'Count'}");
            client.assertConfirmed("type_text", NAME_TARGET + "text: 'Zoë'");
            client.assertRefused("press_key", "key: 'a'", "background_unavailable", "no");
          });

      form.awaitEvent("click", "Count", 1);
      form.awaitEvent("change", "Name", "Zoë");
    }
  }

  private void runRound(ServerProcess server) {
    int round = finishedRoundCount++;
    String color = round % 2 == 0 ? "Blue" : "Red";
    for (FixtureForm target : List.of(gtk3Form, gtk4Form, qtForm)) {
      WindowClient client = new WindowClient(server, target.getWindowExpression());
      client.callMethod("click", "element: {name: 'Count'}");
      client.assertConfirmed("set_value", NAME_TARGET + "value: ''");
      client.assertConfirmed("type_text", NAME_TARGET + "text: 'αβγ " + round + "'");
      target.awaitEvent("change", "Name", "αβγ " + round);
      if (target != gtk4Form) {
        client.assertConfirmed("invoke_menu", "path: ['File', 'Export', 'PDF']");
        client.assertConfirmed(
            "set_value", "element: {role: 'combo box', name: 'Colour'}, value: '" + color + "'");
      }
    }
  }

  /** Starts a target form, positioned so that its menus do not overlap the user's controls. */
  private FixtureForm startTarget(Toolkit toolkit) {
    FixtureForm form = FixtureForm.start(desktop, toolkit);
    desktop.runCommand(
        "xdotool", "windowmove", "--sync", Long.toString(form.getWindowId()), "600", "100");
    return form;
  }

  private FixtureForm startUserApp(Toolkit toolkit) {
    FixtureForm form = FixtureForm.of(desktop, toolkit).withTitle("User window");
    return (toolkit.isBrowser() ? form.withHtml(PAGE) : form).start();
  }
}
