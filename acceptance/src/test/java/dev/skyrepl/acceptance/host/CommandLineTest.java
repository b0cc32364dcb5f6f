package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.TestHome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @AutoClose private static final TestHome home = TestHome.create();

  @Test
  void showsHelpAndVersion() {
    assertThat(home.runCli("--help").requireSuccess())
        .contains("Usage: sky-repl", "run", "mcp", "hook", "stop", "install", "grants");
    assertThat(home.runCli("--version").requireSuccess()).matches("sky-repl \\d+\\.\\d+\\.\\d+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          instal                    | Did you mean
          run                       | either a file or -e
          run missing.js            | missing.js does not exist
          mcp --desktop elsewhere   | --desktop
          mcp --allow-read nowhere  | nowhere is not a directory
          """)
  void exitsWithCode2OnUsageError(String arguments, String expectedError) {
    ProcessResult result = home.runCli(arguments.split(" "));
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).contains(expectedError);
  }

  @Test
  void runsFileWithBomShebangAndCrlfAndReportsError() {
    TestFiles.writeString(
        home.getWorkspace().resolve("my script.js"),
        "\uFEFF#!/usr/bin/env sky-repl\r\nconsole.log('é');\r\nthrow new Error('boom');\r\n");
    ProcessResult result = home.runCli("run", "my script.js");
    assertThat(result.exitCode()).isOne();
    assertThat(result.stdout()).isEqualTo("é\n");
    assertThat(result.stderr()).contains("Error: boom", "my script.js:3", "private desktop");
  }

  @Test
  void runsStdinScriptUntilTimersHaveFired() {
    ProcessBuilder runCommand = home.buildLauncherCommand("run", "-");
    runCommand.environment().put("LANG", "C");
    String script =
        "import fs from 'fs'; void setTimeout(() => fs.writeFileSync('中.txt', 'late'), 20)";
    assertThat(ProcessResult.of(runCommand, script).requireSuccess()).isEmpty();
    assertThat(ProcessResult.of(home.buildCommand("sh", "-c", "cat *.txt"), "").requireSuccess())
        .isEqualTo("late");
  }

  @Test
  void exitsWith130OnCtrlC() throws IOException {
    // A process started in the background ignores SIGINT, and its children inherit that.
    ProcessBuilder command =
        home.buildLauncherCommand("run", "-e", "console.log('running'); for (;;) {}");
    command.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process process = home.spawnProcess(command);
    assertThat(process.inputReader().readLine()).isEqualTo("running");
    ProcessControl.sendSignal(process.toHandle(), "INT");
    assertThat(ProcessResult.of(process).exitCode()).isEqualTo(130);
  }

  @Test
  void hookAndStopSucceedWithoutServer() {
    assertThat(
            ProcessResult.of(home.buildLauncherCommand("hook"), "{\"hook_event_name\": \"Stop\"}"))
        .isEqualTo(new ProcessResult(0, "{}\n", ""));
    assertThat(home.runCli("stop").requireSuccess()).isEqualTo("No server is running.\n");
  }

  @Test
  void malformedHookPayloadDoesNotReturnResumeExitCode() {
    ProcessResult result = ProcessResult.of(home.buildLauncherCommand("hook"), "{\"hook_event_na");
    assertThat(result.exitCode()).isOne();
    assertThat(result.stderr()).contains("Not JSON");
  }

  @Test
  void installWithPrintFlagWritesNoFiles() {
    assertThat(home.runCli("install", "codex", "--print", "--allow-app", "kcalc").requireSuccess())
        .contains(
            Checkout.LAUNCHER.toString(),
            "--allow-app=kcalc",
            "DBUS_SESSION_BUS_ADDRESS",
            "SubagentStop");
    assertThat(home.getPath().resolve(".local/state/sky-repl/marketplaces")).doesNotExist();
  }
}
