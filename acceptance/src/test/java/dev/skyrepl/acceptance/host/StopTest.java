package dev.skyrepl.acceptance.host;

import static dev.skyrepl.acceptance.host.SeededInterruptTest.createTurnMeta;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import java.net.URI;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests each mechanism that stops a cell in an infinite click loop. */
class StopTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final TestHome home = desktop.getHome();
  private static final ClickCounter counter =
      new ClickCounter(FixtureForm.start(desktop, Toolkit.GTK3));
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "*");

  private final String turnId = UUID.randomUUID().toString();

  @ParameterizedTest(name = "{1} by {0}")
  @CsvSource({
    "tool, Interrupt",
    "tool, Stop",
    "tool, SubagentStop",
    "endpoint, Interrupt",
    "command, Stop"
  })
  void hookStopsClicksAndPreservesVariables(String entryPoint, String event) {
    Peer.PendingRequest cell = startClickLoop();
    String payload =
        "{'hook_event_name': '%s', 'session_id': 'session', 'turn_id': '%s'}"
            .formatted(event, turnId);
    assertThat(sendHook(entryPoint, payload)).isEqualTo("{}");
    assertClicksStopped();
    assertThat(awaitResultText(cell)).contains("The cell was stopped, because the turn");
    assertThat(sendHook(entryPoint, payload))
        .as("response to a repeated hook while idle")
        .isEqualTo("{}");
    assertThat(awaitResultText(server.sendCellRequest("'late'", createTurnMeta(turnId))))
        .contains(event.equals("Interrupt") ? "not run" : "late");
  }

  @Test
  void cancellationStopsClicks() {
    server
        .getPeer()
        .sendNotification(
            "notifications/cancelled", Json.createObject().put("requestId", startClickLoop().id()));
    assertClicksStopped();
  }

  @Test
  void stopCommandBlocksInputUntilNewTurnOrResume() {
    // Starts the implicit turn of calls without a turn id, which another test may have ended.
    server.runCellForText("'started'");
    Peer.PendingRequest cell = startClickLoop();
    assertThat(home.runCli("stop").requireSuccess()).contains("Stopped 1 server");
    assertThat(awaitResultText(cell)).contains("sky-repl stop");
    String clickCode = "await " + counter.buildClickCall("Noop") + "; 'clicked'";
    assertThat(awaitResultText(server.sendCellRequest(clickCode, createTurnMeta(turnId))))
        .contains("was rejected", "stop --resume");
    assertClicksStopped();
    assertThat(server.runCell(clickCode).isError()).isTrue();
    home.runCli("stop", "--resume").requireSuccess();
    assertThat(awaitResultText(server.sendCellRequest(clickCode, createTurnMeta(turnId))))
        .contains("clicked");
    counter.form().awaitEvent("click", "Noop");
  }

  @Test
  void hookEndsOnlyMatchingTurnAcrossTwoServers() {
    desktop.getEnvironment().put("CLAUDE_CODE_SESSION_ID", "other");
    try (ServerProcess secondServer = desktop.startMcpServer("--allow-app", "*")) {
      secondServer.runCellForText("await " + counter.buildClickCall("Count"));
      var waitingCell =
          secondServer.startCell("await sky.wait_for({title: 'never', timeout_ms: 80000})");
      Peer.PendingRequest cell = startClickLoop();
      sendHook("command", "{'hook_event_name': 'Interrupt', 'session_id': 'other'}");
      assertThat(ProcessControl.awaitResult(waitingCell).text())
          .contains("interrupted", "wait_for \"never\"");
      counter.awaitClicks();
      sendHook(
          "command",
          "{'hook_event_name': 'Interrupt', 'session_id': 'session', 'turn_id': 'another'}");
      counter.awaitClicks();
      assertThat(cell.reply()).isNotDone();
      server.interruptTurn();
    } finally {
      desktop.getEnvironment().remove("CLAUDE_CODE_SESSION_ID");
    }
    assertClicksStopped();
  }

  private Peer.PendingRequest startClickLoop() {
    Peer.PendingRequest cell =
        server.sendCellRequest(counter.buildClickLoopCell(), createTurnMeta(turnId));
    counter.awaitClicks();
    return cell;
  }

  private void assertClicksStopped() {
    assertThat(
            awaitResultText(
                server.sendCellRequest(
                    counter.buildMarkerCell(), createTurnMeta("after " + turnId))))
        .isEqualTo("sentinel: retained");
    counter.assertNoClickAfterMarker();
  }

  private static String sendHook(String entryPoint, String payload) {
    JsonNode event = ServerProcess.parseJson(payload);
    return switch (entryPoint) {
      case "tool" -> server.callTool("turn_ended", event).requireSuccess();
      case "command" ->
          ProcessResult.of(home.buildLauncherCommand("hook"), event.toString())
              .requireSuccess()
              .strip();
      default -> {
        Path stateDirectory = home.getPath().resolve(".local/state/sky-repl");
        String port = stateDirectory.resolve("servers").toFile().list()[0].replaceFirst(".*-", "");
        HttpServerProcess endpoint =
            new HttpServerProcess(
                URI.create("http://127.0.0.1:" + port + "/hooks"),
                TestFiles.readString(stateDirectory.resolve("token")).strip(),
                server.getProcess());
        yield HttpServerProcess.sendRequest(endpoint.buildRequest(event)).body();
      }
    };
  }

  private static String awaitResultText(Peer.PendingRequest cell) {
    return ToolResult.of(ProcessControl.awaitResult(cell.reply())).text();
  }
}
