package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.GnomeSession;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests headless GNOME Shell through its real portals. Run with {@code scripts/test gnome}; {@code
 * -Dscale=2} doubles the monitor resolution.
 */
class GnomeCheck extends WaylandTestBase {
  private final GnomeSession gnome = (GnomeSession) desktop.getWaylandSession().orElseThrow();

  GnomeCheck() {
    super(TestDesktop.startGnome(Integer.getInteger("scale", 1)));
  }

  /**
   * Grants portal access as the user and asserts that a script cannot. No later test accepts a
   * dialog, so each verifies that one grant is sufficient.
   */
  @BeforeAll
  void grantRemoteControlAsUser() {
    try (FixtureWindow smallWindow = new FixtureWindow(desktop, "small")) {
      WindowClient client = createClient(smallWindow.getWindowExpression(), "B4");
      awaitFocus(smallWindow.windowId);
      var cell = server.startCell("await " + client.buildCall("get_window_state", ""));
      try (ServerProcess secondServer = desktop.startMcpServer("--allow-app", "*")) {
        JsonNode dialog =
            WindowFinder.awaitCondition()
                .until(
                    () ->
                        secondServer.evaluateJson(
                            "sky.list_windows().then(windows => windows.find(({app}) => /portal/.test(app)))"),
                    JsonNode::isObject);
        assertThat(
                new WindowClient(secondServer, dialog.toString())
                    .assertRefused("click", "element: {name: 'Share'}", "denied", "no"))
            .contains("protected, as a prompt of the desktop portal");
      }
      gnome.answerPortalDialog(true);
      assertThat(ProcessControl.awaitResult(cell).images()).hasSize(1);
    }
  }

  @AfterAll
  void closeDesktop() {
    desktop.close();
  }

  /** Runs the action matrix on one form. */
  abstract class FormTests implements ActionMatrix {
    @AutoClose private final MatrixFixture fixture;

    FormTests(Toolkit toolkit) {
      fixture = createMatrixFixture(FixtureForm.start(desktop, toolkit));
      awaitFocus(fixture.getForm().getWindowId());
    }

    @Override
    public MatrixFixture getFixture() {
      return fixture;
    }

    @Test
    void reportsAppTreeAndScreenshot() {
      WindowClient client = createClient(fixture.getForm().getWindowExpression(), "Count");
      JsonNode state = client.callMethod("get_window_state", "include_text: true");
      assertThat(state.at("/window/app").asText()).isEqualTo(fixture.getForm().getAppId());
      assertThat(state.at("/accessibility/tree").asText())
          .contains("text field (readonly) Serial Value: SN-1234");
      assertThat(getDistinctColors(client.captureScreenshots().getFirst())).hasSizeGreaterThan(20);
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
  class Qt5 extends FormTests {
    Qt5() {
      super(Toolkit.QT5);
    }
  }

  @Nested
  class Qt6 extends FormTests {
    Qt6() {
      super(Toolkit.QT6);
    }
  }

  @Test
  void textOutsideLayoutIsDeliveredOrRejectedAtomically() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowClient client = createClient(form.getWindowExpression() + FOREGROUND_OPTION, "Count");
      assertThat(client.callMethod("type_text", NAME_TARGET + "text: 'Aa~'").path("route").asText())
          .isEqualTo("foreground");
      assertThat(client.callMethod("type_text", "text: 'é中'").path("route").asText())
          .isEqualTo("accessibility");
      assertThat(client.assertRefused("type_text", "text: 'abc é\\n'", "unsupported", "no"))
          .contains("outside the keyboard layout");
      client.assertRefused("press_key", "key: 'eacute'", "unsupported", "no");

      client.callMethod("press_key", "key: 'Return'");
      form.awaitEvent("activate", "Name", "Aa~é中");
    }
  }

  @Test
  void raisesWindowByTitleBar() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowClient client = createClient(form.getWindowExpression() + FOREGROUND_OPTION, "Count");
      awaitFocus(form.getWindowId());
      try (FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
        awaitFocus(editor.windowId);
        client.callMethod("press_key", "key: 'ctrl+k'");
        form.awaitEvent("shortcut", "ctrl+k");
      }
    }
  }

  /** GTK 4.8 never reports a dialog as focused. */
  @Test
  void keysForGtk4DialogAreNotSentToShellMenu() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK4)) {
      WindowClient client = createClient(form.getWindowExpression() + FOREGROUND_OPTION, "Count");
      awaitFocus(form.getWindowId());
      client.callMethod("click", "element: {name: 'Open Dialog'}");
      client.assertConfirmed(
          "type_text", "element: {role: 'text field', name: 'Reason'}, text: 'a'");

      gnome.openSystemMenu();

      // The click that raises the dialog closes the menu.
      client.assertConfirmed("type_text", "text: 'b'");
      client.callMethod("click", "element: {role: 'button', name: 'OK'}");
      form.awaitEvent("dialog", "OK", "ab");
    }
  }

  @Test
  void errorsNameUnsupportedShellFeatures() {
    try (FixtureWindow canvas = new FixtureWindow(desktop, "canvas")) {
      WindowClient client =
          createClient(canvas.getWindowExpression() + FOREGROUND_OPTION, "Canvas");
      awaitFocus(canvas.windowId);

      assertThat(client.assertRefused("close_window", "", "unsupported", "no"))
          .contains("no window control");
      assertThat(client.assertRefused("set_window_frame", "x: 9", "unsupported", "no"))
          .contains("no window control");
      gnome.setOverviewActive(true);
      try {
        assertThat(client.assertRefused("get_window_state", "", "unsupported", "no"))
            .contains("screen position is unknown", "overview");
      } finally {
        gnome.setOverviewActive(false);
      }
    }
  }

  @Test
  void declinedPortalDialogReturnsDeniedWithoutImmediateReprompt() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
        ServerProcess declinedServer =
            desktop.startMcpServer("--allow-app", "*", "--allow-foreground")) {
      WindowClient client = new WindowClient(declinedServer, form.getWindowExpression());
      client.awaitElement("{name: 'Count'}");
      var cell =
          declinedServer.startCell(
              "await " + client.buildCall("press_key", "key: 'ctrl+k'" + FOREGROUND_OPTION));

      gnome.answerPortalDialog(false);

      assertThat(ProcessControl.awaitResult(cell).text())
          .contains("[denied]", "did not allow remote control");
      client.assertRefused("click", "x: 9, y: 9" + FOREGROUND_OPTION, "denied", "no");
      client.assertConfirmed("click", "element: {name: 'Count'}");
      assertThat(form.readEvents()).hasSize(1);
    }
  }

  @Test
  void doctorReportsCapabilitiesWithoutPortalDialog() {
    assertThat(desktop.getHome().runCli("doctor").requireSuccess())
        .containsPattern("ok +window places +from GNOME Shell")
        .containsPattern("ok +capture +PipeWire, through the RemoteDesktop portal")
        .containsPattern("ok +input +foreground input through the RemoteDesktop portal")
        .containsPattern("warn +clipboard");
  }

  /** GNOME 43's portal returns no restore token, so a fake portal simulates a later version. */
  @Test
  void persistsRestoreTokenAcrossRuns() {
    try (TestDesktop swayDesktop = TestDesktop.startSway();
        FixtureWindow canvas = new FixtureWindow(swayDesktop, "canvas");
        MinimalCompositor compositor = new MinimalCompositor(swayDesktop)) {
      Path logFile =
          TestFiles.writeString(swayDesktop.getHome().getPath().resolve("portal.log"), "");
      swayDesktop.spawnProcess(
          FixtureForm.FIXTURES_DIRECTORY.resolve("wayland/persistent-portal.py").toString(),
          logFile.toString());
      WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("ready"));

      for (int runIndex = 0; runIndex < 2; runIndex++) {
        try (ServerProcess runServer = compositor.startMcpServer()) {
          runServer.runCellForText(
              "await sky.activate_window({window: await sky.wait_for({title: 'canvas'})})");
        }
      }

      assertThat(TestFiles.readString(logFile).lines())
          .containsExactly("ready", "2 None", "2 token-1");
      Path tokenFile =
          swayDesktop.getHome().getPath().resolve(".local/state/sky-repl/portal-token");
      assertThat(tokenFile).hasContent("token-2");
      assertThat(swayDesktop.runCommand("stat", "-c", "%a", tokenFile.toString())).isEqualTo("600");
      assertThat(canvas.readEventValues("button-press", "")).isEmpty();
    }
  }

  /**
   * GNOME gives a client no clipboard access and no window activation, so those cases are refused.
   */
  @Nested
  class InputContractTests extends GtkInputContract {
    InputContractTests() {
      super(desktop, server);
    }

    @Override
    protected List<String> getDeliveryModes() {
      return List.of("foreground");
    }

    /** On GNOME 43 a new helper needs a new portal grant from the user. */
    @Override
    protected List<AbortCause> getAbortCauses() {
      return List.of(AbortCause.INTERRUPT);
    }

    /** The focus cannot be restored, so the user works in the fixture itself. */
    @Override
    protected void activateUserWindow() {
      awaitFocus(pad.windowId);
    }

    @Override
    protected void assertUserWindowFocused() {
      awaitFocus(pad.windowId);
    }

    @Override
    protected void copyText(String text) {
      throw new UnsupportedOperationException("GNOME has no data control");
    }

    @Override
    protected String readClipboardText() {
      throw new UnsupportedOperationException("GNOME has no data control");
    }

    @Override
    @ParameterizedTest
    @MethodSource("getDeliveryModes")
    protected void pasteDeliversTextAndRestoresClipboard(String deliveryMode) {
      assertPasteRefused();
    }

    @Override
    @Test
    protected void delayedPasteHandlerDoesNotReceiveUserClipboard() {
      assertPasteRefused();
    }

    @Override
    @ParameterizedTest
    @ValueSource(strings = "foreground")
    protected void restoresFocusAfterActionOpensDialog(String deliveryMode) {
      try (FixtureWindow userWindow = new FixtureWindow(desktop, "user_window")) {
        awaitFocus(userWindow.windowId);

        assertThat(
                getClient()
                    .assertRefused(
                        "click", "element: {name: 'Ask'}" + FOREGROUND_OPTION, "unsupported", "no"))
            .contains("no window activation", "title bar is covered");
        assertThat(getFocusedWindowId()).isEqualTo(userWindow.windowId);
        assertThat(pad.readEventValues("click", "Ask")).isEmpty();
      }
    }

    private void assertPasteRefused() {
      assertThat(
              getClient()
                  .assertRefused("paste", "text: 'a'" + FOREGROUND_OPTION, "unsupported", "no"))
          .contains("no data control");
      assertThat(readPadLog()).noneMatch(line -> line.startsWith("pasted"));
    }
  }
}
