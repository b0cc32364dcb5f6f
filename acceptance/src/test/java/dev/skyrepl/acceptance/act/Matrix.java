package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FormEvent;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Every kind of action on one form, each judged by what the form logs. */
final class Matrix {
  /**
   * Controls that log each step on the way to a value. Twice the input gives another last value.
   */
  private static final Set<String> GRADUAL = Set.of("Name", "Notes", "Copies", "Volume");

  /** What was done, and whether its verdict was {@code confirmed}. */
  final Map<String, Boolean> worked = new LinkedHashMap<>();

  private final FixtureForm form;
  private final Toolkit toolkit;
  private final boolean foreground;
  private final Agent agent;

  Matrix(ServerProcess server, FixtureForm form, Toolkit toolkit) {
    this(server, form, toolkit, false);
  }

  Matrix(ServerProcess server, FixtureForm form, Toolkit toolkit, boolean foreground) {
    this.foreground = foreground;
    this.form = form;
    this.toolkit = toolkit;
    agent = new Agent(server, form.getWindowExpression() + (foreground ? OnWayland.FOREGROUND : ""));
    agent.await("{name: 'Count'}");
  }

  /** Returns false where the window takes requests to its elements, but no events. */
  boolean takesEvents() {
    return foreground || toolkit != Toolkit.GTK4;
  }

  void run() {
    if (!takesEvents()) {
      runRequests();
      return;
    }
    buttons();
    gestures();
    text();
    values();
    menus();
    dialog();
    views();
  }

  private void runRequests() {
    for (int count = 1; count <= 3; count++) {
      does("click", "element: {name: 'Count'}", "click Count " + count);
    }
    does("click", "element: {name: 'Bold'}", "change Bold true");
    String name = "element: {role: 'text field', name: 'Name'}, ";
    does("set_value", name + "value: 'one two'", "change Name one two");
    does("type_text", name + "text: ' three'", "change Name one two three");
    does(
        "type_text",
        "element: {role: 'text field', name: 'Notes'}, text: 'Zoë\\n中 Ж'",
        "change Notes Zoë\n中 Ж");
    does("select_text", name + "text: 'two'");
    does("paste", name + "text: 'zwei'", "change Name one zwei three");
    does("set_value", "element: {role: 'spin button'}, value: 7", "change Copies 7");
    does("set_value", "element: {role: 'slider'}, value: 55", "change Volume 55");
    dialog();
    views();

    assertNeedsForeground("click", "element: {name: 'Wrap'}");
    assertNeedsForeground("click", "x: 30, y: 60");
    assertNeedsForeground("move", "x: 30, y: 60");
    assertNeedsForeground("press_key", "key: 'ctrl+k'");
    assertNeedsForeground("drag", "from: {element: {role: 'slider'}}, to: {x: 30, y: 60}");
    assertNeedsForeground("invoke_menu", "path: ['File', 'Export', 'PDF']");
    assertNeedsForeground(
        "set_value", "element: {role: 'combo box', name: 'Colour'}, value: 'Blue'");
  }

  private void assertNeedsForeground(String method, String arguments) {
    agent.refuses(method, arguments, "background_unavailable", "no");
    assertThat(logged()).isEmpty();
  }

  private void buttons() {
    does("click", "element: {name: 'Count'}", "click Count 1");
    JsonNode count = agent.await("{name: 'Count'}");
    does("click", "element_index: " + count.path("index"), "click Count 2");
    JsonNode bounds = count.path("bounds");
    does(
        "click",
        "x: %s + 12, y: %s + 9".formatted(bounds.path("x"), bounds.path("y")),
        "click Count 3");
    does("click", "element: {name: 'Wrap'}", "change Wrap true");
    does("click", "element: {name: 'Large'}", "change Size Large");
    does("click", "element: {name: 'Bold'}", "change Bold true");

    JsonNode dead = agent.call("click", "element: {name: 'Dead'}");
    assertThat(dead.path("effect").asText()).as("%s", dead).isEqualTo("suspected_noop");
    logs(dead, "click Dead ");
    agent.refuses("click", "element: {name: 'Disabled'}, timeout_ms: 0", "disabled", "no");
  }

  private void gestures() {
    String pad = "{role: 'text', name: /^General page/}";
    String onPad = "element: " + pad + ", ";
    does("click", onPad + "modifiers: ['shift', 'ctrl']", "pointer Pad left shift ctrl");
    does("click", onPad + "mouse_button: 'middle'", "pointer Pad middle");
    does(
        "click",
        onPad + "click_count: 2",
        "pointer Pad left",
        "pointer Pad double",
        "pointer Pad left");
    JsonNode bounds = agent.await(pad).path("bounds");
    does(
        "move",
        "x: %s + 3, y: %s + 6".formatted(bounds.path("x"), bounds.path("y")),
        "pointer Pad hover");
  }

  private void text() {
    String name = "element: {role: 'text field', name: 'Name'}, ";
    does("set_value", name + "value: 'one two'", "change Name one two");
    does(
        "type_text",
        "element: {role: 'text field', name: 'Notes'}, text: 'Zoë\\n中 Ж'",
        "change Notes Zoë\n中 Ж");
    does("type_text", name + "text: ' three'", "change Name one two three");
    does("select_text", name + "text: 'two'");
    does("paste", "text: 'zwei'", "change Name one zwei three");
    does("press_key", "key: 'BackSpace'", "change Name one zwe three");
    does("press_key", "key: 'Control_L+K'", "shortcut ctrl+k ");
    agent.refuses(
        "type_text", "element: {role: 'text field', name: 'Serial'}, text: 'x'", "disabled", "no");
  }

  private void values() {
    does("set_value", "element: {name: 'Wrap'}, value: false", "change Wrap false");
    does(
        "set_value",
        "element: {role: 'combo box', name: 'Colour'}, value: 'Blue'",
        "change Colour Blue");
    does("set_value", "element: {role: 'spin button'}, value: 7", "change Copies 7");
    does("set_value", "element: {role: 'slider'}, value: 55", "change Volume 55");
    JsonNode track = agent.await("{role: 'slider'}").path("bounds");
    does(
        "drag",
        "from: {element: {role: 'slider'}}, to: {x: %s + %s + 8, y: %s + %s / 2}"
            .formatted(track.path("x"), track.path("width"), track.path("y"), track.path("height")),
        "change Volume 100");
  }

  /** Takes the slider from the end where {@link #run} has left it to the other. */
  void dragBack() {
    JsonNode track = agent.await("{role: 'slider', value: '100'}").path("bounds");
    does(
        "drag",
        "from: {element: {role: 'slider'}}, to: {x: %s - 8, y: %s + %s / 2}"
            .formatted(track.path("x"), track.path("y"), track.path("height")),
        "change Volume 0");
  }

  private void menus() {
    does("invoke_menu", "path: ['File', 'Export', 'PDF']", "menu PDF ");
    String rightClick = "element: {name: 'Right-click here'}, mouse_button: 'right'";
    if (toolkit == Toolkit.GTK3 && !foreground) {
      assertNeedsForeground("click", rightClick);
      assertNeedsForeground("click", "element: {name: 'File'}");
      assertNeedsForeground("press_key", "key: 'F10'");
      return;
    }
    does("click", rightClick);
    does("click", "element: {name: 'Archive'}", "menu Archive ");
  }

  private void dialog() {
    JsonNode verdict = does("click", "element: {name: 'Open Dialog'}", "click Open Dialog ");
    // A dialog that comes too late for the verdict counts against the share that is confirmed.
    if (!toolkit.isBrowser() && verdict.path("effect").asText().equals("confirmed")) {
      assertThat(verdict.path("opened").findValuesAsText("title")).containsExactly("Confirm");
    }
    does("type_text", "element: {role: 'text field', name: 'Reason'}, text: 'because'");
    does("click", "element: {role: 'button', name: 'OK'}", "dialog OK because");
  }

  private void views() {
    does("click", "element: {role: 'tab', name: 'Advanced'}", "change Tabs Advanced");
    does("click", "element: {name: 'Item 3'}", "select Items Item 3");
    record("scroll", agent.call("scroll", "element: {name: 'Item 3'}, direction: 'down'"));
    assertThat(Integer.parseInt(form.awaitEvent("scroll", "Items"))).isPositive();
    does("click", "element: {name: 'Item 1'}", "select Items Item 1");
    record(
        "Scroll Down",
        agent.call(
            "perform_secondary_action",
            "element: {role: 'list', name: 'Items'}, action: 'Scroll Down'"));
    WindowFinder.awaitCondition().until(() -> Integer.parseInt(form.awaitEvent("scroll", "Items")) > 0);
  }

  /** Leaves the form closed. */
  void frame(TestDesktop desktop) {
    does("set_window_frame", "x: 60, y: 70, width: 980, height: 720");
    assertThat(desktop.runCommand("xwininfo", "-id", Long.toString(form.getWindowId())))
        .containsIgnoringWhitespaces(
            "Absolute upper-left X: 60", "Absolute upper-left Y: 70", "Width: 980", "Height: 720");
    does("click", "element: {name: 'Count'}", "click Count 4");
    does("close_window", "");
    WindowFinder.awaitCondition().until(() -> !WindowFinder.isManaged(desktop, form.getWindowId()));
  }

  private JsonNode does(String method, String arguments, String... events) {
    JsonNode verdict = agent.call(method, arguments);
    logs(verdict, events);
    record(method + " " + arguments, verdict);
    return verdict;
  }

  private void record(String action, JsonNode verdict) {
    if (!foreground) {
      assertThat(verdict.path("route").asText()).isNotEqualTo("foreground");
    }
    worked.put(
        toolkit + " " + action + " " + verdict.path("effect"),
        verdict.path("effect").asText().equals("confirmed"));
  }

  /** An event that comes twice, or late, fails this check or the next. */
  private void logs(JsonNode verdict, String... expected) {
    WindowFinder.awaitCondition()
        .untilAsserted(
            () -> assertThat(logged()).as("after %s", verdict).containsExactly(expected));
    form.clearEvents();
  }

  private List<String> logged() {
    List<FormEvent> events =
        form.readEvents().stream().filter(event -> !event.event().equals("scroll")).toList();
    return IntStream.range(0, events.size())
        .filter(
            i ->
                i + 1 == events.size()
                    || !GRADUAL.contains(events.get(i).name())
                    || !events.get(i + 1).name().equals(events.get(i).name()))
        .mapToObj(events::get)
        .map(event -> event.event() + " " + event.name() + " " + event.value())
        .toList();
  }
}
