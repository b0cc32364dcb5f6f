package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which processes exit with the server, for each termination mode. */
class LifetimeTest {
  private static final String FORM_SCRIPT =
      FixtureForm.FIXTURES_DIRECTORY.resolve("gtk3-form.py").toString();

  @ParameterizedTest(name = "{0}, during cell: {1}")
  @CsvSource({
    "stdin, false",
    "stdin, true",
    "TERM, false",
    "TERM, true",
    "KILL, false",
    "KILL, true"
  })
  void helperAndPrivateDesktopExitWithServer(String terminationMode, boolean duringCell)
      throws IOException {
    try (TestHome home = TestHome.create()) {
      ServerProcess server =
          home.startMcpServer("--desktop", "private", "--allow-app", FORM_SCRIPT);
      server.runCellForText(buildLaunchCell(home));
      Path runtimeDirectory =
          Path.of(readEnvironmentVariable(server.getHelper(), "XDG_RUNTIME_DIR"));
      List<ProcessHandle> sessionProcesses =
          ProcessControl.findByEnvironmentVariable("HOME", home.getPath().toString());
      assertThat(
              sessionProcesses.stream()
                  .map(process -> process.info().commandLine().orElse(""))
                  .toList()
                  .toString())
          .contains("Xvfb", "openbox", "dbus-daemon", "helper-process.jar", "gtk3-form.py");
      if (duringCell) {
        var unused =
            server.sendCellRequest(
                "await sky.wait_for({title: 'never', timeout_ms: 80000})",
                ServerProcess.parseJson("{'progressToken': 1}"));
        WindowFinder.awaitCondition()
            .until(() -> !server.getNotifications("notifications/progress").isEmpty());
      }
      terminateServer(server, terminationMode);
      ProcessControl.awaitExit(() -> sessionProcesses);
      assertThat(runtimeDirectory).doesNotExist();
    }
  }

  @Test
  void userDesktopAppsKeepRunningAndNextServerStarts() throws IOException {
    try (TestDesktop desktop = TestDesktop.start()) {
      for (String terminationMode : List.of("KILL", "TERM", "stdin")) {
        ServerProcess server = desktop.startMcpServer("--allow-app", FORM_SCRIPT);
        assertThat(server.listHelpers()).isEmpty();
        server.runCellForText(buildLaunchCell(desktop.getHome()));
        List<ProcessHandle> serverProcesses =
            List.of(server.getProcess().toHandle(), server.getHelper());
        terminateServer(server, terminationMode);
        ProcessControl.awaitExit(() -> serverProcesses);
      }
      assertThat(WindowFinder.findByTitle(desktop, "^GTK3 Form$")).hasSize(3);
      assertThat(desktop.getHome().runCli("stop").requireSuccess()).contains("No server");
    }
  }

  @Test
  void concurrentPrivateDesktopsAreIsolated() throws IOException {
    try (TestDesktop firstDesktop = TestDesktop.start();
        TestDesktop secondDesktop = TestDesktop.start()) {
      assertThat(firstDesktop.getEnvironment().get("DISPLAY"))
          .isNotEqualTo(secondDesktop.getEnvironment().get("DISPLAY"));
      assertThat(
              Files.getPosixFilePermissions(
                  Path.of(firstDesktop.getEnvironment().get("XDG_RUNTIME_DIR"))))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      ProcessBuilder wrongCookieCommand = firstDesktop.buildCommand("xprop", "-root");
      wrongCookieCommand
          .environment()
          .put("XAUTHORITY", secondDesktop.getEnvironment().get("XAUTHORITY"));
      assertThat(ProcessResult.of(wrongCookieCommand, "").stderr())
          .contains("unable to open display");
    }
  }

  @Test
  void privateDesktopStartupFailureReportsCause() {
    try (TestHome home = TestHome.create()) {
      Path failingXvfb =
          TestFiles.writeScript(
              home.getPath().resolve("bin/Xvfb"), "echo 'no screens found' >&2; exit 1");
      home.getEnvironment()
          .merge(
              "PATH",
              failingXvfb.getParent() + ":",
              (currentPath, pathPrefix) -> pathPrefix + currentPath);
      ServerProcess server = home.startMcpServer("--desktop", "private");
      assertThat(server.evaluateError("sky.list_windows()").path("message").asText())
          .contains("Xvfb failed (no screens found)", "scripts/setup");
      failingXvfb.toFile().delete();
      assertThat(server.evaluateJson("sky.list_windows()"))
          .isEqualTo(ServerProcess.parseJson("[]"));
    }
  }

  private static String buildLaunchCell(TestHome home) {
    return "await sky.launch_app({app: %s, args: [%s], timeout_ms: 60000})"
        .formatted(
            Json.toTree(FORM_SCRIPT), Json.toTree(home.getPath().resolve("form.log").toString()));
  }

  private static void terminateServer(ServerProcess server, String terminationMode)
      throws IOException {
    if (terminationMode.equals("stdin")) {
      server.getProcess().getOutputStream().close();
    } else {
      ProcessControl.sendSignal(server.getProcess().toHandle(), terminationMode);
    }
  }

  private static String readEnvironmentVariable(ProcessHandle process, String name) {
    return TestFiles.readString(Path.of("/proc/" + process.pid(), "environ"))
        .replaceFirst("(?s)(.*\0)?" + name + "=([^\0]*).*", "$2");
  }
}
