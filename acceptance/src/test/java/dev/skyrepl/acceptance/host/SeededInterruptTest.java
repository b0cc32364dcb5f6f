package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.hooks.ControlClient;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Interrupts cells at seeded random times. {@code -Dinterrupts=1000} raises the interrupt count.
 */
class SeededInterruptTest {
  private static final int INTERRUPT_COUNT = Integer.getInteger("interrupts", 60);
  private static final List<String> ACTIONS =
      List.of(
          "sky.type_text({window, text: 'aB'.repeat(200)})",
          "sky.press_key({window, key: 'ctrl+shift+a'})",
          "sky.click({window, x: 200, y: 200, click_count: 2, modifiers: ['ctrl']})",
          "sky.drag({window, from_x: 100, from_y: 100, to_x: 350, to_y: 350, modifiers: ['shift']})");

  @AutoClose private final TestDesktop desktop = TestDesktop.start();
  private final InputMonitor inputMonitor = new InputMonitor(desktop);
  private final ServerProcess server = desktop.startMcpServer("--allow-app", "xev");
  private final ControlClient controlClient =
      new ControlClient(
          new StateDirectory(desktop.getHome().getPath().resolve(".local/state/sky-repl")));

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void interruptStopsInputReleasesKeysAndPreservesOtherTurns() throws IOException {
    server.runCellForText(
        "var window = %s, queuedCellCount = 0; await %s"
            .formatted(inputMonitor.getWindowExpression(), String.join("; await ", ACTIONS)));
    CompletableFuture<JsonNode> unrelatedCell = startUnrelatedCell();
    Random random = new Random(20_270_102);

    for (int round = 0; round < INTERRUPT_COUNT; round++) {
      String action = ACTIONS.get(random.nextInt(ACTIONS.size()));
      int initialEventCount = inputMonitor.getEventCount();
      Peer.PendingRequest targetCell =
          server.sendCellRequest(
              "for (;;) try { await %1$s } finally { %1$s.catch(() => {}) }".formatted(action),
              createTurnMeta("target" + round));
      Peer.PendingRequest queuedCell =
          server.sendCellRequest("queuedCellCount++", createTurnMeta("next" + round));
      if (round % 4 == 0) {
        WindowFinder.awaitCondition().until(() -> inputMonitor.getEventCount() > initialEventCount);
      }
      LockSupport.parkNanos(random.nextLong(120_000_000));
      interruptTurn(random.nextInt(3), targetCell, "target" + round);

      int eventCountAtInterrupt = inputMonitor.syncEventCount();
      assertThat(inputMonitor.getPressedInputs())
          .as("pressed inputs after round %d, %s", round, action)
          .isEmpty();
      ToolResult.of(ProcessControl.awaitResult(queuedCell.reply())).requireSuccess();
      server.runCellForText("await sky.list_windows()");
      assertThat(inputMonitor.syncEventCount())
          .as("input events after round %d, %s", round, action)
          .isEqualTo(eventCountAtInterrupt);
    }
    assertThat(server.evaluateJson("queuedCellCount").asInt()).isEqualTo(INTERRUPT_COUNT);
    TestFiles.writeString(desktop.getHome().getWorkspace().resolve("done"), "");
    assertThat(ToolResult.of(ProcessControl.awaitResult(unrelatedCell)).requireSuccess())
        .isEqualTo("completed");
  }

  private void interruptTurn(int entryPointIndex, Peer.PendingRequest targetCell, String turnId)
      throws IOException {
    HookEvent event = new HookEvent(HookEvent.Kind.INTERRUPT, "session", turnId, null);
    if (entryPointIndex == 0) {
      assertThat(controlClient.endTurn(event).successCount()).isOne();
      return;
    }
    if (entryPointIndex == 1) {
      server
          .getPeer()
          .sendNotification(
              "notifications/cancelled", Json.createObject().put("requestId", targetCell.id()));
    }
    server.callTool("turn_ended", event.toJson()).requireSuccess();
  }

  /**
   * Starts a cell of another turn in a separate kernel, which calls the same helper continuously.
   */
  private CompletableFuture<JsonNode> startUnrelatedCell() {
    ObjectNode callParams =
        Json.createObject().put("name", "js").set("_meta", createTurnMeta("unrelated"));
    callParams
        .putObject("arguments")
        .put("kernel", "unrelated")
        .put("timeout_ms", 1_200_000)
        .put(
            "code",
            """
            import fs from 'fs';
            import { setTimeout } from 'timers/promises';
            while (!fs.existsSync('done')) await Promise.all([sky.list_windows(), setTimeout(20)]);
            nodeRepl.write('completed');
            """);
    return server.getPeer().sendRequest("tools/call", callParams).reply();
  }

  static JsonNode createTurnMeta(String turnId) {
    return ServerProcess.parseJson(
        "{'x-codex-turn-metadata': {'session_id': 'session', 'turn_id': '%s'}}".formatted(turnId));
  }
}
