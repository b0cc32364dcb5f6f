package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.rpc.Peer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the server and its variables persist when the helper or a desktop service fails. */
class RecoveryTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "*");

  @BeforeEach
  void findCountButton() {
    form.clearEvents();
    server.runCellForText(
        "var window = %s, count = await sky.wait_for({window, element: {role: 'button', name: 'Count'}, timeout_ms: 60000})"
            .formatted(form.getWindowExpression()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void nextReadRestartsFailedIdleHelperAndInvalidatesIndexes(String signal) {
    ProcessHandle originalHelper = server.getHelper();
    ProcessControl.sendSignal(originalHelper, signal);
    assertThat(
            server
                .evaluateJson("sky.get_window_state({window, include_text: true})")
                .at("/accessibility/tree")
                .asText())
        .contains("button Count");
    assertThat(server.getHelper()).isNotEqualTo(originalHelper);
    assertThat(
            server
                .evaluateError("sky.click({window, element_index: count.index})")
                .path("code")
                .asText())
        .isEqualTo("stale");
    server.runCellForText("await sky.click({window, element: {name: 'Noop'}})");
    form.awaitEvent("click", "Noop");
    assertThat(form.readEvents()).hasSize(1);
  }

  @Test
  void abortedClickReportsSentUnknownAndIsNotRetried() {
    ProcessHandle helper = server.getHelper();
    String clickLoopCode =
        """
        var finishedCount = 0, error;
        try { for (;; finishedCount++) await sky.click({window, element: {name: 'Noop'}}) } catch (e) { error = e }
        """;
    Peer.PendingRequest cell =
        server.sendCellRequest(clickLoopCode, ServerProcess.parseJson("{'progressToken': 1}"));
    form.awaitEvent("click", "Noop");
    // Suspend the helper first, so that it is killed during a click and not between clicks.
    ProcessControl.sendSignal(helper, "STOP");
    int progressCount = server.getNotifications("notifications/progress").size();
    WindowFinder.awaitCondition()
        .until(() -> server.getNotifications("notifications/progress").size() > progressCount + 1);
    helper.destroyForcibly();
    ToolResult.of(ProcessControl.awaitResult(cell.reply())).requireSuccess();
    JsonNode error = server.evaluateJson("({code: error.code, sent: error.sent})");
    assertThat(error)
        .isEqualTo(ServerProcess.parseJson("{'code': 'helper_failed', 'sent': 'unknown'}"));
    int finishedCount = server.evaluateJson("finishedCount").asInt();
    server.runCellForText("await sky.click({window, element: {role: 'button', name: 'Count'}})");
    form.awaitEvent("click", "Count");
    assertThat(form.readEventValues("click", "Noop"))
        .hasSizeBetween(Math.max(1, finishedCount), finishedCount + 1);
  }

  @Test
  void unknownAppOrClosedWindowReturnsNotFound() {
    JsonNode unknownAppError = server.evaluateError("sky.launch_app({app: 'no-such-app'})");
    assertThat(unknownAppError.path("code").asText()).isEqualTo("not_found");
    assertThat(unknownAppError.path("message").asText()).contains("no-such-app");

    FixtureForm closedForm = FixtureForm.start(desktop, Toolkit.GTK3, "Closed Soon");
    closedForm.close();
    JsonNode closedWindowError =
        server.evaluateError(
            "sky.get_window_state({window: %s})".formatted(closedForm.getWindowExpression()));
    assertThat(closedWindowError.path("code").asText()).isEqualTo("not_found");
    assertThat(closedWindowError.path("message").asText())
        .contains(Long.toString(closedForm.getWindowId()));
    assertThat(server.evaluateJson("sky.list_windows()")).hasSize(1);
  }

  @Test
  void missingBusOrInaccessibleDisplayReportsCause() {
    try (TestDesktop secondDesktop = TestDesktop.start()) {
      FixtureForm inaccessibleForm = FixtureForm.start(secondDesktop, Toolkit.GTK3);
      secondDesktop.runCommand("xprop", "-root", "-remove", "AT_SPI_BUS");
      secondDesktop
          .getEnvironment()
          .put(
              "DBUS_SESSION_BUS_ADDRESS",
              "unix:path=" + secondDesktop.getHome().getPath().resolve("no-bus"));
      ServerProcess serverWithoutBus = secondDesktop.startMcpServer("--allow-app", "*");
      ToolResult readResult =
          serverWithoutBus.runCell(
              "(await sky.get_window_state({window: %s, include_text: true})).accessibility"
                  .formatted(inaccessibleForm.getWindowExpression()));
      assertThat(readResult.text()).contains("bus", "DBUS_SESSION_BUS_ADDRESS");

      secondDesktop.getEnvironment().put("XAUTHORITY", "/dev/null");
      ServerProcess unauthorizedServer = secondDesktop.startMcpServer();
      JsonNode error = unauthorizedServer.evaluateError("sky.list_windows()");
      assertThat(error.path("code").asText()).isEqualTo("no_desktop");
      assertThat(error.path("message").asText()).contains("XAUTHORITY");
      assertThat(unauthorizedServer.evaluateJson("6 * 7").asInt()).isEqualTo(42);
    }
  }
}
