package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestHome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests the self-test on Linux, and the macOS code paths that can run on Linux. */
class PlatformsTest {
  @AutoClose final TestHome home = TestHome.create();

  @Test
  void selfTestControlsTestWindow() {
    JsonNode report =
        ServerProcess.parseJson(
            home.runCli("doctor", "--desktop", "private", "--self-test", "--json")
                .requireSuccess());

    assertThat(report.path("checks").findValuesAsText("check"))
        .contains("test read", "test background", "test foreground", "test capture anew");
  }

  /** Simulates macOS through {@code OSTYPE} for the shell and {@code os.name} for the JVM. */
  @Test
  void cellsRunAndSkyReturnsUnsupportedOnMacOs() {
    home.getEnvironment().put("OSTYPE", "darwin24");
    home.getEnvironment().put("JAVA_TOOL_OPTIONS", "'-Dos.name=Mac OS X'");

    ProcessResult result =
        home.runCli(
            "run",
            "-e",
            "await sky.list_windows().catch(e => console.log(sky.target, e.code, e.message))");

    assertThat(result.requireSuccess()).startsWith("mac unsupported ").contains("on macOS");
  }
}
