package dev.skyrepl.acceptance.bench;

import dev.skyrepl.acceptance.harness.ToolResult;

/** Measures whether read time scales with visible nodes or total nodes. Both pages stay open. */
final class ScaleBench implements Group {
  @Override
  public void run(BenchmarkContext context) {
    try (RunningApp smallPage = new RunningApp(context, TargetApp.CHROMIUM, 5000);
        RunningApp largePage = new RunningApp(context, TargetApp.CHROMIUM, 50_000)) {
      BenchmarkCase<ToolResult> smallPageCase =
          smallPage.createSkyReadCase(true, false, "fresh: true");
      BenchmarkCase<ToolResult> largePageCase =
          largePage.createSkyReadCase(true, false, "fresh: true");
      RoundRunner.JIT_WARM_UP.measureMedian(smallPageCase);
      double[] medianMillis = RoundRunner.DEFAULT.measureInterleaved(smallPageCase, largePageCase);
      context
          .createTable(
              "Uncached tree read by the size of the page",
              "App",
              "5,000 nodes",
              "50,000 nodes",
              "Growth")
          .addRow(
              "Chromium",
              medianMillis[0],
              medianMillis[1],
              MarkdownTable.formatRatio(medianMillis[1], medianMillis[0]));
    }
  }
}
