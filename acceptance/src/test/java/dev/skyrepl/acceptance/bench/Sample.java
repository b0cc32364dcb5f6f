package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.BrowserCommands;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.PageServer;
import dev.skyrepl.acceptance.fixture.DocumentGenerator;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of the measured apps while it runs, and the calls that are timed on it. */
final class Sample implements AutoCloseable {
  private static final String NO_TIPS =
      """
      <oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Common/Misc">
      <prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>
      """;

  final Subject subject;
  private final Rig rig;
  private final PageServer pages = PageServer.start();
  private final Process process;
  private final long windowId;
  private final ObjectNode address;

  /** Starts the app, and returns once pyatspi finds its controls. Neither driver has seen it. */
  Sample(Rig rig, Subject subject) {
    this(rig, subject, 5000);
  }

  Sample(Rig rig, Subject subject, int pageNodes) {
    this.rig = rig;
    this.subject = subject;
    TestDesktop desktop = rig.desktop();
    ProcessBuilder program = desktop.buildCommand(commandLine(pageNodes).toArray(String[]::new));
    program.environment().put("ACCESSIBILITY_ENABLED", "1");
    program.environment().put("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1");
    List<Long> others = WindowFinder.findByTitle(desktop, subject.title);
    process = desktop.spawnProcess(program);
    windowId = WindowFinder.awaitWindow(desktop, subject.title, others);
    address = Cua.address(desktop, windowId);
    WindowFinder.awaitCondition().untilAsserted(this::witness);
    if (subject == Subject.KCALC) {
      // The sign key changes nothing while the display shows zero.
      changeBy(() -> ask("press", "7"));
    }
  }

  private List<String> commandLine(int pageNodes) {
    return switch (subject) {
      case KCALC, GTK3, GTK4 -> List.of(subject.label);
      case THUNAR -> List.of("thunar", "/usr/share/applications");
      case KATE ->
          List.of("kate", "--new", "--block", FixtureForm.FIXTURES_DIRECTORY.resolve("SwingForm.java").toString());
      case CALC, WRITER -> {
        Path folder = TestFiles.createTempDirectory(rig.desktop().getHome().getPath(), "calc");
        TestFiles.writeString(folder.resolve("user/registrymodifications.xcu"), NO_TIPS);
        Path sheet = TestFiles.writeString(folder.resolve("rows.fods"), DocumentGenerator.generateSpreadsheet(1000));
        yield List.of(
            "libreoffice",
            "-env:UserInstallation=" + folder.toUri(),
            "--norestore",
            subject == Subject.CALC ? sheet.toString() : "--writer");
      }
      case CHROMIUM -> {
        String url = pages.serveContent("/orders", DocumentGenerator.generateOrdersPage(subject.title, pageNodes));
        List<String> line = new ArrayList<>(BrowserCommands.buildChromiumCommand(rig.desktop(), url));
        line.replaceAll(
            word -> word.startsWith("--window-size") ? "--window-size=1400,1000" : word);
        line.add("--force-renderer-accessibility");
        rig.desktop().getWaylandSession().ifPresent(session -> line.add("--ozone-platform=wayland"));
        yield line;
      }
    };
  }

  /** Our call of a method on this window, with these further fields. */
  String call(String method, String fields) {
    return "await sky.%s({window: {id: %d}, %s})".formatted(method, windowId, fields);
  }

  /** A tool call that gives our tree, a screenshot, or both. */
  ToolResult observe(boolean tree, boolean screenshot, String more) {
    String state =
        call(
            "get_window_state",
            "include_text: %b, include_screenshot: %b, %s".formatted(tree, screenshot, more));
    return rig.server().runCell("nodeRepl.write((%s).accessibility?.tree ?? '')".formatted(state));
  }

  Case<ToolResult> ours(boolean tree, boolean screenshot, String more) {
    return Case.of(
        () -> observe(tree, screenshot, more), state -> check(state, state.requireSuccess(), tree, screenshot));
  }

  /** Null where cua-driver is not installed. */
  @Nullable Case<ToolResult> cuas(boolean tree, boolean screenshot) {
    return rig.cua()
        .map(
            cua ->
                Case.of(
                    () ->
                        tree
                            ? cua.observeUntil(address, subject.controlName, screenshot)
                            : cua.observe(address, false, screenshot),
                    state -> check(state, Cua.tree(state), tree, screenshot)))
        .orElse(null);
  }

  private void check(ToolResult state, String text, boolean tree, boolean screenshot) {
    assertThat(state.images()).hasSize(screenshot ? 1 : 0);
    if (tree) {
      assertThat(text).contains(subject.controlName);
    }
  }

  /** The element that is clicked, for us. */
  String selector() {
    return "{name: '%s', nth: 0}".formatted(subject.controlName);
  }

  /** Observe, click by an index from that tree, and observe again. */
  Case<ToolResult> ourLoop() {
    return ourLoop("");
  }

  /** The same, with these further fields for the click. */
  Case<ToolResult> ourLoop(String more) {
    Pattern line =
        Pattern.compile(
            "(?m)^\t+(\\d+) [a-z ]*(button|box) (\\([a-z, ]+\\) )?"
                + Pattern.quote(subject.controlName)
                + "$");
    return loop(
        () -> {
          String tree = observe(true, true, "").requireSuccess();
          String index =
              line.matcher(tree)
                  .results()
                  .findFirst()
                  .orElseThrow(() -> new AssertionError(tree))
                  .group(1);
          rig.server().runCellForText(call("click", "element_index: " + index + more));
          return observe(true, true, "");
        },
        ToolResult::requireSuccess);
  }

  @Nullable Case<ToolResult> cuasLoop() {
    String line = "[a-z ]*(?:button|box) " + Pattern.quote('"' + subject.controlName + '"');
    return rig.cua()
        .map(
            cua ->
                loop(
                    () -> {
                      String token =
                          Cua.token(cua.observeUntil(address, subject.controlName, true), line);
                      cua.call("click", address().put("element_token", token));
                      return cua.observeUntil(address, subject.controlName, true);
                    },
                    Cua::tree))
        .orElse(null);
  }

  private Case<ToolResult> loop(Supplier<ToolResult> work, Function<ToolResult, String> tree) {
    AtomicReference<JsonNode> before = new AtomicReference<>();
    return new Case<>(
        () -> before.set(witness()),
        work,
        state -> {
          check(state, tree.apply(state), true, true);
          awaitChangeFrom(before.get());
        });
  }

  Case<JsonNode> pyatspiWalk() {
    return Case.of(
        () -> ask("walk", ""), names -> assertThat(names.toString()).contains(subject.controlName));
  }

  /** Changes the window from outside both drivers, and returns once the change has been made. */
  void change() {
    changeBy(() -> ask("press", subject.controlName));
  }

  private void changeBy(Runnable action) {
    JsonNode before = witness();
    action.run();
    awaitChangeFrom(before);
  }

  private void awaitChangeFrom(JsonNode before) {
    WindowFinder.awaitCondition()
        .alias("a change in " + subject.label)
        .atMost(Duration.ofSeconds(15))
        .until(() -> !witness().equals(before));
  }

  /** What pyatspi sees of the element that a click changes. */
  private JsonNode witness() {
    return ask("watch", subject.witnessName);
  }

  private JsonNode ask(String request, String name) {
    ObjectNode arguments = Json.createObject().put("pid", address.path("pid").asLong());
    return rig.pyatspi().call(request, name.isEmpty() ? arguments : arguments.put("name", name));
  }

  /** The arguments by which cua-driver names the window. */
  ObjectNode address() {
    return address.deepCopy();
  }

  long windowId() {
    return windowId;
  }

  @Override
  public void close() {
    WindowFinder.killAndAwaitClose(rig.desktop(), process, windowId);
    pages.close();
  }
}
