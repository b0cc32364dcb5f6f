package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Measures the time from process start to the first responses. */
final class StartBench implements Group {
  private final Deque<Runnable> cleanups = new ArrayDeque<>();

  @Override
  public void run(BenchmarkContext context) {
    TestDesktop desktop = context.getDesktop();
    FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
    BenchmarkCase<ServerProcess> handshakeCase =
        BenchmarkCase.of(
            () -> startServer(desktop), server -> assertThat(server.listHelpers()).isEmpty());
    BenchmarkCase<String> listWindowsCase =
        BenchmarkCase.of(
            () ->
                startServer(desktop)
                    .runCellForText("nodeRepl.write(JSON.stringify(await sky.list_windows()))"),
            windows -> assertThat(windows).contains(form.getTitle()));
    BenchmarkCase<ToolResult> cuaCase =
        BenchmarkCase.of(
            () -> {
              CuaDriver cua = CuaDriver.start(desktop);
              cleanups.add(cua::close);
              return cua.callTool("list_windows", Json.createObject());
            },
            windows -> assertThat(windows.rawJson().toString()).contains(form.getTitle()));

    double[] medianMillis =
        RoundRunner.DEFAULT.measureInterleaved(
            handshakeCase.withSetup(this::runCleanups),
            listWindowsCase.withSetup(this::runCleanups),
            CuaDriver.isInstalled() ? cuaCase.withSetup(this::runCleanups) : null);
    runCleanups();

    MarkdownTable table =
        context.createTable(
            "Start-up",
            "From process start to",
            "sky-repl",
            "cua-driver's first response",
            "Ratio");
    table.addRow(
        "the `initialize` reply",
        medianMillis[0],
        medianMillis[2],
        MarkdownTable.formatRatio(medianMillis[2], medianMillis[0]));
    table.addRow(
        "the first `list_windows`",
        medianMillis[1],
        medianMillis[2],
        MarkdownTable.formatRatio(medianMillis[2], medianMillis[1]));
    context
        .createTable("Resident memory of a server that is never used (MB)", "", "Runtime")
        .addRow("Once idle", measureIdleMegabytes(startServer(desktop).getProcess().toHandle()));
  }

  private ServerProcess startServer(TestDesktop desktop) {
    ServerProcess server = desktop.startMcpServer();
    cleanups.add(server::close);
    return server;
  }

  private void runCleanups() {
    while (!cleanups.isEmpty()) {
      cleanups.remove().run();
    }
  }

  /** Waits for CPU idle, so that background initialization after the handshake is included. */
  private static double measureIdleMegabytes(ProcessHandle server) {
    AtomicReference<Optional<Duration>> previousCpuTime = new AtomicReference<>(Optional.empty());
    WindowFinder.awaitCondition()
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> server.info().totalCpuDuration(),
            cpuTime -> cpuTime.equals(previousCpuTime.getAndSet(cpuTime)));
    return MemoryMeter.readResidentMegabytes(server);
  }
}
