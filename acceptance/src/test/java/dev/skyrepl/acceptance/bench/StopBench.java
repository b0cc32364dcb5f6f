package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.host.InputMonitor;
import dev.skyrepl.hooks.ControlClient;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Measures the latency from a stop signal to the last input event that an xev window reports. */
final class StopBench implements Group {
  private static final HookEvent INTERRUPT =
      new HookEvent(HookEvent.Kind.INTERRUPT, null, null, null);
  private static final int WARM_UP_COUNT = 5;
  private static final int ROUND_COUNT = 200;

  private final Random random = new Random(1);

  @Override
  public void run(BenchmarkContext context) {
    ServerProcess server = context.getServer();
    TestHome home = context.getDesktop().getHome();
    InputMonitor inputRecorder = new InputMonitor(context.getDesktop());
    ControlClient controlClient =
        new ControlClient(new StateDirectory(home.getPath().resolve(".local/state/sky-repl")));
    MarkdownTable table =
        context.createTable(
            "From the signal to the last input, while typing (ms)",
            "Signal",
            "Median",
            "99th percentile",
            "Worst");
    measureStopLatency(
        table, "`turn_ended`", server, inputRecorder, cell -> server.interruptTurn());
    measureStopLatency(
        table,
        "MCP cancellation",
        server,
        inputRecorder,
        cell ->
            server
                .getPeer()
                .sendNotification(
                    "notifications/cancelled", Json.createObject().put("requestId", cell.id())));
    measureStopLatency(
        table, "`POST /hooks`", server, inputRecorder, cell -> postInterruptHook(controlClient));

    AtomicReference<CompletableFuture<ToolResult>> runningCell = new AtomicReference<>();
    BenchmarkCase<ProcessResult> hookCase =
        BenchmarkCase.of(
                () ->
                    ProcessResult.of(
                        home.buildLauncherCommand("hook"), INTERRUPT.toJson().toString()),
                result -> {
                  assertThat(result.requireSuccess()).isEqualTo("{}\n");
                  assertThat(ProcessControl.awaitResult(runningCell.get()).text())
                      .contains("interrupted");
                })
            .withSetup(
                () -> {
                  runningCell.set(
                      server.startCell("await sky.wait_for({title: 'never', timeout_ms: 60000})"));
                  server.sendRequest("ping", Json.createObject());
                });
    context
        .createTable("The hook command (ms)", "Case", "Median")
        .addRow(
            "`sky-repl hook` ends a cell, process start included",
            RoundRunner.DEFAULT.measureMedian(hookCase));

    MarkdownTable shutdownTable =
        context.createTable(
            "Until the helper, the private desktop and its app have exited (ms)",
            "Signal to the server",
            "Median");
    try (TestHome shutdownHome = TestHome.create()) {
      for (String signal : List.of("TERM", "KILL")) {
        shutdownTable.addRow(
            "SIG" + signal,
            RoundRunner.LOW_SAMPLE.measureMedian(createShutdownCase(shutdownHome, signal)));
      }
    }
  }

  private static BenchmarkCase<TestHome> createShutdownCase(TestHome home, String signal) {
    AtomicReference<ServerProcess> server = new AtomicReference<>();
    Supplier<List<ProcessHandle>> homeProcesses =
        () -> ProcessControl.findByEnvironmentVariable("HOME", home.getPath().toString());
    return BenchmarkCase.of(
            () -> {
              ProcessControl.sendSignal(server.get().getProcess().toHandle(), signal);
              ProcessControl.awaitExit(homeProcesses);
              return home;
            },
            result -> assertThat(homeProcesses.get()).isEmpty())
        .withSetup(
            () -> {
              server.set(home.startMcpServer("--desktop", "private", "--allow-app", "kcalc"));
              server.get().runCellForText("await sky.launch_app({app: 'kcalc'})");
            });
  }

  private void measureStopLatency(
      MarkdownTable table,
      String name,
      ServerProcess server,
      InputMonitor inputRecorder,
      Consumer<Peer.PendingRequest> signal) {
    String typingCode =
        "for (;;) await sky.type_text({window: %s, text: 'x'.repeat(5000)})"
            .formatted(inputRecorder.getWindowExpression());
    double[] latenciesMillis = new double[ROUND_COUNT];
    for (int round = -WARM_UP_COUNT; round < ROUND_COUNT; round++) {
      int initialInputCount = inputRecorder.getEventCount();
      Peer.PendingRequest cell = server.sendCellRequest(typingCode, Json.createObject());
      WindowFinder.awaitCondition()
          .pollInterval(Duration.ofMillis(1))
          .until(() -> inputRecorder.getEventCount() > initialInputCount);
      LockSupport.parkNanos(random.nextLong(10_000_000));
      long signalNanos = System.nanoTime();
      signal.accept(cell);
      server.runCellForText("'the queue is empty'");
      inputRecorder.syncEventCount();
      latenciesMillis[Math.max(0, round)] =
          Math.max(0, inputRecorder.getLastInputNanos() - signalNanos) / 1e6;
    }
    Arrays.sort(latenciesMillis);
    table.addRow(
        name,
        RoundRunner.computeMedian(latenciesMillis),
        latenciesMillis[ROUND_COUNT * 99 / 100 - 1],
        latenciesMillis[ROUND_COUNT - 1]);
  }

  private static void postInterruptHook(ControlClient controlClient) {
    try {
      assertThat(controlClient.endTurn(INTERRUPT).successCount()).isOne();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
