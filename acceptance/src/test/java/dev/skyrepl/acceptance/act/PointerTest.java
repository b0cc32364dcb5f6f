package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.FormEvent;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests pointer accuracy, buttons and modifiers. */
class PointerTest extends SharedDesktopTestBase {
  private static final int RED = 0xffff0000;
  private static final int GREEN = 0xff00ff00;

  @Test
  void gtk2AcceptsBackgroundClicksKeysAndMenuActions() {
    try (FixtureWindow app = new FixtureWindow(desktop, "gtk2", "GTK_MODULES", "gail:atk-bridge")) {
      WindowClient client = createClient(app, "Wrap");
      user.typeTextDuring(
          () -> {
            client.assertConfirmed("click", "element: {name: 'Wrap'}");
            client.assertConfirmed("type_text", "element: {role: 'text field'}, text: 'Zoë'");
            client.assertConfirmed("invoke_menu", "path: ['Edit', 'Undo']");
          });
      client.assertConfirmed("click", "element: {name: 'File'}" + FOREGROUND_OPTION);
      assertThat(client.readTree()).contains("Save").doesNotContain("Undo");
      client.assertConfirmed("press_key", "key: 'Escape'" + FOREGROUND_OPTION);

      assertThat(app.readEventValues("change", "Wrap")).containsExactly("true");
      assertThat(app.readEventValues("change", "Name")).last().isEqualTo("Zoë");
      assertThat(app.readEventValues("menu", "")).containsExactly("Undo");
    }
  }

  @Test
  void deliversRequestedButtonClickCountModifiersAndHover() {
    try (FixtureWindow app = new FixtureWindow(desktop, "canvas")) {
      WindowClient client = createClient(app, "Canvas");
      user.typeTextDuring(
          () -> {
            client.callMethod(
                "click", "x: 20, y: 20, mouse_button: 'm', modifiers: ['ctrl', 'shift']");
            client.callMethod("click", "x: 90, y: 20, click_count: 2");
            client.callMethod("move", "x: 123, y: 45");
          });

      assertThat(app.readEventValues("button-press", "")).containsExactly("2 shift ctrl", "1", "1");
      assertThat(app.readEventValues("2button-press", "")).containsExactly("1");
      assertThat(app.readEventValues("button-release", ""))
          .containsExactly("2 shift ctrl", "1", "1");
      assertThat(app.readEventValues("hover", "")).last().isEqualTo("123 45");
    }
  }

  @Test
  void backgroundDragSelectsTextAndIsRefusedIfItLeavesTheWidget() {
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      WindowClient client = createClient(app, "Body");
      client.callMethod("set_value", "element: {name: 'Body'}, value: 'first\\nsecond'");
      int top = client.awaitElement("{name: 'Body'}").path("bounds").path("y").asInt();
      String arguments = "from_x: 300, from_y: %d, to_x: 300, to_y: ".formatted(top + 100);

      client.assertRefused("drag", arguments + (top - 10), "background_unavailable", "no");
      client.callMethod("drag", arguments + (top + 5));
      client.callMethod("type_text", "text: '!'");

      app.awaitEvent("change", "Body", "first!");
    }
  }

  @Test
  void consecutiveClicksAtSamePointAreNotDoubleClick() {
    try (FixtureWindow app = new FixtureWindow(desktop, "activatable_rows")) {
      WindowClient client = createClient(app, "Report");
      JsonNode rowBounds = client.awaitElement("{name: 'Report'}").path("bounds");
      String clickCall =
          client.buildCall(
              "click", "x: %s + 9, y: %s + 9".formatted(rowBounds.path("x"), rowBounds.path("y")));

      server.runCellForText("await %s; await %1$s".formatted(clickCall));
      client.callMethod("click", "element: {name: 'Notes'}, click_count: 2");

      app.awaitEvent("open", "", "Notes");
      assertThat(app.readEventValues("open", "")).containsExactly("Notes");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"small", "small_with_header"})
  void boundsMatchScreenshotAndClickTargetAtScaleTwo(String fixtureName) {
    try (FixtureWindow app = new FixtureWindow(desktop, fixtureName, "GDK_SCALE", "2")) {
      WindowClient client = createClient(app, "B4");
      JsonNode bounds = client.awaitElement("{name: 'B4'}").path("bounds");
      int x = bounds.path("x").asInt() + bounds.path("width").asInt() / 2;
      int y = bounds.path("y").asInt() + bounds.path("height").asInt() / 2;

      assertThat(client.captureScreenshots().getFirst().getRGB(x, y)).isEqualTo(GREEN);
      client.callMethod("click", "x: %d, y: %d".formatted(x, y));
      client.callMethod("click", "element: {name: 'B8'}");

      assertThat(app.readEventValues("click", "")).containsExactly("B4", "B8");
    }
  }

  @Test
  void capturesAndOperatesOccludedContextMenuAndFileChooser() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5);
        FixtureWindow app = new FixtureWindow(desktop, "chooser")) {
      WindowClient formClient = createClient(form);
      formClient.assertConfirmed(
          "click", "element: {name: 'Right-click here'}, mouse_button: 'right'");
      assertThat(formClient.captureScreenshots()).hasSize(2).noneMatch(PointerTest::hasRedPixel);
      // A click outside the menu would only dismiss it, so the product closes the menu first.
      formClient.assertConfirmed("click", "element: {name: 'Count'}");
      assertThat(form.readEvents()).extracting(FormEvent::name).containsExactly("Count");

      WindowClient client = createClient(app, "Choose");
      String path = desktop.getHome().getPath() + "/chosen.txt";
      client.callMethod("click", "element: {name: 'Choose'}");
      client.awaitElement("{role: 'text field', name: 'Name'}");
      user.assertFocusAndPointerUnchanged();
      assertThat(client.captureScreenshots()).hasSize(2).noneMatch(PointerTest::hasRedPixel);
      client.assertConfirmed(
          "set_value",
          "element: {role: 'text field', name: 'Name'}, value: " + WindowClient.quoteString(path));
      client.callMethod("click", "element: {role: 'button', name: 'Save'}");
      app.awaitEvent("chosen", "", path);
    }
  }

  @Test
  void expandsAndCollapsesRow() {
    try (FixtureWindow app = new FixtureWindow(desktop, "tree_view")) {
      WindowClient client = createClient(app, "Fruit");
      client.assertConfirmed(
          "perform_secondary_action", "element: {name: 'Fruit'}, action: 'Expand'");
      client.assertConfirmed(
          "perform_secondary_action", "element: {name: 'Fruit'}, action: 'Collapse'");

      assertThat(app.readEventValues("expansion", "")).containsExactly("expanded", "collapsed");
      assertThat(
              client.assertRefused(
                  "perform_secondary_action",
                  "element: {name: 'Fruit'}, action: 'Peel'",
                  "invalid_argument",
                  "no"))
          .contains("Expand");
    }
  }

  @Test
  void movesRaisesAndClosesWindow() {
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      WindowClient client = createClient(app, "Body");
      String windowId = Long.toString(app.windowId);

      client.assertConfirmed("set_window_frame", "x: 100, y: 120, width: 640, height: 480");
      assertThat(desktop.runCommand("xwininfo", "-id", windowId))
          .containsIgnoringWhitespaces(
              "Absolute upper-left X: 100",
              "Absolute upper-left Y: 120",
              "Width: 640",
              "Height: 480");
      user.assertFocusAndPointerUnchanged();

      try (ServerProcess backgroundOnlyServer = desktop.startMcpServer("--allow-app", "*")) {
        JsonNode verdict =
            new WindowClient(backgroundOnlyServer, app.getWindowExpression())
                .callMethod("activate_window", "");
        assertThat(verdict.path("note").asText()).contains("not raised");
        user.assertFocusAndPointerUnchanged();
      }
      client.assertConfirmed("activate_window", "");
      assertThat(desktop.runCommand("xdotool", "getactivewindow")).isEqualTo(windowId);

      client.assertConfirmed("close_window", "");
      WindowFinder.awaitCondition().until(() -> !app.process.isAlive());
    }
  }

  private static boolean hasRedPixel(BufferedImage image) {
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .anyMatch(pixel -> pixel == RED);
  }
}
