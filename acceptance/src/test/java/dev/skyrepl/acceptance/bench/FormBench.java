package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Times ten steps on the GTK 3 form: one sky-repl cell against one cua-driver {@code run_steps}.
 */
final class FormBench implements Group {
  /**
   * A click if {@code value} is null, otherwise a value change.
   *
   * @param cuaLinePattern matches the element in cua-driver's tree, where fields have no label
   */
  private record Step(
      String role, String cuaLinePattern, String name, @Nullable String value, String event) {
    static Step createClick(String role, String cuaRole, String name, String event) {
      return new Step(role, cuaRole + " \"" + name + "\"", name, null, event);
    }
  }

  private int roundIndex;

  /** Returns steps that each change the form, whichever driver ran the previous round. */
  private List<Step> createNextSteps() {
    roundIndex++;
    return List.of(
        new Step(
            "text field",
            "text .*\\s+- label = \"Name:",
            "Name",
            "Ada " + roundIndex,
            "change Name"),
        new Step(
            "text field",
            "text .*\\s+.*scroll bar",
            "Notes",
            "Call back in week " + roundIndex,
            "change Notes"),
        new Step(
            "spin button",
            "spin button",
            "Copies",
            Integer.toString(roundIndex + 1),
            "change Copies"),
        new Step("slider", "slider", "Volume", Integer.toString(roundIndex + 40), "change Volume"),
        Step.createClick("check box", "check box", "Wrap", "change Wrap"),
        Step.createClick("radio button", "radio button", "Large", "change Size"),
        Step.createClick("toggle button", "toggle button", "Bold", "change Bold"),
        Step.createClick("radio button", "radio button", "Small", "change Size"),
        Step.createClick("button", "push button", "Count", "click Count"),
        Step.createClick("button", "push button", "Count", "click Count"));
  }

  @Override
  public void run(BenchmarkContext context) {
    FixtureForm form = FixtureForm.start(context.getDesktop(), Toolkit.GTK3);
    ObjectNode windowArguments =
        CuaDriver.createWindowArguments(context.getDesktop(), form.getWindowId());
    BenchmarkCase<List<Step>> skyCase =
        BenchmarkCase.of(
            () -> runInOneCell(context.getServer(), form), steps -> verifySteps(form, steps));
    BenchmarkCase<List<Step>> cuaCase =
        context
            .getCuaDriver()
            .map(
                cua ->
                    BenchmarkCase.of(
                        () -> runInOneBatch(cua, windowArguments),
                        steps -> verifySteps(form, steps)))
            .orElse(null);

    double[] medianMillis = RoundRunner.DEFAULT.measureSequentially(skyCase, cuaCase);

    context
        .createTable(
            "A ten-step form",
            "App",
            "sky-repl, one cell",
            "cua-driver, one read and one `run_steps`",
            "Ratio")
        .addRow(
            "GTK 3 form",
            medianMillis[0],
            medianMillis[1],
            MarkdownTable.formatRatio(medianMillis[1], medianMillis[0]));
  }

  private List<Step> runInOneCell(ServerProcess server, FixtureForm form) {
    List<Step> steps = createNextSteps();
    StringJoiner cellCode = new StringJoiner("\n");
    for (Step step : steps) {
      String target =
          "window: %s, element: {role: '%s', name: '%s'}"
              .formatted(form.getWindowExpression(), step.role, step.name);
      cellCode.add(
          step.value == null
              ? "await sky.click({%s});".formatted(target)
              : "await sky.set_value({%s, value: '%s'});".formatted(target, step.value));
    }
    server.runCellForText(cellCode.toString());
    return steps;
  }

  private List<Step> runInOneBatch(CuaDriver cua, ObjectNode windowArguments) {
    List<Step> steps = createNextSteps();
    ToolResult state = cua.getWindowStateContaining(windowArguments, "Name:", false);
    ObjectNode batch = windowArguments.deepCopy();
    for (Step step : steps) {
      ObjectNode arguments =
          Json.createObject()
              .put("element_token", CuaDriver.findElementToken(state, step.cuaLinePattern));
      if (step.value != null) {
        arguments.put("value", step.value);
      }
      batch
          .withArray("steps")
          .addObject()
          .put("tool", step.value == null ? "click" : "set_value")
          .set("args", arguments);
    }
    cua.callTool("run_steps", batch);
    return steps;
  }

  private static void verifySteps(FixtureForm form, List<Step> steps) {
    WindowFinder.awaitCondition().until(() -> form.readEventValues("click", "Count").size() == 2);
    assertThat(form.readEvents().stream().map(line -> line.event() + " " + line.name()))
        .containsSubsequence(steps.stream().map(Step::event).toList());
    steps.stream()
        .filter(step -> step.value != null)
        .forEach(step -> form.awaitEvent("change", step.name, step.value));
    form.clearEvents();
  }
}
