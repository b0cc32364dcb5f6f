package dev.skyrepl.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
  private static final String SECRET_SOURCE = "export default 'the secret'";

  @AutoClose private static final TestKernel repl = new TestKernel();

  @BeforeAll
  static void createFixtureFiles() throws IOException {
    for (String file :
        List.of(
            "outside/secret.mjs",
            "workspace/config/secret.mjs",
            "workspace-2/secret.mjs",
            "writable/deep/tokens/secret.mjs",
            "workspace/open.mjs",
            "readable/open.mjs",
            "modules/node_modules/kit/index.mjs")) {
      repl.writeFile(file, SECRET_SOURCE);
    }
    Path outsideDirectory = repl.root.resolve("outside");
    Files.createSymbolicLink(repl.workspace.resolve("directory-link"), outsideDirectory);
    Files.createSymbolicLink(
        repl.workspace.resolve("link.mjs"), outsideDirectory.resolve("secret.mjs"));
    Files.createSymbolicLink(repl.tmpDir.resolve("directory-link"), outsideDirectory);
    Files.createSymbolicLink(repl.tmpDir.resolve("dangling"), outsideDirectory.resolve("new"));
    Files.createSymbolicLink(repl.root.resolve("modules/node_modules/linked"), outsideDirectory);
    repl.kernel.addModuleDirectory(repl.root.resolve("modules/node_modules"));
    repl.runExpectingSuccess(
        "import fs from 'fs'; import {pathToFileURL} from 'url'; const tmp = nodeRepl.tmpDir");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/secret.mjs",
        "../outside/absent.mjs",
        "../workspace-2/secret.mjs",
        "./link.mjs",
        "./directory-link/secret.mjs",
        "./config/secret.mjs",
        "./absent/../link.mjs",
        "../writable/deep/tokens/secret.mjs"
      })
  void rejectsReadsOutsideAllowedDirectories(String path) {
    for (String readCode :
        List.of(
            "fs.readFileSync(path)",
            "await fs.promises.stat(path)",
            "fs.copyFileSync(path, tmp + '/copy')",
            "await import(path)",
            "await import(pathToFileURL(path))",
            "require(path)",
            "await nodeRepl.emitImage(pathToFileURL(path))")) {
      assertThat(repl.runExpectingError("const path = '" + path + "'; " + readCode))
          .as(readCode)
          .contains("EACCES")
          .doesNotContain("the secret");
    }
  }

  @Test
  void engineLoaderCannotReadFiles() {
    assertThat(repl.runExpectingError("await eval(`import('${nodeRepl.cwd}/open.mjs')`)"))
        .contains("Cannot find module");
    assertThat(
            repl.runExpectingError(
                "await new Function('path', 'return import(path)')(pathToFileURL('link.mjs').href)"))
        .doesNotContain("the secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.writeFileSync('open.mjs', '')",
        "fs.appendFileSync('../readable/open.mjs', 'x')",
        "fs.writeFileSync(tmp + '/../outside/new', '')",
        "fs.writeFileSync(tmp + '/dangling', '')",
        "fs.mkdirSync(tmp + '/directory-link/new/deep', {recursive: true})",
        "fs.copyFileSync('open.mjs', tmp + '/dangling')",
        "fs.renameSync('open.mjs', tmp + '/moved')",
        "fs.renameSync('../writable/deep', tmp + '/moved')",
        "fs.rmSync('../writable/deep', {recursive: true})",
        "fs.rmdirSync(tmp)",
        "fs.truncateSync(tmp + '/directory-link/secret.mjs')",
        "fs.unlinkSync(tmp + '/directory-link/secret.mjs')"
      })
  void rejectsWritesOutsideAllowedDirectories(String code) {
    assertThat(repl.runExpectingError(code)).contains("EACCES");
    assertThat(repl.root.resolve("outside/new")).doesNotExist();
    for (String file :
        List.of("outside/secret.mjs", "workspace/open.mjs", "writable/deep/tokens/secret.mjs")) {
      assertThat(repl.root.resolve(file)).hasContent(SECRET_SOURCE);
    }
  }

  @Test
  void allowedDirectoriesAreAccessibleAndListedInErrors() {
    repl.runExpectingSuccess(
        "fs.copyFileSync('open.mjs', '../writable/a'); fs.copyFileSync('../readable/open.mjs', tmp + '/b')");
    assertThat(List.of(repl.root.resolve("writable/a"), repl.tmpDir.resolve("b")))
        .allSatisfy(file -> assertThat(file).hasContent(SECRET_SOURCE));
    assertThat(repl.runExpectingError("fs.writeFileSync('new', '')"))
        .contains(repl.tmpDir.toString(), "--allow-write");
  }

  @Test
  void moduleDirectoriesAllowOnlyImports() {
    assertThat(repl.runExpectingSuccess("(await import('kit')).default")).isEqualTo("the secret");
    assertThat(repl.runExpectingError("fs.readFileSync(require.resolve('kit'))"))
        .contains("EACCES");
    assertThat(repl.runExpectingError("import 'linked/secret.mjs'")).contains("EACCES");
    assertThat(repl.runExpectingError("import 'kit/../../../outside/secret.mjs'"))
        .contains("EACCES");
  }

  @Test
  void exposesNoJavaProcessNetworkOrEnvironment() {
    assertThat(
            repl.runExpectingSuccess(
                "'Java java Packages Polyglot Graal load loadWithNewGlobal print read quit process fetch WebSocket Worker skyReplHost'.split(' ').filter((name) => name in globalThis)"))
        .isEqualTo("[]");
    assertThat(repl.runExpectingSuccess("nodeRepl.env")).isEqualTo("{}");
    assertThat(repl.runExpectingError("import 'https://example.invalid/a.js'"))
        .contains("no network");
  }
}
