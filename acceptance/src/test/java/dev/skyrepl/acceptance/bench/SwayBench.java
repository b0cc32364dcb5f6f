package dev.skyrepl.acceptance.bench;

import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.stream.Stream;

/**
 * Times the observe-click-observe loop on headless sway and on X11. {@code -Dapps=KCALC,GTK3}
 * selects a subset of {@link TargetApp}.
 */
final class SwayBench implements Group {
  @Override
  public void run(BenchmarkContext x11Context) {
    MarkdownTable table =
        x11Context.createTable(
            "Observe, click, observe: X11 and sway",
            "App",
            "X11",
            "sway, background",
            "Ratio",
            "sway, foreground",
            "Ratio");
    String selectedApps = System.getProperty("apps");
    try (BenchmarkContext swayContext = new BenchmarkContext(TestDesktop.startSway())) {
      measureLoops(x11Context, swayContext, TargetApp.KCALC, RoundRunner.DEFAULT);
      for (TargetApp targetApp :
          selectedApps == null
              ? TargetApp.TUNED_APPS
              : Stream.of(selectedApps.split(",")).map(TargetApp::valueOf).toList()) {
        double[] medianMillis =
            measureLoops(x11Context, swayContext, targetApp, targetApp.getRoundRunner());
        table.addRow(
            targetApp.label,
            medianMillis[0],
            medianMillis[1],
            MarkdownTable.formatRatio(medianMillis[1], medianMillis[0]),
            medianMillis[2],
            MarkdownTable.formatRatio(medianMillis[2], medianMillis[0]));
      }
    }
  }

  private static double[] measureLoops(
      BenchmarkContext x11Context,
      BenchmarkContext swayContext,
      TargetApp targetApp,
      RoundRunner roundRunner) {
    try (RunningApp x11App = new RunningApp(x11Context, targetApp);
        RunningApp swayApp = new RunningApp(swayContext, targetApp)) {
      return roundRunner.measureInterleaved(
          x11App.createSkyLoopCase(),
          swayApp.createSkyLoopCase(),
          swayApp.createSkyLoopCase(", delivery_mode: 'foreground'"));
    }
  }
}
