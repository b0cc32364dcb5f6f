package dev.skyrepl.acceptance.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.util.List;
import java.util.regex.Pattern;

/** Times the observe-click-observe loop and its steps against cua-driver, with default settings. */
class LoopBench implements Group {
  List<TargetApp> getTargetApps() {
    return TargetApp.TUNED_APPS;
  }

  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable loopTable =
        createComparisonTable(
            context, "Observe, click, observe: three tool calls, with tree and screenshot");
    MarkdownTable changedTreeTable = createComparisonTable(context, "Tree after a change");
    MarkdownTable firstTreeTable =
        createComparisonTable(context, "First tree of a window (one sample each)");
    MarkdownTable unchangedTreeTable =
        createComparisonTable(context, "Tree of an unchanged window");
    MarkdownTable screenshotTable = createComparisonTable(context, "Screenshot after a change");
    MarkdownTable sizeTable =
        context.createTable(
            "Size of the tree",
            "App",
            "sky-repl rows",
            "sky-repl bytes per row",
            "cua rows",
            "cua bytes per row",
            "Ratio");
    warmUp(context);

    double logRatioSum = 0;
    for (TargetApp targetApp : getTargetApps()) {
      try (RunningApp app = new RunningApp(context, targetApp)) {
        RoundRunner roundRunner = targetApp.getRoundRunner();
        // sky-repl reads first, so its time includes any lazy initialization in the app.
        addComparisonRow(
            firstTreeTable,
            targetApp,
            RoundRunner.SINGLE_ROUND.measureInterleaved(
                app.createSkyReadCase(true, false, ""), app.createCuaReadCase(true, false)));
        addSizeRow(sizeTable, app, context);
        addComparisonRow(
            unchangedTreeTable,
            targetApp,
            roundRunner.measureInterleaved(
                app.createSkyReadCase(true, false, ""), app.createCuaReadCase(true, false)));
        addComparisonRow(changedTreeTable, targetApp, measureAfterChange(app, true));
        addComparisonRow(screenshotTable, targetApp, measureAfterChange(app, false));
        double[] medianMillis =
            roundRunner.measureSequentially(app.createSkyLoopCase(), app.createCuaLoopCase());
        addComparisonRow(loopTable, targetApp, medianMillis);
        logRatioSum += Math.log(medianMillis[1] / medianMillis[0]);
      }
    }
    loopTable.addRow(
        "Geometric mean",
        "",
        "",
        MarkdownTable.formatRatio(Math.exp(logRatioSum / getTargetApps().size()), 1));

    ServerProcess server = context.getServer();
    context
        .createTable(
            "Resident memory after all of the above (MB)",
            "",
            "Runtime",
            "Helper",
            "cua-driver with Node")
        .addRow(
            "Resident",
            MemoryMeter.readResidentMegabytes(server.getProcess().toHandle()),
            MemoryMeter.readResidentMegabytes(server.getHelper()),
            context
                .getCuaDriver()
                .map(cua -> MemoryMeter.readResidentMegabytes(cua.getProcess()))
                .orElse(Double.NaN));
  }

  /** Warms up both drivers, so that the first measured tree excludes their first-call overhead. */
  private static void warmUp(BenchmarkContext context) {
    try (RunningApp app = new RunningApp(context, TargetApp.KCALC)) {
      RoundRunner.DEFAULT.measureInterleaved(app.createSkyLoopCase(), app.createCuaLoopCase());
    }
  }

  private static double[] measureAfterChange(RunningApp app, boolean includeTree) {
    BenchmarkCase<ToolResult> cuaCase = app.createCuaReadCase(includeTree, !includeTree);
    return app.targetApp
        .getRoundRunner()
        .measureInterleaved(
            app.createSkyReadCase(includeTree, !includeTree, "").withSetup(app::triggerChange),
            cuaCase == null ? null : cuaCase.withSetup(app::triggerChange));
  }

  private static void addSizeRow(MarkdownTable table, RunningApp app, BenchmarkContext context) {
    double[] skySize = measureTreeSize(app.getWindowState(true, false, "").requireSuccess(), "\t");
    double[] cuaSize =
        context
            .getCuaDriver()
            .map(
                cua ->
                    measureTreeSize(
                        CuaDriver.getTreeText(
                            cua.getWindowStateContaining(
                                app.getCuaWindowArguments(), app.targetApp.controlName, false)),
                        " *- "))
            .orElse(new double[] {Double.NaN, Double.NaN});
    table.addRow(
        app.targetApp.label,
        MarkdownTable.formatCount(skySize[0]),
        skySize[1],
        MarkdownTable.formatCount(cuaSize[0]),
        cuaSize[1],
        MarkdownTable.formatRatio(cuaSize[1], skySize[1]));
  }

  private static double[] measureTreeSize(String tree, String rowPrefixPattern) {
    double rowCount =
        (double) tree.lines().filter(Pattern.compile("^" + rowPrefixPattern).asPredicate()).count();
    return new double[] {rowCount, tree.getBytes(UTF_8).length / rowCount};
  }

  private static MarkdownTable createComparisonTable(BenchmarkContext context, String title) {
    return context.createTable(title, "App", "sky-repl", "cua-driver", "Ratio");
  }

  private static void addComparisonRow(
      MarkdownTable table, TargetApp targetApp, double[] medianMillis) {
    table.addRow(
        targetApp.label,
        medianMillis[0],
        medianMillis[1],
        MarkdownTable.formatRatio(medianMillis[1], medianMillis[0]));
  }
}
