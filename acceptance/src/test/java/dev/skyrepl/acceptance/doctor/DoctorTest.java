package dev.skyrepl.acceptance.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();

  @Test
  void passesOnWorkingDesktopAndReportsAppWithoutTree() {
    desktop.spawnProcess("xterm", "-T", "a private title");
    WindowFinder.awaitWindow(desktop, "a private title");

    String report = desktop.getHome().runCli("doctor").requireSuccess();

    for (String check :
        List.of("JavaScript", "endpoint", "capture", "input", "accessibility bus", "OCR")) {
      assertThat(report).containsPattern("(?m)^ok +" + check + " ");
    }
    assertThat(report)
        .containsPattern("window manager +Openbox")
        .containsPattern("warn +toolkits +These open apps offer no tree: .*(?i:xterm)")
        .doesNotContain("a private title")
        .endsWith("sky-repl is ready.\n");
  }

  @Test
  void reportsMissingDisplayAndInvalidConfig() throws IOException {
    try (TestHome home = TestHome.create()) {
      Path configFile = home.getPath().resolve(".config/sky-repl/config.toml");
      Files.createDirectories(configFile.getParent());
      Files.writeString(configFile, "# mine\nallow_apps = = 1\n");

      Map<String, String> failures = collectFailures(home.buildLauncherCommand("doctor", "--json"));

      assertThat(failures).containsOnlyKeys("config", "display");
      assertThat(failures.get("config")).contains(configFile.toString(), "line 2");
      assertThat(failures.get("display")).contains("DISPLAY is not set", "--desktop private");
    }
  }

  @Test
  void reportsMissingBusAndUnloadableLibrary(@TempDir Path libraryDirectory) throws IOException {
    // Session bus clients can still find the accessibility bus, so other tests can share the
    // desktop.
    desktop.runCommand("xprop", "-root", "-remove", "AT_SPI_BUS");
    ProcessBuilder doctorCommand = desktop.getHome().buildLauncherCommand("doctor", "--json");
    doctorCommand.environment().remove("DBUS_SESSION_BUS_ADDRESS");
    // This empty file shadows a dependency of libxkbcommon-x11 in the dynamic loader.
    Files.createFile(libraryDirectory.resolve("libxcb-xkb.so.1"));
    doctorCommand.environment().put("LD_LIBRARY_PATH", libraryDirectory.toString());

    Map<String, String> failures = collectFailures(doctorCommand);

    assertThat(failures).containsOnlyKeys("libxkbcommon", "accessibility bus");
    assertThat(failures.get("libxkbcommon")).contains("libxcb-xkb.so.1", "libxkbcommon-x11-0");
    assertThat(failures.get("accessibility bus"))
        .contains("DBUS_SESSION_BUS_ADDRESS is not set", "at-spi2-core");
  }

  /** Returns the detail and remedy of each failed check, by check name. */
  private static Map<String, String> collectFailures(ProcessBuilder doctorCommand) {
    ProcessResult result = ProcessResult.of(doctorCommand, "");
    assertThat(result.exitCode()).as(result.toString()).isEqualTo(1);
    JsonNode report = ServerProcess.parseJson(result.stdout());
    assertThat(report.path("ok").asBoolean(true)).isFalse();
    return report
        .path("checks")
        .valueStream()
        .filter(check -> check.path("status").asText().equals("fail"))
        .collect(
            Collectors.toMap(
                check -> check.path("check").asText(),
                check -> check.path("detail").asText() + " " + check.path("cure").asText()));
  }
}
