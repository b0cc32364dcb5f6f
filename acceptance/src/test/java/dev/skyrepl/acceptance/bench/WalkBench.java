package dev.skyrepl.acceptance.bench;

import dev.skyrepl.acceptance.harness.ToolResult;

/** Times a JIT-warm, uncached tree read against a pyatspi traversal. */
final class WalkBench implements Group {
  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable table =
        context.createTable("Uncached tree read", "App", "sky-repl", "pyatspi walk", "Ratio");
    for (TargetApp targetApp : TargetApp.TUNED_APPS) {
      try (RunningApp app = new RunningApp(context, targetApp)) {
        BenchmarkCase<ToolResult> skyCase = app.createSkyReadCase(true, false, "fresh: true");
        RoundRunner.JIT_WARM_UP.measureMedian(skyCase);
        double[] medianMillis =
            targetApp.getRoundRunner().measureInterleaved(skyCase, app.createPyatspiWalkCase());
        table.addRow(
            targetApp.label,
            medianMillis[0],
            medianMillis[1],
            MarkdownTable.formatRatio(medianMillis[1], medianMillis[0]));
      }
    }
  }
}
