package dev.skyrepl.acceptance.windows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.act.WindowClient;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the launcher, sandbox, config, hooks and {@code install} on Windows. */
class RuntimeCheck {
  @AutoClose static final WineDesktop wine = new WineDesktop();
  static final String PROFILE_DIRECTORY = "C:\\users\\" + System.getProperty("user.name");
  static ServerProcess server;

  @BeforeAll
  static void startServer() {
    WineDesktop.writeFile(
        PROFILE_DIRECTORY + "\\AppData\\Roaming\\sky-repl\\config.toml",
        "\uFEFFversion = 1\r\nallow_read = ['~\\AppData']\r\nallow_write = ['%s']\r\nallow_apps = ['%s']\r\n"
            .formatted(
                WineDesktop.WORK_DIRECTORY, WineDesktop.FORM_EXECUTABLE.toUpperCase(Locale.ROOT)));
    server = wine.startMcpServer();
    server.runCellForText(
        "import fs from 'node:fs'; import os from 'node:os'; import path from 'node:path'; import url from 'node:url'");
  }

  @Test
  void selfTestPasses() {
    JsonNode report =
        ServerProcess.parseJson(
            wine.runLauncher("", "doctor", "--self-test", "--json").requireSuccess());

    assertThat(report.path("ok").asBoolean()).isTrue();
    assertThat(report.path("checks").findValuesAsText("check"))
        .contains(
            "session", "test read", "test background", "test foreground", "test capture anew");
  }

  @Test
  void launcherForwardsArgumentsAndExitCode() {
    ProcessResult result =
        wine.runLauncher(
            "",
            "run",
            "--allow-app",
            "*",
            "-e",
            "console.log('世界 & 100', 2 * 3); throw new Error('no')");

    assertThat(result.stdout()).contains("世界 & 100 6");
    assertThat(result.exitCode()).isEqualTo(1);
  }

  @Test
  void launcherFindsJarsOfExtractedArchive() throws IOException {
    String installDirectory = WineDesktop.TEST_DIRECTORY + "\\Programs (x86)";
    WineDesktop.writeFile(installDirectory + "\\lib\\current", "jars-1\n");
    Path jarDirectory =
        Files.createDirectory(WineDesktop.toHostPath(installDirectory + "\\lib\\jars-1"));
    Files.createSymbolicLink(
        WineDesktop.toHostPath(installDirectory + "\\bin"), Checkout.ROOT.resolve("bin"));
    for (String module : List.of("runtime", "helper-process")) {
      Files.createSymbolicLink(
          jarDirectory.resolve(module), Checkout.ROOT.resolve(module + "/target"));
    }

    assertThat(
            wine.runForOutput(
                "cmd", "/c", "call", installDirectory + "\\bin\\sky-repl.cmd", "--version"))
        .startsWith("sky-repl ");
  }

  @Test
  void cellsUseWindowsPaths() {
    assertThat(
            server.evaluateJson(
                "[os.platform(), os.EOL, path.resolve('a/b'), url.pathToFileURL('é.txt').href, url.fileURLToPath('file:///C:/a%20b/c')]"))
        .isEqualTo(
            Json.toTree(
                List.of(
                    "win32",
                    "\r\n",
                    WineDesktop.WORK_DIRECTORY + "\\a\\b",
                    "file:///C:/sky%20test/work/%C3%A9.txt",
                    "C:\\a b\\c")));

    server.runCellForText(
        "fs.mkdirSync('x\\\\y\\\\z', {recursive: true}); fs.writeFileSync('x/y/z/é.txt', 'one'); fs.cpSync('x', 'copy', {recursive: true}); fs.rmSync('x', {recursive: true})");

    assertThat(WineDesktop.readFile(WineDesktop.WORK_DIRECTORY + "\\copy\\y\\z\\é.txt"))
        .isEqualTo("one");
    assertThat(WineDesktop.toHostPath(WineDesktop.WORK_DIRECTORY + "\\x")).doesNotExist();
    assertThat(
            server.evaluateJson(
                "[fs.readdirSync('copy', {recursive: true}).at(-1), fs.statSync('COPY').isDirectory()]"))
        .isEqualTo(Json.toTree(List.of("y\\z\\é.txt", true)));
  }

  @Test
  void cellsImportFilesAndPackages() {
    WineDesktop.writeFile(
        WineDesktop.WORK_DIRECTORY + "\\lib\\a.mjs",
        "import b from 'b';\r\nexport const all = [b, import.meta.filename];\r\nexport function fail() {\r\n  throw new Error('here');\r\n}\r\n");
    WineDesktop.writeFile(
        WineDesktop.WORK_DIRECTORY + "\\node_modules\\b\\index.js",
        "module.exports = require('./c.json') + process.platform + __dirname");
    WineDesktop.writeFile(WineDesktop.WORK_DIRECTORY + "\\node_modules\\b\\c.json", "\"on \"");
    String file = WineDesktop.WORK_DIRECTORY + "\\lib\\a.mjs";

    for (String specifier : List.of("./lib/a.mjs", file, "file:///C:/sky%20test/work/lib/a.mjs")) {
      assertThat(
              server.evaluateJson(
                  "import(%s).then(module => module.all)"
                      .formatted(WindowClient.quoteString(specifier))))
          .isEqualTo(
              Json.toTree(
                  List.of("on win32" + WineDesktop.WORK_DIRECTORY + "\\node_modules\\b", file)));
    }
    assertThat(server.runCell("(await import('./lib/a.mjs')).fail()").text()).contains(file + ":4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C:\\windows\\win.ini",
        "..\\apps\\form.exe",
        "\\windows\\win.ini",
        "NUL",
        "con.txt",
        "PROFILE\\AppData\\Roaming\\SKY-REPL\\config.toml",
        "PROFILE\\AppData\\Roaming\\sky-repl.\\config.toml",
        "PROFILE\\AppData\\Local\\sky-repl\\token"
      })
  void sandboxDeniesDisallowedPath(String path) {
    String quotedPath = WindowClient.quoteString(path.replace("PROFILE", PROFILE_DIRECTORY));

    assertThat(
            server.evaluateError("fs.readFileSync(%s)".formatted(quotedPath)).path("code").asText())
        .isEqualTo("EACCES");
    assertThat(
            server
                .evaluateError("fs.writeFileSync(%s, '')".formatted(quotedPath))
                .path("code")
                .asText())
        .isEqualTo("EACCES");
  }

  /** Wine maps this UNC path to a directory in its prefix, so no network is accessed. */
  @Test
  void sandboxDeniesUncPath() {
    WineDesktop.writeFile("C:\\..\\dosdevices\\unc\\sky-test\\share\\a.mjs", "");
    String path = WindowClient.quoteString("\\\\sky-test\\share\\a.mjs");

    for (String codeTemplate : List.of("fs.readFileSync(%s)", "import(%s)")) {
      assertThat(server.evaluateError(codeTemplate.formatted(path)).path("message").asText())
          .contains("cannot open UNC network paths");
    }
  }

  @Test
  void launchesCaseInsensitivelyAllowedAppWithExactArguments() {
    List<String> arguments = List.of("two words", "", "a\"b", "C:\\ends in\\", "\\\\\"", "世界&*");

    server.runCellForText(
        "var form = await sky.launch_app({app: %s, args: %s})"
            .formatted(
                WindowClient.quoteString(WineDesktop.FORM_EXECUTABLE), Json.toTree(arguments)));

    assertThat(wine.readLog())
        .containsSequence(arguments.stream().map(argument -> "argument=" + argument).toList());
    server.runCellForText("await sky.close_window({window: form})");
  }

  @Test
  void hookCommandEndsTurn() {
    server.runCellForText("await sky.list_windows()");
    CompletableFuture<ToolResult> cellResult =
        server.startCell("fs.writeFileSync('begun', 'yes'); for (;;) await sky.list_windows()");
    Awaitility.await()
        .until(() -> WineDesktop.readFile(WineDesktop.WORK_DIRECTORY + "\\begun").equals("yes"));

    assertThat(
            wine.runLauncher("{\"hook_event_name\": \"Stop\"}\r\n", "hook")
                .requireSuccess()
                .strip())
        .isEqualTo("{}");

    assertThat(ProcessControl.awaitResult(cellResult).isError()).isTrue();
  }

  @Test
  void installRunsHostBatchFileAndRegistersLauncher() {
    WineDesktop.writeFile(
        "C:\\windows\\claude.cmd",
        "@echo %* >> \"" + WineDesktop.WORK_DIRECTORY + "\\host.log\"\r\n");

    wine.runLauncher("", "install", "claude").requireSuccess();

    assertThat(WineDesktop.readFile(WineDesktop.WORK_DIRECTORY + "\\host.log"))
        .contains("plugin marketplace add", "plugin install sky-repl@sky-repl");
    JsonNode serverEntry =
        ServerProcess.parseJson(
                WineDesktop.readFile(
                    PROFILE_DIRECTORY
                        + "\\AppData\\Local\\sky-repl\\marketplaces\\claude\\plugins\\sky-repl\\.mcp.json"))
            .at("/mcpServers/sky_repl");
    assertThat(serverEntry.path("command").asText()).isEqualTo("cmd.exe");
    assertThat(serverEntry.path("args"))
        .isEqualTo(
            Json.toTree(
                List.of(
                    "/d",
                    "/c",
                    "call",
                    WineDesktop.toWindowsPath(Checkout.ROOT.resolve("bin/sky-repl.cmd")),
                    "mcp")));
  }
}
