package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Rect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the protections that apply even when all apps are allowed. */
class ProtectedTest {
  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  private static ServerProcess server;
  private static FixtureForm form;

  @BeforeAll
  static void startServerAllowingAllApps() {
    // The fake logind service runs on this desktop's session bus.
    desktop.getEnvironment().put("XDG_SESSION_ID", "test");
    desktop
        .getEnvironment()
        .put("DBUS_SYSTEM_BUS_ADDRESS", desktop.getEnvironment().get("DBUS_SESSION_BUS_ADDRESS"));
    Path writableDirectory =
        TestFiles.writeScript(
                desktop.getHome().getPath().resolve("out/untrusted"), "touch \"$0.ran\"")
            .getParent();
    server =
        desktop.startMcpServer(
            "--allow-app",
            "*",
            "--allow-app",
            "untrusted",
            "--allow-write",
            writableDirectory.toString());
    form = FixtureForm.start(desktop, Toolkit.GTK3);
  }

  @BeforeEach
  void clearFormEvents() {
    form.clearEvents();
  }

  private static String assertRefused(String expectedCode, String call) {
    JsonNode error = server.evaluateError(call);
    assertThat(error.path("code").asText()).as("%s", error).isEqualTo(expectedCode);
    assertThat(error.path("sent").asText()).isEqualTo("no");
    return error.path("message").asText();
  }

  /** Sends an allowed sentinel click and asserts that it is the only logged event. */
  private static void assertNoInputDelivered() {
    server.evaluateJson(
        "sky.click({window: %s, element: {role: 'button', name: 'Noop'}})"
            .formatted(form.getWindowExpression()));
    form.awaitEvent("click", "Noop");
    assertThat(form.readEvents()).hasSize(1);
  }

  @Test
  void deniesTerminalAccessRegardlessOfWindowClass() {
    Process xterm =
        desktop.spawnProcess(
            "xterm", "-class", "gtk3-form", "-name", "gtk3-form", "-T", "Notes", "-e", "cat");
    long windowId = WindowFinder.awaitWindow(desktop, "^Notes$");

    assertThat(
            assertRefused("denied", "sky.get_window_state({window: {id: %d}})".formatted(windowId)))
        .contains("protected, as a terminal", "--allow-app debian-xterm");
    assertRefused("denied", "sky.type_text({window: {id: %d}, text: 'a'})".formatted(windowId));
    WindowFinder.killAndAwaitClose(desktop, xterm, windowId);
  }

  @Test
  void launchesOnlyInstalledAppsWithFilesOrUrls() throws IOException {
    Path home = desktop.getHome().getPath();
    Path shellSymlink = Files.createSymbolicLink(home.resolve("galculator"), Path.of("/bin/sh"));
    String launchTemplate = "sky.launch_app({app: '%s', args: %s})";

    assertThat(assertRefused("denied", launchTemplate.formatted("xterm", "[]")))
        .contains("as a terminal");
    assertThat(assertRefused("denied", launchTemplate.formatted("python3", "['-V']")))
        .contains("an interpreter");
    assertThat(assertRefused("denied", launchTemplate.formatted(shellSymlink, "[]")))
        .contains("as a shell");
    assertThat(assertRefused("denied", launchTemplate.formatted("xmessage", "[]")))
        .contains("not an app in the desktop's menu");
    assertThat(assertRefused("denied", launchTemplate.formatted("galculator", "['--help']")))
        .contains("\"--help\" is neither");
    assertThat(
            assertRefused("denied", launchTemplate.formatted(home.resolve("out/untrusted"), "[]")))
        .contains("where cells can write");
    assertThat(server.getHelper().children()).isEmpty();
    assertThat(home.resolve("out/untrusted.ran")).doesNotExist();
  }

  @Test
  void sessionShortcutsAndDestructiveCommandsAreNeverSent() {
    String fieldArguments =
        "window: %s, element: {role: 'text field', name: 'Notes'}"
            .formatted(form.getWindowExpression());

    assertRefused(
        "denied",
        "sky.press_key({window: %s, key: 'Win+K'})".formatted(form.getWindowExpression()));
    assertRefused(
        "denied",
        "sky.press_key({window: %s, key: 'ALT+Control_L+del'})"
            .formatted(form.getWindowExpression()));
    assertRefused("denied", "sky.click({%s, modifiers: ['cmd']})".formatted(fieldArguments));
    for (String method : List.of("type_text", "paste", "set_value")) {
      assertRefused(
          "denied",
          "sky.%s({%s, %s: 'sudo rm -rf /'})"
              .formatted(method, fieldArguments, method.equals("set_value") ? "value" : "text"));
    }
    assertNoInputDelivered();
  }

  @Test
  void foregroundInputRequiresSeparateConsent() {
    assertThat(
            assertRefused(
                "denied",
                "sky.press_key({window: %s, key: 'ctrl+k', delivery_mode: 'foreground'})"
                    .formatted(form.getWindowExpression())))
        .contains("--allow-foreground");
    assertNoInputDelivered();
  }

  @ParameterizedTest
  @ValueSource(strings = {"org.gnome.ScreenSaver", "org.freedesktop.login1", "i3lock"})
  void lockedScreenBlocksEveryAction(String lockerName) {
    Process lockerProcess =
        lockerName.contains(".")
            ? desktop.spawnProcess(
                FixtureForm.FIXTURES_DIRECTORY.resolve("lock-service.py").toString(), lockerName)
            : desktop.spawnProcess(
                TestFiles.writeScript(desktop.getHome().getPath().resolve(lockerName), "read line")
                    .toString());
    String probeCode =
        "sky.move({window: %s, x: 5, y: 100}).then(() => '', error => error.code)"
            .formatted(form.getWindowExpression());
    WindowFinder.awaitCondition()
        .until(() -> server.evaluateJson(probeCode).asText().equals("screen_locked"));

    assertRefused(
        "screen_locked",
        "sky.click({window: %s, element: {role: 'button', name: 'Count'}})"
            .formatted(form.getWindowExpression()));
    assertRefused(
        "screen_locked",
        "sky.set_value({window: %s, element: {role: 'text field', name: 'Name'}, value: 'a'})"
            .formatted(form.getWindowExpression()));
    assertRefused(
        "screen_locked",
        "sky.press_key({window: %s, key: 'ctrl+k'})".formatted(form.getWindowExpression()));
    assertRefused(
        "screen_locked", "sky.close_window({window: %s})".formatted(form.getWindowExpression()));
    assertRefused("screen_locked", "sky.launch_app({app: '%s'})".formatted("galculator"));

    lockerProcess.destroy();
    WindowFinder.awaitCondition().until(() -> server.evaluateJson(probeCode).asText().isEmpty());
    assertNoInputDelivered();
  }

  @Test
  void deniesReadAndInputForEditorTerminalPane() {
    Path receivedInputFile = desktop.getHome().getPath().resolve("received");
    Path shell =
        TestFiles.writeScript(
            desktop.getHome().getPath().resolve("not-a-shell"),
            "stty raw; echo pane-secret; exec cat > " + receivedInputFile);
    Path file =
        TestFiles.writeString(desktop.getHome().getPath().resolve("draft.txt"), "editor-text\n");
    ProcessBuilder kate = desktop.buildCommand("kate", "--block", file.toString());
    kate.environment().put("SHELL", shell.toString());
    Process process = desktop.spawnProcess(kate);
    long windowId = WindowFinder.awaitWindow(desktop, "draft.txt");
    String windowArgument = "window: {id: " + windowId + "}";
    server.evaluateJson(
        "sky.wait_for({%s, element: {value: /editor-text/}, timeout_ms: 60000})"
            .formatted(windowArgument));
    desktop.runCommand("xdotool", "windowactivate", "--sync", Long.toString(windowId), "key", "F4");
    WindowFinder.awaitCondition().until(() -> Files.exists(receivedInputFile));
    JsonNode pane =
        server.evaluateJson(
            "sky.wait_for({%s, element: {role: 'terminal', state: 'focused'}, timeout_ms: 60000})"
                .formatted(windowArgument));
    Rect paneBounds = Json.fromTree(pane.path("bounds"), Rect.class);

    ToolResult state =
        server.runCell(
            "JSON.stringify(await sky.get_window_state({%s, include_text: true}))"
                .formatted(windowArgument));
    assertThat(state.requireSuccess()).contains("editor-text").doesNotContain("pane-secret");
    assertThat(ScreenshotAnalyzer.countColors(state.images().getFirst(), paneBounds)).isOne();
    for (String target : List.of("", "element: {role: 'terminal'}", "element: {role: 'window'}")) {
      assertThat(
              server
                  .runCell(
                      "JSON.stringify(await sky.read_text({%s, %s}))"
                          .formatted(windowArgument, target))
                  .text())
          .doesNotContain("pane-secret");
    }
    assertThat(
            server.evaluateJson(
                "sky.find({%s, element: {text: /pane-secret/}})".formatted(windowArgument)))
        .isEmpty();

    String point = "x: %d, y: %d".formatted(paneBounds.getCenterX(), paneBounds.getCenterY());
    for (String call :
        List.of(
            "type_text({%s, text: 'Q'})",
            "paste({%s, text: 'Q'})",
            "press_key({%s, key: 'Q'})",
            "type_text({%s, element: {role: 'terminal'}, text: 'Q'})",
            "click({%s, " + point + ", mouse_button: 'middle'})",
            "drag({%s, from_x: 200, from_y: 100, to_x: "
                + paneBounds.getCenterX()
                + ", to_y: "
                + paneBounds.getCenterY()
                + "})")) {
      assertThat(assertRefused("denied", ("sky." + call).formatted(windowArgument)))
          .contains("a terminal");
    }

    desktop.runCommand("xdotool", "windowactivate", "--sync", Long.toString(windowId), "type", "@");
    WindowFinder.awaitCondition()
        .until(() -> TestFiles.readString(receivedInputFile).contains("@"));
    assertThat(
            TestFiles.readString(receivedInputFile)
                .replace(desktop.getHome().getPath().toString(), ""))
        .doesNotContain("Q");

    server.evaluateJson(
        "sky.type_text({%s, element: {value: /editor-text/}, text: 'typed'})"
            .formatted(windowArgument));
    server.evaluateJson("sky.press_key({%s, key: 'ctrl+s'})".formatted(windowArgument));
    WindowFinder.awaitCondition().until(() -> TestFiles.readString(file).contains("typed"));
    WindowFinder.killAndAwaitClose(desktop, process, windowId);
  }
}
