package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds on every Wayland compositor that has input and capture. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnWayland {
  static final String FOREGROUND = ", delivery_mode: 'foreground'";
  static final String NAME = "element: {role: 'text field', name: 'Name'}, ";
  static final int RED = 0xff0000;
  static final int GREEN = 0x00ff00;
  static final int GREY = 0x606060;

  final TestDesktop desktop;
  final ServerProcess server;

  OnWayland(TestDesktop desktop) {
    this.desktop = desktop;
    server = desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
  }

  Agent agentOn(String window, String anyName) {
    Agent agent = new Agent(server, window);
    agent.await("{name: %s}".formatted(Agent.quote(anyName)));
    return agent;
  }

  /** Runs every kind of action in the foreground, with X11's own test code. */
  void runMatrix(FixtureForm form, Toolkit toolkit) {
    Matrix matrix = new Matrix(server, form, toolkit, true);
    matrix.run();
    List<String> unconfirmed =
        matrix.worked.keySet().stream().filter(action -> !matrix.worked.get(action)).toList();
    assertThat(unconfirmed).hasSizeLessThanOrEqualTo(matrix.worked.size() / 10);
  }

  @ParameterizedTest
  @EnumSource(names = {"GTK3", "GTK4", "QT6"})
  void elementsAreDrivenInTheBackgroundAndRawInputIsRefused(Toolkit toolkit) {
    try (FixtureForm form = FixtureForm.start(desktop, toolkit);
        Stage person = new Stage(desktop, "person")) {
      Agent agent = agentOn(form.getWindowExpression(), "Count");
      awaitFocusIn(person.id);

      agent.confirms("set_value", NAME + "value: 'Zoë 中'");
      agent.confirms("type_text", NAME + "text: ' two'");
      agent.confirms("select_text", NAME + "text: 'two', selection_type: 'cursor_before'");
      agent.confirms("paste", NAME + "text: '😀'");
      agent.confirms("click", "element: {name: 'Count'}");
      agent.confirms("set_value", "element: {role: 'slider'}, value: 55");
      agent.confirms("click", "element: {role: 'tab', name: 'Advanced'}");
      for (List<String> raw :
          List.of(
              List.of("press_key", "key: 'ctrl+k'"),
              List.of("click", "x: 20, y: 20"),
              List.of("click", NAME),
              List.of("type_text", NAME + "text: 'sent\\n'"),
              List.of("set_value", "element: {role: 'combo box'}, value: 'Blue'"),
              List.of("invoke_menu", "path: ['File', 'Save']"))) {
        assertThat(agent.refuses(raw.getFirst(), raw.getLast(), "background_unavailable", "no"))
            .contains("Wayland", "foreground");
      }

      form.awaitEvent("change", "Name", "Zoë 中 😀two");
      form.awaitEvent("change", "Volume", 55);
      form.awaitEvent("change", "Tabs", "Advanced");
      assertThat(form.readEventValues("click", "Count")).containsExactly("1");
      assertThat(form.readEvents()).noneMatch(event -> event.event().matches("shortcut|activate|menu"));
      assertThat(person.values("typed", "")).isEmpty();
      assertThat(focused()).isEqualTo(person.id);
    }
  }

  @Test
  void aBlockingDialogThatIsOpenedInTheBackgroundCanBeAnswered() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      Agent agent = agentOn(form.getWindowExpression(), "Count");

      agent.call("click", "element: {name: 'Open Dialog'}");
      agent.confirms("set_value", "element: {role: 'text field', name: 'Reason'}, value: 'why'");
      assertThat(
              agent.refuses("click", "element: {name: 'Count'}, timeout_ms: 0", "disabled", "no"))
          .contains("modal dialog");
      agent.call("click", "element: {role: 'button', name: 'OK'}");

      form.awaitEvent("dialog", "OK", "why");
    }
  }

  @Test
  void aPointInTheScreenshotIsHitAndWhatCoversTheWindowIsNotInIt() {
    try (Stage small = new Stage(desktop, "small_with_header")) {
      Agent agent = agentOn(small.window(), "B4");
      BufferedImage picture = awaitPicture(agent, GREEN);
      JsonNode bounds = agent.await("{name: 'B4'}").path("bounds");
      int x = bounds.path("x").asInt();
      int y = bounds.path("y").asInt();
      assertThat(picture.getRGB(x, y) & 0xffffff).isEqualTo(GREEN);
      assertThat(picture.getRGB(x - 1, y - 1) & 0xffffff).isNotEqualTo(GREEN);

      agent.call("click", "x: %d, y: %d%s".formatted(x + 1, y + 1, FOREGROUND));
      small.await("click", "", "B4");

      try (Stage person = new Stage(desktop, "person")) {
        cover(person);
        awaitPicture(new Agent(server, person.window()), RED);
        assertThat(colours(agent.screenshots().getFirst())).containsOnly(GREY);
        assertThat(agent.call("get_window_state", "").path("note").asText()).contains("covered");
      }
    }
  }

  @Test
  void anInterruptInMidDragLetsGoOfTheButtonAndTheKey() {
    try (Stage canvas = new Stage(desktop, "canvas")) {
      Agent agent = agentOn(canvas.window() + FOREGROUND, "Canvas");
      CompletableFuture<?> cell = startDrag(agent, canvas);

      server.interruptTurn();

      ProcessControl.awaitResult(cell);
      assertNothingIsHeld(agent, canvas);
    }
  }

  @Test
  void anInterruptStopsLongTypingAndTheNextKeysArePlain() {
    try (Stage editor = new Stage(desktop, "editor")) {
      Agent agent = agentOn(editor.window() + FOREGROUND, "Body");
      var cell =
          server.startCell(
              "await "
                  + agent.code("type_text", "element: {name: 'Body'}, text: 'X'.repeat(10000)"));
      WindowFinder.awaitCondition().until(() -> !editor.values("change", "Body").isEmpty());

      server.interruptTurn();

      assertThat(ProcessControl.awaitResult(cell).text()).contains("interrupted");
      agent.call("type_text", "element: {name: 'Body'}, text: 'end'");
      WindowFinder.awaitCondition()
          .untilAsserted(
              () -> assertThat(editor.values("change", "Body").getLast()).matches("X{1,9000}end"));
    }
  }

  /** Has the person's window lie over all others. */
  void cover(Stage person) {
    awaitFocusIn(person.id);
  }

  /** Returns while Shift and the button are down. The canvas is slow to follow a drag. */
  CompletableFuture<?> startDrag(Agent agent, Stage canvas) {
    var cell =
        server.startCell(
            "await "
                + agent.code(
                    "drag", "from_x: 50, from_y: 90, to_x: 350, to_y: 150, modifiers: ['shift']"));
    WindowFinder.awaitCondition().until(() -> !canvas.values("dragged", "").isEmpty());
    assertThat(canvas.values("button-press", "")).containsExactly("1 shift");
    return cell;
  }

  void assertNothingIsHeld(Agent agent, Stage canvas) {
    WindowFinder.awaitCondition().until(() -> canvas.values("button-release", "").size() == 1);
    assertThat(canvas.values("dragged", "")).hasSizeLessThan(11);
    agent.call("click", "x: 200, y: 120, mouse_button: 'right'");
    canvas.await("button-press", "", "3");
  }

  long focused() {
    return server
        .evaluateJson("sky.list_windows().then(all => all.find(each => each.focused)?.id)")
        .asLong();
  }

  void awaitFocusIn(long window) {
    WindowFinder.awaitCondition().untilAsserted(() -> assertThat(focused()).isEqualTo(window));
  }

  /** A window is listed before it is drawn. */
  static BufferedImage awaitPicture(Agent agent, int colour) {
    return WindowFinder.awaitCondition()
        .until(
            agent::screenshots,
            shots -> !shots.isEmpty() && colours(shots.getFirst()).contains(colour))
        .getFirst();
  }

  static List<Integer> colours(BufferedImage picture) {
    int width = picture.getWidth();
    return Arrays.stream(picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width))
        .map(rgb -> rgb & 0xffffff)
        .distinct()
        .boxed()
        .toList();
  }
}
