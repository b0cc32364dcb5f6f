package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Times the same calls through {@code js}, direct tools, HTTP and {@code sky-repl run}. */
final class RoutesBench implements Group {
  private static final String CONFIRMED = "confirmed";

  @Override
  public void run(BenchmarkContext context) {
    FixtureForm form = FixtureForm.start(context.getDesktop(), Toolkit.GTK3);
    ServerProcess directServer =
        context.getDesktop().startMcpServer("--tools", "direct", "--allow-app", "*");
    HttpServerProcess httpServer =
        HttpServerProcess.start(context.getDesktop().getHome(), "--allow-app", "*");
    MarkdownTable table =
        context.createTable(
            "One call by each route (ms)",
            "Call",
            "`js`",
            "Direct tool",
            "`js` over HTTP",
            "`run`, with process start");
    context
        .getServer()
        .runCellForText(
            "await sky.wait_for({window: %s, element: {name: 'Noop'}})"
                .formatted(form.getWindowExpression()));

    AtomicInteger round = new AtomicInteger();
    AtomicLong windowId = new AtomicLong();
    RunningApp calcApp = new RunningApp(context, TargetApp.CALC);
    for (MethodSpec spec : createMethodSpecs(form, calcApp, context.getDesktop())) {
      Runnable setup = () -> windowId.set(spec.windowSetup().apply(form));
      Supplier<JsonNode> arguments =
          () ->
              ((ObjectNode)
                      ServerProcess.parseJson(
                          "{" + spec.fields().apply(round.incrementAndGet()) + "}"))
                  .put(spec.method().equals("get_window") ? "id" : "window", windowId.get());
      Supplier<String> code =
          () ->
              "nodeRepl.write(JSON.stringify(await sky.%s(%s)))"
                  .formatted(spec.method(), arguments.get());
      Supplier<ObjectNode> toolCallSupplier =
          () ->
              Json.createObject()
                  .put("name", "js")
                  .set("arguments", Json.createObject().put("code", code.get()));
      Consumer<String> verifier =
          text -> assertThat(text).as(spec.method()).contains(spec.expected());
      double[] serverMillis =
          new RoundRunner(2, 5)
              .measureSequentially(
                  BenchmarkCase.of(() -> context.getServer().runCellForText(code.get()), verifier)
                      .withSetup(setup),
                  BenchmarkCase.of(
                          () ->
                              directServer
                                  .callTool(spec.method(), arguments.get())
                                  .requireSuccess(),
                          verifier)
                      .withSetup(setup),
                  BenchmarkCase.of(
                          () ->
                              HttpServerProcess.parseResult(
                                      HttpServerProcess.sendRequest(
                                          httpServer.buildStatelessCall(toolCallSupplier.get())))
                                  .requireSuccess(),
                          verifier)
                      .withSetup(setup));
      double runCommandMillis =
          RoundRunner.SINGLE_ROUND.measureMedian(
              BenchmarkCase.of(
                      () ->
                          context
                              .getDesktop()
                              .getHome()
                              .runCli("run", "-e", code.get())
                              .requireSuccess(),
                      verifier)
                  .withSetup(setup));
      table.addRow(
          "`" + spec.method() + "`",
          serverMillis[0],
          serverMillis[1],
          serverMillis[2],
          runCommandMillis);
    }
  }

  /**
   * One measured method.
   *
   * @param fields returns the arguments for a round, so that each action changes the form
   * @param windowSetup prepares the desktop for a round, untimed, and returns the window id
   */
  private record MethodSpec(
      String method,
      IntFunction<String> fields,
      String expected,
      Function<FixtureForm, Long> windowSetup) {
    MethodSpec(String method, IntFunction<String> fields, String expected) {
      this(method, fields, expected, FixtureForm::getWindowId);
    }

    MethodSpec(String method, String fields, String expected) {
      this(method, round -> fields, expected);
    }
  }

  private static long closeCalculator(TestDesktop desktop) {
    WindowFinder.findByTitle(desktop, "^galculator$")
        .forEach(id -> desktop.runCommand("xdotool", "windowkill", Long.toString(id)));
    WindowFinder.awaitCondition()
        .until(() -> WindowFinder.findByTitle(desktop, "^galculator$").isEmpty());
    return 0;
  }

  private static long restartCalculator(TestDesktop desktop) {
    closeCalculator(desktop);
    desktop.spawnProcess("galculator");
    return WindowFinder.awaitWindow(desktop, "^galculator$");
  }

  private static List<MethodSpec> createMethodSpecs(
      FixtureForm form, RunningApp calcApp, TestDesktop desktop) {
    String nameField = "'element': {'role': 'text field', 'name': 'Name'}";
    String itemList = "'element': {'role': 'list', 'name': 'Items'}";
    String countButton = "'element': {'role': 'button', 'name': 'Count'}";
    return List.of(
        new MethodSpec("list_apps", "", "org.kde.kate"),
        new MethodSpec("list_windows", "", form.getTitle()),
        new MethodSpec("get_window", "", form.getTitle()),
        new MethodSpec("get_window_state", "'include_text': true", "button Count"),
        new MethodSpec("get_app_state", "'disableDiff': true", "button Count"),
        new MethodSpec("find", countButton, "Count"),
        new MethodSpec("wait_for", countButton, "Count"),
        new MethodSpec("read_table", "'element': {'role': 'table'}", "Ada"),
        new MethodSpec("click", countButton, CONFIRMED),
        new MethodSpec(
            "set_value", round -> nameField + ", 'value': 'one two " + round + "'", CONFIRMED),
        new MethodSpec("read_text", nameField, "one two"),
        new MethodSpec("type_text", nameField + ", 'text': ' three'", CONFIRMED),
        new MethodSpec("paste", nameField + ", 'text': ' four'", CONFIRMED),
        new MethodSpec("press_key", "'key': 'BackSpace'", CONFIRMED),
        new MethodSpec(
            "select_text",
            round -> nameField + (round % 2 == 0 ? ", 'text': 'one'" : ", 'text': 'two'"),
            CONFIRMED),
        new MethodSpec(
            "scroll",
            round -> itemList + (round % 2 == 0 ? ", 'scrollY': 120" : ", 'scrollY': -120"),
            "effect"),
        new MethodSpec(
            "perform_secondary_action",
            round ->
                itemList
                    + (round % 2 == 0 ? ", 'action': 'Scroll Down'" : ", 'action': 'Scroll Up'"),
            "effect"),
        new MethodSpec("move", round -> "'x': 300, 'y': " + (100 + round % 50), "effect"),
        new MethodSpec(
            "drag",
            round ->
                "'from': {'element': {'role': 'slider'}}, 'to': {'element': {'name': '%s'}}"
                    .formatted(round % 2 == 0 ? "Right-click here" : "Wrap"),
            CONFIRMED),
        new MethodSpec(
            "write_table",
            round -> "'cell': 'G1', 'rows': [['Row %d', %<d], ['Sum', '=H1+1']]".formatted(round),
            CONFIRMED,
            unused -> calcApp.getWindowId()),
        new MethodSpec(
            "launch_app",
            round -> "'app': 'galculator'",
            "galculator",
            unused -> closeCalculator(desktop)),
        new MethodSpec(
            "close_window", round -> "", CONFIRMED, unused -> restartCalculator(desktop)),
        new MethodSpec("invoke_menu", "'path': ['File', 'Save']", CONFIRMED),
        new MethodSpec("activate_window", "", "effect"),
        new MethodSpec(
            "set_window_frame",
            round -> "'x': 100, 'y': 100, 'height': 700, 'width': " + (900 + round % 50),
            CONFIRMED));
  }
}
