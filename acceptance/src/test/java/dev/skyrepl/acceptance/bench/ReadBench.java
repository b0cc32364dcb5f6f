package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times each list, launch and read method, on a small window and on large windows. */
final class ReadBench implements Group {
  private static final List<TargetApp> TARGET_APPS =
      List.of(TargetApp.KCALC, TargetApp.CALC, TargetApp.CHROMIUM);

  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable table =
        context.createTable(
            "Listing and reading", "Method", "App", "Unchanged window", "After a change");
    for (TargetApp targetApp : TARGET_APPS) {
      try (RunningApp app = new RunningApp(context, targetApp)) {
        buildCalls(app)
            .forEach(
                (code, expected) -> {
                  BenchmarkCase<JsonNode> benchmarkCase =
                      BenchmarkCase.of(
                          () -> context.getServer().evaluateJson(code),
                          result -> assertThat(result.toString()).as(code).contains(expected));
                  String label = code.replaceAll("^await sky\\.|window: \\{id: \\d+}(, )?", "");
                  table.addRow(
                      "`" + label + "`",
                      targetApp.label,
                      RoundRunner.DEFAULT.measureMedian(benchmarkCase),
                      RoundRunner.LOW_SAMPLE.measureMedian(
                          benchmarkCase.withSetup(app::triggerChange)));
                });
      }
    }
    measureLaunch(context);
  }

  /** Returns the code of each call, mapped to text that its result must contain. */
  private static Map<String, String> buildCalls(RunningApp app) {
    String controlName = app.targetApp.controlName;
    Map<String, String> expectedTextByCode = new LinkedHashMap<>();
    if (app.targetApp == TargetApp.KCALC) {
      expectedTextByCode.put("await sky.list_apps()", "org.kde.kate");
      expectedTextByCode.put("await sky.list_windows()", "KCalc");
      expectedTextByCode.put("await sky.get_window({id: " + app.getWindowId() + "})", "KCalc");
      expectedTextByCode.put(
          "await sky.get_app_state({app: 'kcalc', disableDiff: true})", controlName);
    }
    expectedTextByCode.put(
        app.formatCall(
            "get_window_state", "query: '" + controlName + "', include_screenshot: false"),
        controlName);
    expectedTextByCode.put(
        app.formatCall("find", "element: " + app.getControlSelector()), controlName);
    expectedTextByCode.put(
        app.formatCall("wait_for", "element: " + app.getControlSelector()), controlName);
    if (app.targetApp == TargetApp.CALC) {
      expectedTextByCode.put(app.formatCall("read_table", "range: 'A1:E200'"), "Customer 200");
    } else if (app.targetApp == TargetApp.CHROMIUM) {
      expectedTextByCode.put(app.formatCall("read_text", ""), "Customer 200");
    }
    return expectedTextByCode;
  }

  private static void measureLaunch(BenchmarkContext context) {
    ServerProcess server = context.getServer();
    BenchmarkCase<JsonNode> launchCase =
        BenchmarkCase.of(
            () -> server.evaluateJson("sky.launch_app({app: 'kcalc'})"),
            window -> {
              assertThat(WindowFinder.findByTitle(context.getDesktop(), "KCalc"))
                  .contains(window.path("id").asLong());
              server.getHelper().children().forEach(ProcessHandle::destroy);
              WindowFinder.awaitCondition()
                  .until(() -> WindowFinder.findByTitle(context.getDesktop(), "KCalc").isEmpty());
            });
    context
        .createTable("Launching", "Method", "Until the window can be read")
        .addRow("`launch_app({app: 'kcalc'})`", RoundRunner.LOW_SAMPLE.measureMedian(launchCase));
  }
}
