package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.SwaySession;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.observe.FormLayoutTestBase;
import dev.skyrepl.acceptance.observe.FormObservationTestBase;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/**
 * Tests native and Xwayland clients on headless sway. {@link GnomeCheck} covers Qt 5: on Wayland,
 * Debian 13's build usually starts its accessibility bridge before it has connected to the bus.
 */
class SwayTest extends WaylandTestBase {
  private static final int KEY_A = 30;

  private final SwaySession sway = desktop.getSwaySession().orElseThrow();

  SwayTest() {
    super(TestDesktop.startSway());
  }

  @AfterAll
  void closeDesktop() {
    desktop.close();
  }

  /** Runs the observation tests and then the action matrix on one form. */
  abstract class FormTests extends FormObservationTestBase implements ActionMatrix {
    private final MatrixFixture fixture = createMatrixFixture(form);

    FormTests(Toolkit toolkit) {
      super(SwayTest.this.desktop, server, FixtureForm.start(SwayTest.this.desktop, toolkit));
    }

    @Override
    public MatrixFixture getFixture() {
      return fixture;
    }

    @Test
    void formIsNativeWaylandClient() {
      assertThat(sway.findView(form.getWindowId()).path("shell").asText()).isEqualTo("xdg_shell");
    }
  }

  /** Runs the layout tests and then the action matrix on one form, at output scale 2. */
  abstract class ScaledFormTests extends FormLayoutTestBase implements ActionMatrix {
    private final MatrixFixture fixture = createMatrixFixture(form);

    ScaledFormTests(Toolkit toolkit) {
      super(SwayTest.this.desktop, server, startFormAtScale(toolkit, 2));
    }

    @Override
    public MatrixFixture getFixture() {
      return fixture;
    }

    @AfterAll
    void resetScale() {
      sway.setScale(1);
    }
  }

  @Nested
  class Gtk3 extends FormTests {
    Gtk3() {
      super(Toolkit.GTK3);
    }
  }

  @Nested
  class Gtk4 extends FormTests {
    Gtk4() {
      super(Toolkit.GTK4);
    }
  }

  @Nested
  class Qt6 extends FormTests {
    Qt6() {
      super(Toolkit.QT6);
    }
  }

  @Nested
  class Gtk3Scale2 extends ScaledFormTests {
    Gtk3Scale2() {
      super(Toolkit.GTK3);
    }
  }

  @Nested
  class Gtk4Scale2 extends ScaledFormTests {
    Gtk4Scale2() {
      super(Toolkit.GTK4);
    }
  }

  @Nested
  class Qt6Scale2 extends ScaledFormTests {
    Qt6Scale2() {
      super(Toolkit.QT6);
    }
  }

  private FixtureForm startFormAtScale(Toolkit toolkit, int scale) {
    sway.setScale(scale);
    return FixtureForm.start(desktop, toolkit);
  }

  @Override
  void occludeOtherWindows(FixtureWindow userWindow) {
    sway.runCommand(userWindow.windowId, "resize set 1200 900, move position center");
    WindowFinder.awaitCondition()
        .until(() -> sway.findView(userWindow.windowId).at("/rect/width").asInt() == 1200);
  }

  @Test
  void pasteRestoresCustomClipboardType() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT6)) {
      WindowClient client = createClient(form.getWindowExpression(), "Count");
      desktop.spawnProcess(
          "wl-copy", "--foreground", "--type", "text/x-custom", "user clipboard text");
      WindowFinder.awaitCondition()
          .ignoreExceptions()
          .untilAsserted(
              () -> assertThat(readCustomClipboardType()).isEqualTo("user clipboard text"));

      client.assertConfirmed("paste", NAME_TARGET + "text: 'pasted 😀'" + FOREGROUND_OPTION);
      form.awaitEvent("change", "Name", "pasted 😀");
      assertThat(readCustomClipboardType()).isEqualTo("user clipboard text");
    }
  }

  @Test
  void onlyTargetReceivesPastedTextAndClipboardPersistsAfterExit() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT6)) {
      copyText("the user's text");
      List<String> clipboardSamples = new ArrayList<>();

      try (ServerProcess exitingServer =
          desktop.startMcpServer("--allow-app", "*", "--allow-foreground")) {
        WindowClient client = new WindowClient(exitingServer, form.getWindowExpression());
        client.awaitElement("{name: 'Count'}");
        CompletableFuture<ToolResult> pasteFuture =
            exitingServer.startCell(
                "for (let i = 0; i < 20; i++) await "
                    + client.buildCall("paste", NAME_TARGET + "text: 'x'" + FOREGROUND_OPTION));
        do {
          clipboardSamples.add(readClipboardText());
        } while (!pasteFuture.isDone());
        pasteFuture.join().requireSuccess();
      }

      form.awaitEvent("change", "Name", "x".repeat(20));
      // A read fails if the selection is replaced between the data offer and the receive request.
      assertThat(clipboardSamples)
          .filteredOn(text -> !text.isEmpty())
          .containsOnly("the user's text");
      WindowFinder.awaitCondition().until(() -> readClipboardText().equals("the user's text"));
    }
  }

  @Test
  void concurrentServersTypeIntoSeparateFields() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT6);
        ServerProcess secondServer =
            desktop.startMcpServer("--allow-app", "*", "--allow-foreground")) {
      WindowClient client = createClient(form.getWindowExpression(), "Count");
      new WindowClient(secondServer, form.getWindowExpression()).awaitElement("{name: 'Count'}");
      String loopPrefix = "for (let i = 0; i < 3; i++) await ";
      String notesArguments = "element: {name: 'Notes'}, text: 'b'.repeat(200)";

      CompletableFuture<ToolResult> firstFuture =
          server.startCell(
              loopPrefix
                  + client.buildCall(
                      "type_text", NAME_TARGET + "text: 'a'.repeat(200)" + FOREGROUND_OPTION));
      secondServer.runCellForText(
          loopPrefix + client.buildCall("type_text", notesArguments + FOREGROUND_OPTION));
      firstFuture.join().requireSuccess();

      form.awaitEvent("change", "Name", "a".repeat(600));
      form.awaitEvent("change", "Notes", "b".repeat(600));
    }
  }

  @Test
  void typingStopsWhenUserChangesFocus() {
    try (FixtureWindow userWindow = new FixtureWindow(desktop, "user_window");
        FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
      WindowClient client = createClient(editor.getWindowExpression() + FOREGROUND_OPTION, "Body");
      var cell =
          server.startCell(
              "await "
                  + client.buildCall(
                      "type_text", "element: {name: 'Body'}, text: 'x'.repeat(10000)"));
      WindowFinder.awaitCondition()
          .until(() -> !editor.readEventValues("change", "Body").isEmpty());

      // While suspended, the app delays the next text chunk until the focus has changed.
      editor.sendSignal("STOP");
      sway.runCommand(userWindow.windowId, "focus");
      editor.sendSignal("CONT");

      assertThat(ProcessControl.awaitResult(cell).text())
          .contains("lost the keyboard focus", "of 10000 characters were sent");
      sway.sendUserInput("keys " + KEY_A);
      userWindow.awaitEvent("typed", "", "a");
      assertThat(userWindow.readEventValues("typed", "")).containsExactly("a");
    }
  }

  /** Sway still reports the window as focused while the launcher is open. */
  @Test
  void keysAreNotSentToX11Launcher() {
    try (FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
      WindowClient client = createClient(editor.getWindowExpression() + FOREGROUND_OPTION, "Body");
      client.assertConfirmed("type_text", "element: {name: 'Body'}, text: 'a'");
      Process launcher = desktop.spawnProcess("sh", "-c", "exec dmenu </dev/null");
      try {
        desktop.runCommand("xdotool", "search", "--sync", "--onlyvisible", "--class", "dmenu");

        assertThat(client.assertRefused("type_text", "text: 'b'", "not_responding", "no"))
            .contains("launcher");
      } finally {
        launcher.destroyForcibly().onExit().join();
      }
    }
  }

  @Test
  void xwaylandWindowIsListedOnceAndAcceptsBackgroundKeys() {
    try (FixtureForm form =
            FixtureForm.of(desktop, Toolkit.GTK3)
                .withEnvironmentVariable("GDK_BACKEND", "x11")
                .start();
        FixtureWindow userWindow = new FixtureWindow(desktop, "user_window")) {
      WindowClient client = createClient(form.getWindowExpression(), "Count");
      occludeOtherWindows(userWindow);
      assertThat(sway.findView(form.getWindowId()).path("shell").asText()).isEqualTo("xwayland");
      assertThat(server.evaluateJson("sky.list_windows()").findValuesAsText("title"))
          .containsExactly("user_window", form.getTitle());

      JsonNode verdict = client.callMethod("type_text", NAME_TARGET + "text: 'Zoë'");
      client.assertConfirmed("click", "element: {name: 'Count'}");

      assertThat(verdict.path("route").asText()).isEqualTo("window_events");
      form.awaitEvent("change", "Name", "Zoë");
      assertThat(form.readEventValues("click", "Count")).containsExactly("1");
      assertThat(getDistinctColors(client.captureScreenshots().getFirst()))
          .hasSizeGreaterThan(20)
          .doesNotContain(RED);
      assertThat(hasFocus(userWindow.windowId)).isTrue();

      client.callMethod("press_key", "key: 'ctrl+k'" + FOREGROUND_OPTION);
      form.awaitEvent("shortcut", "ctrl+k");
      assertThat(userWindow.readEventValues("typed", "")).isEmpty();
      assertThat(hasFocus(userWindow.windowId)).isTrue();
    }
  }

  @Test
  void capturesTiledWindowOnRotatedOutputThenMovesAndClosesWindow() {
    try (FixtureWindow smallWindow = new FixtureWindow(desktop, "small")) {
      WindowClient client = createClient(smallWindow.getWindowExpression(), "B4");
      sway.runCommand(smallWindow.windowId, "floating disable");
      for (String transform : List.of("90", "flipped-270", "normal")) {
        sway.runCommand("output * transform " + transform);
        WindowFinder.awaitCondition()
            .ignoreExceptions()
            .untilAsserted(() -> assertButtonCenterIsGreen(client));
      }

      sway.runCommand(smallWindow.windowId, "move to workspace 2");
      assertThat(client.assertRefused("get_window_state", "", "unsupported", "no"))
          .contains("another workspace");
      client.assertConfirmed("activate_window", "");
      client.assertConfirmed("set_window_frame", "x: 100, y: 120, width: 400, height: 300");
      WindowFinder.awaitCondition()
          .until(() -> client.captureScreenshots().getFirst().getWidth() == 400);
      client.assertConfirmed("close_window", "");
      assertThat(sway.getWindowTitles()).doesNotContainKey(smallWindow.windowId);
    } finally {
      sway.runCommand("output * transform normal");
    }
  }

  /** The server connects to a compositor with no protocol extensions, with SWAYSOCK unset. */
  @Test
  void minimalCompositorSupportsElementActionsAndReportsMissingFeatures() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT6);
        MinimalCompositor compositor = new MinimalCompositor(desktop)) {
      try (ServerProcess minimalServer = compositor.startMcpServer()) {
        JsonNode listedWindow = minimalServer.evaluateJson("sky.wait_for({title: 'Qt6 Form'})");
        assertThat(listedWindow.path("app").asText()).isEqualTo(form.getAppId());
        WindowClient client =
            new WindowClient(minimalServer, "{id: " + listedWindow.path("id") + "}");
        client.assertConfirmed("set_value", NAME_TARGET + "value: 'anywhere'");
        form.awaitEvent("change", "Name", "anywhere");

        assertThat(client.assertRefused("get_window_state", "", "unsupported", "no"))
            .contains("no window geometry");
        assertThat(client.assertRefused("close_window", "", "unsupported", "no"))
            .contains("no window control");
        assertThat(
                client.assertRefused(
                    "press_key", "key: 'a'" + FOREGROUND_OPTION, "unsupported", "no"))
            .contains("zwp_virtual_keyboard_manager_v1", "RemoteDesktop portal");
      }
      assertThat(compositor.runDoctor())
          .containsPattern("warn +window places +The compositor reports no window geometry")
          .containsPattern("warn +capture +The compositor lacks zwlr_screencopy_manager_v1")
          .containsPattern("warn +clipboard +The compositor lacks zwlr_data_control_manager_v1");
    }
  }

  @Test
  void doctorProbesEveryCapability() {
    assertThat(desktop.getHome().runCli("doctor").requireSuccess())
        .containsPattern("ok +window places +from sway")
        .containsPattern("ok +capture +wlr-screencopy read a pixel from 1 of 1")
        .containsPattern("ok +input +a virtual keyboard")
        .endsWith("sky-repl is ready.\n");
  }

  @Nested
  class InputContractTests extends GtkInputContract {
    @AutoClose private final FixtureWindow userWindow = new FixtureWindow(desktop, "user_window");

    InputContractTests() {
      super(desktop, server);
    }

    @Override
    protected List<String> getDeliveryModes() {
      return List.of("foreground");
    }

    @Override
    protected void activateUserWindow() {
      sway.runCommand(userWindow.windowId, "focus");
    }

    @Override
    protected void assertUserWindowFocused() {
      WindowFinder.awaitCondition().until(() -> hasFocus(userWindow.windowId));
      int keyCount = userWindow.readEventValues("typed", "").size();
      sway.sendUserInput("keys " + KEY_A);
      WindowFinder.awaitCondition()
          .untilAsserted(
              () ->
                  assertThat(userWindow.readEventValues("typed", ""))
                      .hasSize(keyCount + 1)
                      .endsWith("a"));
    }

    @Override
    protected void copyText(String text) {
      SwayTest.this.copyText(text);
    }

    @Override
    protected String readClipboardText() {
      return SwayTest.this.readClipboardText();
    }
  }

  private static void assertButtonCenterIsGreen(WindowClient client) {
    JsonNode bounds = client.awaitElement("{name: 'B4'}").path("bounds");
    BufferedImage screenshot = client.captureScreenshots().getFirst();
    int x = bounds.path("x").asInt() + bounds.path("width").asInt() / 2;
    int y = bounds.path("y").asInt() + bounds.path("height").asInt() / 2;
    assertThat(screenshot.getRGB(x, y) & 0xffffff).isEqualTo(GREEN);
  }

  private boolean hasFocus(long windowId) {
    return sway.findView(windowId).path("focused").asBoolean();
  }

  private void copyText(String text) {
    desktop.spawnProcess("wl-copy", "--foreground", text);
    WindowFinder.awaitCondition().until(() -> readClipboardText().equals(text));
  }

  private String readClipboardText() {
    return ProcessResult.of(desktop.buildCommand("wl-paste", "--no-newline"), "").stdout();
  }

  private String readCustomClipboardType() {
    return desktop.runCommand("wl-paste", "--type", "text/x-custom");
  }
}
