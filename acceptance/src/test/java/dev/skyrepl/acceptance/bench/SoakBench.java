package dev.skyrepl.acceptance.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Measures resource usage after prolonged use, and CPU usage while idle. Fails on growth. */
final class SoakBench implements Group {
  private static final List<Toolkit> TOOLKITS = List.of(Toolkit.GTK3, Toolkit.QT5, Toolkit.GTK4);
  private static final int APP_COUNT = 100;
  private static final int ACTIONS_PER_APP = 100;
  private static final Duration IDLE_INTERVAL = Duration.ofMinutes(1);

  /** Performs four actions per round. */
  private static final String ACTION_LOOP_SCRIPT =
      """
      for (let round = 0; round < rounds; round++) {
        const element = {role: 'text field', name: 'Name'};
        const verdicts = [
          await sky.click({window, element: {name: 'Count'}, timeout_ms: 20000}),
          await sky.set_value({window, element, value: 'Ada ' + round}),
          await sky.type_text({window, element, text: 'é'}),
          await sky.click({window, element: {name: 'Bold'}}),
        ];
        if (verdicts.some(({effect}) => effect !== 'confirmed')) throw new Error(JSON.stringify(verdicts));
        await sky.get_window_state({window, include_text: true});
      }
      """;

  /** The totals of the runtime and helper JVMs. */
  private record ResourceUsage(
      double megabytes, int threadCount, int descriptorCount, int xResourceCount) {}

  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable table =
        context.createTable(
            "Resource usage of both JVMs", "After", "MB", "Threads", "Descriptors", "X resources");
    List<ResourceUsage> samples = new ArrayList<>();
    for (int appNumber = 1; appNumber <= APP_COUNT; appNumber++) {
      try (FixtureForm form =
          FixtureForm.start(context.getDesktop(), TOOLKITS.get(appNumber % TOOLKITS.size()))) {
        context
            .getServer()
            .runCellForText(
                "const window = %s, rounds = %d; %s"
                    .formatted(
                        form.getWindowExpression(), ACTIONS_PER_APP / 4, ACTION_LOOP_SCRIPT));
        assertThat(form.readEventValues("click", "Count")).hasSize(ACTIONS_PER_APP / 4);
      }
      if (appNumber % (APP_COUNT / 5) == 0) {
        samples.add(
            recordUsage(table, "%,d actions".formatted(appNumber * ACTIONS_PER_APP), context));
      }
    }
    assertNoGrowth(samples.get(1), samples.getLast());
    measureIdleWithAnimation(context, table);
  }

  private static void measureIdleWithAnimation(BenchmarkContext context, MarkdownTable table) {
    try (RunningApp animatedApp = new RunningApp(context, TargetApp.GTK3)) {
      new RoundRunner(500, 1).measureMedian(animatedApp.createSkyReadCase(true, true, ""));
      ResourceUsage baseline =
          recordUsage(table, "500 observations of an animating window", context);
      Duration initialCpuTime = getCpuTime(context.getServer());
      WindowFinder.awaitCondition()
          .pollDelay(IDLE_INTERVAL)
          .atMost(IDLE_INTERVAL.multipliedBy(2))
          .until(() -> true);
      double cpuPercent =
          100.0
              * getCpuTime(context.getServer()).minus(initialCpuTime).toNanos()
              / IDLE_INTERVAL.toNanos();
      assertNoGrowth(
          baseline, recordUsage(table, "one idle minute with the animation running", context));
      context
          .createTable("Idle CPU usage with an animating window", "", "% of a core")
          .addRow("Both JVMs", cpuPercent);
      assertThat(cpuPercent).isLessThan(0.5);
    }
  }

  /** Allows for thread pool fluctuation. A leak of one resource per app would add 60. */
  private static void assertNoGrowth(ResourceUsage baseline, ResourceUsage current) {
    assertThat(current.megabytes).isLessThan(baseline.megabytes * 1.1);
    assertThat(current.threadCount).isLessThan(baseline.threadCount + 8);
    assertThat(current.descriptorCount).isLessThan(baseline.descriptorCount + 8);
    assertThat(current.xResourceCount).isLessThan(baseline.xResourceCount + 8);
  }

  private static ResourceUsage recordUsage(
      MarkdownTable table, String label, BenchmarkContext context) {
    List<ProcessHandle> jvms = listJvms(context.getServer());
    ResourceUsage usage =
        new ResourceUsage(
            jvms.stream().mapToDouble(MemoryMeter::readResidentMegabytes).sum(),
            jvms.stream().mapToInt(jvm -> countProcEntries(jvm, "task")).sum(),
            jvms.stream().mapToInt(jvm -> countProcEntries(jvm, "fd")).sum(),
            countXResources(context.getDesktop()));
    table.addRow(
        label, usage.megabytes, usage.threadCount, usage.descriptorCount, usage.xResourceCount);
    return usage;
  }

  /** Counts the resources of all X clients: between apps, only sky-repl and the window manager. */
  private static int countXResources(TestDesktop desktop) {
    return Pattern.compile(
            "(?m)^\\s*(?:windows|GCs|pixmaps|pictures|cursors|passive grabs|unknowns)\\s*: (\\d+)")
        .matcher(desktop.runCommand("xrestop", "-b", "-m", "1"))
        .results()
        .map(match -> Integer.valueOf(match.group(1)))
        .reduce(Integer::sum)
        .orElseThrow();
  }

  private static int countProcEntries(ProcessHandle process, String directoryName) {
    return requireNonNull(new File("/proc/" + process.pid(), directoryName).list()).length;
  }

  private static Duration getCpuTime(ServerProcess server) {
    return listJvms(server).stream()
        .map(jvm -> jvm.info().totalCpuDuration().orElseThrow())
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static List<ProcessHandle> listJvms(ServerProcess server) {
    return List.of(server.getProcess().toHandle(), server.getHelper());
  }
}
