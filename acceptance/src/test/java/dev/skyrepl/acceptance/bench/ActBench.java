package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.bench.CuaFormTimer.Timing;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/** Times each action as one tool call that must be confirmed, on an unfocused form. */
final class ActBench implements Group {
  private static final List<Toolkit> TOOLKITS =
      List.of(Toolkit.GTK3, Toolkit.GTK4, Toolkit.QT5, Toolkit.CHROMIUM);
  private static final String NAME_FIELD_ARGUMENT = "element: {role: 'text field', name: 'Name'}, ";
  private static final String TYPED_TEXT = "The quick brown fox ".repeat(10);

  /**
   * One measured action, which is one table row.
   *
   * @param arguments may use the counter {@code round}, so that each call changes the form
   * @param cuaMeasurement null if cua-driver has no equivalent tool
   */
  private record ActionSpec(
      String method,
      String targetLabel,
      String arguments,
      @Nullable Function<CuaFormTimer, Timing> cuaMeasurement) {}

  private static final List<ActionSpec> ACTIONS =
      List.of(
          new ActionSpec(
              "click",
              "a button",
              "element: {name: 'Count'}",
              cua -> cua.measureClick("Count", "click")),
          new ActionSpec(
              "click",
              "a check box",
              "element: {role: 'check box', name: 'Wrap'}",
              cua -> cua.measureClick("Wrap", "change")),
          new ActionSpec(
              "set_value", "a field", NAME_FIELD_ARGUMENT + "value: 'one two ' + round", null),
          new ActionSpec(
              "select_text",
              "a field",
              NAME_FIELD_ARGUMENT + "text: round % 2 ? 'one' : 'two'",
              null),
          new ActionSpec("paste", "a field", NAME_FIELD_ARGUMENT + "text: 'three'", null),
          new ActionSpec(
              "press_key", "a field", "key: 'BackSpace'", CuaFormTimer::measureBackspace),
          new ActionSpec(
              "set_value",
              "a slider",
              "element: {role: 'slider'}, value: 40 + round % 2",
              CuaFormTimer::measureSetSlider),
          new ActionSpec(
              "set_value",
              "a combo box",
              "element: {role: 'combo box', name: 'Colour'}, value: round % 2 ? 'Green' : 'Blue'",
              CuaFormTimer::measureComboSelection),
          new ActionSpec(
              "drag",
              "a slider",
              "from: {element: {role: 'slider'}}, to: {x: trackBounds.x + trackBounds.width * (round % 2 ? 0.1 : 0.9), y: trackBounds.y + trackBounds.height / 2}",
              CuaFormTimer::measureDrag),
          new ActionSpec(
              "scroll",
              "a list",
              "element: {role: 'list', name: 'Items'}, scrollY: 120",
              CuaFormTimer::measureScroll),
          new ActionSpec(
              "invoke_menu",
              "the menu bar",
              "path: ['File', 'Save']",
              CuaFormTimer::measureInvokeMenu));

  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable actionTable =
        context.createTable(
            "Confirmed background action: sky-repl / cua-driver",
            "Action",
            "GTK3",
            "GTK4",
            "Qt5",
            "Chromium");
    MarkdownTable typingTable =
        context.createTable(
            "Typing 200 characters, until the app logs the complete text",
            "Form",
            "sky-repl",
            "cua-driver, foreground",
            "Ratio");
    List<List<Object>> rows =
        ACTIONS.stream()
            .<List<Object>>map(
                action -> new ArrayList<>(List.of(action.method + ", " + action.targetLabel)))
            .toList();
    List<String> failures = new ArrayList<>();
    for (Toolkit toolkit : TOOLKITS) {
      try (FixtureForm form = FixtureForm.start(context.getDesktop(), toolkit);
          FixtureForm foregroundForm =
              FixtureForm.start(context.getDesktop(), Toolkit.GTK3, "In front")) {
        context
            .getDesktop()
            .runCommand(
                "xdotool", "windowactivate", "--sync", Long.toString(foregroundForm.getWindowId()));
        context
            .getServer()
            .runCellForText(
                "var round = 0, window = %s; var trackBounds = (await sky.wait_for({window, element: {role: 'slider'}, timeout_ms: 60000})).bounds"
                    .formatted(form.getWindowExpression()));
        double[] skyMillis = new double[ACTIONS.size()];
        for (int i = 0; i < skyMillis.length; i++) {
          try {
            ActionSpec action = ACTIONS.get(i);
            String deliveryMode = needsForeground(toolkit, action) ? "foreground" : "background";
            if (action.method.equals("press_key")) {
              // In GTK 4 the preceding actions have not moved the focus.
              context
                  .getServer()
                  .runCellForText(
                      "await sky.click({window, %s delivery_mode: '%s'}); await sky.press_key({window, key: 'End', delivery_mode: '%2$s'})"
                          .formatted(NAME_FIELD_ARGUMENT, deliveryMode));
            }
            skyMillis[i] =
                RoundRunner.DEFAULT.measureMedian(
                    createConfirmedCase(context, action, deliveryMode));
          } catch (AssertionError e) {
            skyMillis[i] = Double.NaN;
            failures.add(toolkit + ": " + e.getMessage());
          }
        }
        measureTyping(context, form, typingTable, toolkit);
        // cua-driver runs last: its actions may leave a menu open or the form in the foreground.
        Optional<CuaFormTimer> cuaTimer =
            context.getCuaDriver().map(cua -> new CuaFormTimer(context, cua, form));
        for (int i = 0; i < skyMillis.length; i++) {
          Function<CuaFormTimer, Timing> cuaMeasurement = ACTIONS.get(i).cuaMeasurement;
          rows.get(i)
              .add(
                  cuaMeasurement == null || cuaTimer.isEmpty()
                      ? skyMillis[i]
                      : formatComparison(skyMillis[i], cuaMeasurement.apply(cuaTimer.get())));
        }
      }
    }
    rows.forEach(row -> actionTable.addRow(row.toArray()));
    assertThat(failures).isEmpty();
  }

  private static boolean needsForeground(Toolkit toolkit, ActionSpec action) {
    return toolkit == Toolkit.GTK4
        && (Set.of("press_key", "drag", "invoke_menu").contains(action.method)
            || Set.of("a check box", "a combo box").contains(action.targetLabel));
  }

  private static String formatComparison(double skyMillis, Timing cuaTiming) {
    return Double.isNaN(cuaTiming.millis())
        ? MarkdownTable.formatCount(skyMillis) + " / failed"
        : "%s / %s%s, %s"
            .formatted(
                MarkdownTable.formatCount(skyMillis),
                MarkdownTable.formatCount(cuaTiming.millis()),
                cuaTiming.foreground() ? " in foreground" : "",
                MarkdownTable.formatRatio(cuaTiming.millis(), skyMillis));
  }

  private static BenchmarkCase<ToolResult> createConfirmedCase(
      BenchmarkContext context, ActionSpec action, String deliveryMode) {
    String code =
        "round++; nodeRepl.write(JSON.stringify(await sky.%s({window, %s, delivery_mode: '%s'})))"
            .formatted(action.method, action.arguments, deliveryMode);
    return BenchmarkCase.of(
        () -> context.getServer().runCell(code),
        result ->
            assertThat(result.requireSuccess()).as(code).startsWith("{\"effect\":\"confirmed\""));
  }

  private static void measureTyping(
      BenchmarkContext context, FixtureForm form, MarkdownTable table, Toolkit toolkit) {
    Runnable clearField =
        () -> {
          context
              .getServer()
              .runCellForText(
                  "await sky.set_value({window, %s value: ''}); await sky.click({window, %1$s delivery_mode: '%2$s'})"
                      .formatted(
                          NAME_FIELD_ARGUMENT,
                          toolkit == Toolkit.GTK4 ? "foreground" : "background"));
          form.clearEvents();
        };
    Function<Runnable, BenchmarkCase<Boolean>> typingCaseFactory =
        typeText ->
            BenchmarkCase.of(
                    () -> {
                      typeText.run();
                      form.awaitEvent("change", "Name", TYPED_TEXT);
                      return true;
                    },
                    done ->
                        assertThat(form.readEventValues("change", "Name"))
                            .last()
                            .isEqualTo(TYPED_TEXT))
                .withSetup(clearField);
    ObjectNode cuaArguments =
        CuaDriver.createWindowArguments(context.getDesktop(), form.getWindowId())
            .put("text", TYPED_TEXT)
            .put("delivery_mode", "foreground");
    double skyMillis =
        RoundRunner.LOW_SAMPLE.measureMedian(
            typingCaseFactory.apply(
                () ->
                    context
                        .getServer()
                        .runCellForText(
                            "await sky.type_text({window, %s text: '%s'})"
                                .formatted(NAME_FIELD_ARGUMENT, TYPED_TEXT))));
    try {
      double cuaMillis =
          RoundRunner.LOW_SAMPLE.measureMedian(
              context
                  .getCuaDriver()
                  .map(
                      cua -> typingCaseFactory.apply(() -> cua.callTool("type_text", cuaArguments)))
                  .orElse(null));
      table.addRow(toolkit, skyMillis, cuaMillis, MarkdownTable.formatRatio(cuaMillis, skyMillis));
    } catch (ConditionTimeoutException e) {
      table.addRow(toolkit, skyMillis, "text not received", "");
    }
  }
}
