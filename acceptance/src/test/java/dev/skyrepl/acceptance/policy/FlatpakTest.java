package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Rect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Tests real {@code flatpak} apps that share one executable, window class, title and size. */
class FlatpakTest {
  private static final String EDITOR = "test.sky.Editor";
  private static final String VIEWER = "test.sky.Viewer";
  private static final String CONSOLE = "test.sky.Console";
  private static final String PASSWORD_MANAGER = "com.bitwarden.desktop";

  @AutoClose static final TestDesktop desktop = TestDesktop.start();
  private static final Map<String, String> initialEnvironment =
      Map.copyOf(desktop.getEnvironment());

  @BeforeAll
  static void installAndStartApps() {
    String installer = FixtureForm.FIXTURES_DIRECTORY.resolve("install-flatpak.sh").toString();
    for (List<String> app :
        List.of(
            List.of(EDITOR, "Utility", "--terminal"),
            List.of(VIEWER, "Utility", ""),
            List.of(CONSOLE, "TerminalEmulator", ""),
            List.of(PASSWORD_MANAGER, "Utility", "--not-dumpable"))) {
      desktop.runCommand(installer, app.get(0), app.get(1), app.get(2));
      desktop.spawnProcess("flatpak", "run", "--no-documents-portal", app.get(0), app.get(2));
    }
    WindowFinder.awaitCondition()
        .until(() -> WindowFinder.findByTitle(desktop, "^Sandboxed$").size() == 4);
  }

  @AfterEach
  void restoreEnvironment() {
    desktop.getEnvironment().clear();
    desktop.getEnvironment().putAll(initialEnvironment);
  }

  @Test
  void x11WindowsHaveSeparateIdentityConsentAndProtections() {
    String exportsDirectory = desktop.getHome().getPath() + "/.local/share/flatpak/exports/share";
    desktop.getEnvironment().put("XDG_DATA_DIRS", exportsDirectory + ":/usr/share");
    try (ServerProcess server =
        desktop.startMcpServer("--allow-app", EDITOR, "--allow-app", "flatpak")) {
      assertAppsAreDistinct(server);

      JsonNode terminal =
          server.evaluateJson("sky.wait_for({app: 'Editor', element: {role: 'terminal'}})");
      Rect bounds = Json.fromTree(terminal.path("bounds"), Rect.class);
      ToolResult state = server.runCell("await sky.get_window_state({app: 'Editor'})");
      assertThat(ScreenshotAnalyzer.countColors(state.images().getFirst(), bounds)).isOne();
      assertThat(getDenialMessage(server, "launch_app({app: '%s'})".formatted(VIEWER)))
          .contains("--allow-app " + VIEWER);
    }
  }

  /**
   * As on GNOME, the compositor lists no windows, so each has the process id of its app's bus
   * proxy. {@code XDG_DATA_DIRS} lacks the exported desktop entries here.
   */
  @Test
  void accessibilityBusWindowsHaveSeparateIdentityConsentAndProtections() {
    Path socket = desktop.getHome().getPath().resolve("wayland");
    desktop.spawnProcess(
        FixtureForm.FIXTURES_DIRECTORY.resolve("wayland/minimal-compositor.py").toString(),
        socket.toString());
    WindowFinder.awaitCondition().until(() -> Files.exists(socket));
    desktop.getEnvironment().remove("DISPLAY");
    desktop.getEnvironment().put("WAYLAND_DISPLAY", socket.toString());
    desktop.getEnvironment().put("XDG_SESSION_TYPE", "wayland");
    try (ServerProcess server =
        desktop.startMcpServer("--allow-app", EDITOR, "--allow-foreground")) {
      assertAppsAreDistinct(server);
    }
  }

  private static void assertAppsAreDistinct(ServerProcess server) {
    WindowFinder.awaitCondition()
        .until(() -> server.evaluateJson("sky.list_windows()").size() == 4);
    assertThat(server.evaluateJson("sky.list_windows()").findValuesAsText("app"))
        .containsExactlyInAnyOrder(EDITOR, VIEWER, CONSOLE, PASSWORD_MANAGER);

    server.evaluateJson("sky.wait_for({app: '%s', element: {name: /Content/}})".formatted(EDITOR));
    assertThat(server.evaluateJson("sky.read_text({app: '%s'})".formatted(EDITOR)).toString())
        .contains("Content of " + EDITOR)
        .doesNotContain("scrollback");

    String readTemplate = "read_text({app: '%s'})";
    assertThat(getDenialMessage(server, readTemplate.formatted(VIEWER)))
        .contains("has not been allowed");
    assertThat(getDenialMessage(server, readTemplate.formatted(CONSOLE))).contains("as a terminal");
    assertThat(getDenialMessage(server, readTemplate.formatted(PASSWORD_MANAGER)))
        .contains("as a password manager");
  }

  private static String getDenialMessage(ServerProcess server, String call) {
    JsonNode error = server.evaluateError("sky." + call);
    assertThat(error.path("code").asText()).as("%s", error).isEqualTo("denied");
    return error.path("message").asText();
  }
}
