package dev.skyrepl.acceptance.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LaunchTest {
  /** Launches per test. Increase with {@code -Dlaunches=20} to reproduce a race condition. */
  private static final int LAUNCH_COUNT = Integer.getInteger("launches", 2);

  private static final List<String> EXPLICITLY_ALLOWED_APPS =
      List.of(
          "gtk4-form",
          "qt5-form",
          "qt6-form",
          "java",
          "SwingForm",
          "chromium",
          "firefox-esr",
          "xmessage",
          "lowriter",
          "program");

  @AutoClose static final TestDesktop desktop = TestDesktop.start();
  private static final ServerProcess server = startServer(desktop);

  private static ServerProcess startServer(TestDesktop targetDesktop) {
    // As on a user's desktop, no environment variable enables accessibility.
    targetDesktop.getEnvironment().remove("QT_LINUX_ACCESSIBILITY_ALWAYS_ON");
    targetDesktop.getEnvironment().remove("ACCESSIBILITY_ENABLED");
    targetDesktop.getEnvironment().remove("GNOME_ACCESSIBILITY");
    return targetDesktop.startMcpServer(
        Stream.concat(Stream.of("*"), EXPLICITLY_ALLOWED_APPS.stream())
            .flatMap(name -> Stream.of("--allow-app", name))
            .toArray(String[]::new));
  }

  private static String buildLaunchCall(List<String> commandLine) {
    return "sky.launch_app({app: %s, args: %s, timeout_ms: 70000})"
        .formatted(
            Json.toTree(commandLine.getFirst()),
            Json.toTree(commandLine.subList(1, commandLine.size())));
  }

  /** Launches and observes the app in one cell, with no delay between the calls. */
  private static JsonNode launchAndObserve(ServerProcess launchServer, List<String> commandLine) {
    return launchServer.evaluateJson(
        "sky.get_window_state({window: await %s, include_text: true, include_screenshot: false})"
            .formatted(buildLaunchCall(commandLine)));
  }

  private static JsonNode launchAndObserve(String... commandLine) {
    return launchAndObserve(server, List.of(commandLine));
  }

  private static String getTree(JsonNode state) {
    return state.at("/accessibility/tree").asText();
  }

  private static Path writeProgram(String body) {
    return TestFiles.writeScript(
        TestFiles.createTempDirectory(desktop.getHome().getPath(), "bin").resolve("program"), body);
  }

  @AfterEach
  void killLaunchedProcesses() {
    List<ProcessHandle> launchedProcesses =
        server.listHelpers().stream().flatMap(ProcessHandle::descendants).toList();
    launchedProcesses.forEach(ProcessHandle::destroyForcibly);
    ProcessControl.awaitExit(() -> launchedProcesses);
    WindowFinder.awaitCondition().until(() -> server.evaluateJson("sky.list_windows()").isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"KCalc, org.kde.kcalc", "/usr/bin/galculator, galculator"})
  void launchesInstalledAppByNameOrPath(String name, String expectedAppId) {
    JsonNode state = launchAndObserve(name);

    assertThat(state.at("/window/app").asText()).isEqualTo(expectedAppId);
    assertThat(WindowFinder.findByTitle(desktop, "(KCalc|galculator)$"))
        .contains(state.at("/window/id").asLong());
    assertThat(getTree(state)).contains("button");
  }

  @ParameterizedTest
  @EnumSource(names = {"QT6", "SWING", "CHROMIUM", "FIREFOX"})
  void enablesAccessibilityOnlyForLaunchedApp(Toolkit toolkit) {
    try (FixtureForm form = FixtureForm.of(desktop, toolkit)) {
      JsonNode state = launchAndObserve(server, form.buildCommandLine());

      assertThat(state.at("/window/app").asText()).isEqualTo(form.getAppId());
      assertThat(getTree(state)).contains("button Count");
    }
    assertThat(
            desktop.runCommand(
                "dbus-send",
                "--session",
                "--print-reply",
                "--dest=org.a11y.Bus",
                "/org/a11y/bus",
                "org.freedesktop.DBus.Properties.GetAll",
                "string:org.a11y.Status"))
        .contains("ScreenReaderEnabled", "IsEnabled")
        .doesNotContain("true");
  }

  @ParameterizedTest
  @EnumSource(names = {"QT5", "GTK4"})
  void firstAppOnNewBusIsReadableImmediately(Toolkit toolkit) {
    try (TestDesktop newDesktop = TestDesktop.start()) {
      ServerProcess newServer = startServer(newDesktop);
      for (int i = 0; i < LAUNCH_COUNT; i++) {
        JsonNode state =
            launchAndObserve(
                newServer,
                FixtureForm.of(newDesktop, toolkit).withTitle("Form " + i).buildCommandLine());

        assertThat(getTree(state)).contains("\"Form " + i + "\"", "button Count");
      }
    }
  }

  @Test
  void skipsSplashScreenAndFollowsDelegationToRunningInstance() {
    JsonNode calcState = launchAndObserve("libreoffice-calc");
    assertThat(calcState.at("/window/app").asText()).isEqualTo("libreoffice-calc");
    assertThat(calcState.at("/window/title").asText()).matches("Untitled 1 [-—] LibreOffice Calc");
    assertThat(getTree(calcState)).contains("table");

    Path letterFile =
        TestFiles.writeString(desktop.getHome().getPath().resolve("a letter.txt"), "Dear Ada");
    JsonNode writerState = launchAndObserve("LibreOffice Writer", letterFile.toString());
    assertThat(writerState.at("/window/app").asText()).isEqualTo("libreoffice-writer");
    assertThat(writerState.at("/window/title").asText()).startsWith("a letter.txt");
    assertThat(getTree(writerState)).contains("Dear Ada");

    Path noteFile =
        TestFiles.writeString(desktop.getHome().getPath().resolve("note.txt"), "Dear Grace");
    JsonNode scriptLaunchState = launchAndObserve("lowriter", noteFile.toString());
    assertThat(scriptLaunchState.at("/window/title").asText()).startsWith("note.txt");
  }

  @Test
  void returnsExistingWindowWhenRunningInstanceOpensTab() {
    Path firstFile = TestFiles.writeString(desktop.getHome().getPath().resolve("first.txt"), "one");
    Path secondFile =
        TestFiles.writeString(desktop.getHome().getPath().resolve("second.txt"), "two");

    JsonNode firstWindow =
        server.evaluateJson(buildLaunchCall(List.of("mousepad", firstFile.toString())));
    JsonNode secondWindow =
        server.evaluateJson(buildLaunchCall(List.of("mousepad", secondFile.toString())));

    assertThat(secondWindow.path("id")).isEqualTo(firstWindow.path("id"));
    assertThat(secondWindow.path("title").asText()).contains("second.txt");
  }

  @Test
  void returnsInaccessibleAppAfterLauncherExits() {
    Path launcher = writeProgram("xmessage -title Plain Hello &");

    JsonNode state = launchAndObserve(launcher.toString());

    long windowId = state.at("/window/id").asLong();
    assertThat(WindowFinder.findByTitle(desktop, "^Plain$")).contains(windowId);
    assertThat(state.at("/window/app").asText()).isEqualTo("program");
    assertThat(state.at("/accessibility/degraded").asText()).isNotEmpty();
    desktop.runCommand("xdotool", "windowkill", Long.toString(windowId));
  }

  @Test
  void preservesUserFocus() {
    try (FixtureForm userForm = FixtureForm.start(desktop, Toolkit.GTK3)) {
      String windowId = Long.toString(userForm.getWindowId());
      desktop.runCommand("xdotool", "windowactivate", "--sync", windowId);

      server.evaluateJson(buildLaunchCall(List.of("galculator")));

      WindowFinder.awaitCondition()
          .until(() -> desktop.runCommand("xdotool", "getactivewindow").equals(windowId));

      try (FixtureForm secondUserForm =
          FixtureForm.start(desktop, Toolkit.GTK3, "Opened by the user")) {
        desktop.runCommand(
            "xdotool", "windowactivate", "--sync", Long.toString(secondUserForm.getWindowId()));
        assertThat(server.evaluateJson("sky.list_windows()").path(0).path("id").asLong())
            .isEqualTo(secondUserForm.getWindowId());
      }
    }
  }

  @Test
  void failedLaunchReportsExitStatusAndOutputTail() {
    Path failingScript = writeProgram("seq 100000; echo \"no such profile: $1\" >&2; exit 3");

    JsonNode error =
        server.evaluateError(buildLaunchCall(List.of(failingScript.toString(), "a b; $HOME")));

    assertThat(error.path("code").asText()).isEqualTo("launch_failed");
    assertThat(error.path("message").asText())
        .contains("exit status 3", "100000", "no such profile: a b; $HOME")
        .hasSizeLessThan(3000);
  }

  @Test
  void windowlessProgramKeepsRunningAndIsReported() {
    JsonNode error =
        server.evaluateError(
            "sky.launch_app({app: '%s', timeout_ms: 200})"
                .formatted(writeProgram("exec sleep 300")));

    assertThat(error.path("message").asText()).contains("is running but has shown no window yet");
    assertThat(error.path("sent").asText()).isEqualTo("yes");
    assertThat(server.getHelper().children()).hasSize(1);
  }

  @Test
  void launchedAppCanWriteOutputAfterServerExit() {
    Path directory = TestFiles.createTempDirectory(desktop.getHome().getPath(), "signals");
    Path verboseScript =
        writeProgram(
            """
            xmessage -title Lasting Hello &
            until [ -e "$1/go" ]; do sleep 0.05; done
            seq 200000 && seq 200000 >&2 && touch "$1/written"
            """);
    long windowId;
    try (ServerProcess temporaryServer = startServer(desktop)) {
      windowId =
          temporaryServer
              .evaluateJson(
                  buildLaunchCall(List.of(verboseScript.toString(), directory.toString())))
              .path("id")
              .asLong();
    }

    TestFiles.writeString(directory.resolve("go"), "");

    WindowFinder.awaitCondition().until(() -> Files.exists(directory.resolve("written")));
    assertThat(WindowFinder.findByTitle(desktop, "^Lasting$")).contains(windowId);
    desktop.runCommand("xdotool", "windowkill", Long.toString(windowId));
  }
}
