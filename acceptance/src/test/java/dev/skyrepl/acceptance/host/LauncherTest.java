package dev.skyrepl.acceptance.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the launcher in a copy of the checkout, where a Maven stub supplies the built jars. */
class LauncherTest {
  @AutoClose private final TestHome home = TestHome.create();
  private final Path checkout = home.getPath().resolve("my checkout");
  private final Path buildLog = home.getPath().resolve("builds");
  private final Path launcherSymlink = home.getPath().resolve("bin/sky");

  @BeforeEach
  void copyCheckout() throws IOException {
    TestFiles.writeString(checkout.resolve("runtime/src/main/Source.java"), "");
    ProcessResult.of(
            home.buildCommand(
                "cp",
                "-R",
                Checkout.ROOT + "/bin",
                Checkout.ROOT + "/scripts",
                checkout.toString()),
            "")
        .requireSuccess();
    TestFiles.writeScript(
        home.getPath().resolve("bin/mvn"),
        """
        echo built | tee -a "$HOME/builds"
        cat
        for module in runtime helper-process; do
          mkdir -p $module/target
          cp -R "$BUILT/$module/target/$module.jar" "$BUILT/$module/target/lib" $module/target
        done
        cp "$HOME/builds" runtime/target/lib/differs.jar
        """);
    Files.createSymbolicLink(launcherSymlink, checkout.resolve("bin/sky-repl"));
    home.getEnvironment().put("BUILT", Checkout.ROOT.toString());
    home.getEnvironment()
        .merge(
            "PATH",
            launcherSymlink.getParent() + ":",
            (currentPath, pathPrefix) -> pathPrefix + currentPath);
    home.getEnvironment().remove("SKY_REPL_BUILD");
  }

  @Test
  void rebuildsOnlyAfterSourceChangeAndRetainsJarsInUse() throws IOException {
    Process serverProcess = startLauncher("mcp");
    Process versionProcess = startLauncher("--version");
    assertThat(ProcessResult.of(versionProcess).requireSuccess())
        .startsWith("sky-repl ")
        .hasLineCount(1);
    assertThat(sendRequest(serverProcess, "ping", "{}"))
        .isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}");
    assertThat(ProcessResult.of(startLauncher("--version")).stderr()).isEmpty();
    assertThat(TestFiles.readString(buildLog)).hasLineCount(1);

    Files.delete(checkout.resolve("runtime/src/main/Source.java"));
    ProcessResult.of(startLauncher("--version")).requireSuccess();
    assertThat(TestFiles.readString(buildLog)).hasLineCount(2);
    assertThat(listJarDirectories()).hasSize(2);
    assertThat(
            sendRequest(
                serverProcess, "tools/call", "{'name': 'js', 'arguments': {'code': '6 * 7'}}"))
        .contains("42");

    serverProcess.getOutputStream().close();
    ProcessControl.awaitResult(serverProcess.onExit());
    TestFiles.writeString(checkout.resolve("pom.xml"), "");
    ProcessResult.of(startLauncher("--version")).requireSuccess();
    assertThat(listJarDirectories()).hasSize(1);
  }

  @Test
  void skipsOutdatedJdk() {
    Path outdatedJdk = home.getPath().resolve("jdk17");
    TestFiles.writeString(outdatedJdk.resolve("release"), "JAVA_VERSION=\"17.0.15\"\n");
    TestFiles.writeScript(outdatedJdk.resolve("bin/java"), "exit 17");
    TestFiles.writeScript(outdatedJdk.resolve("bin/javac"), "exit 17");
    ProcessResult.of(
            home.buildCommand("sh", "-c", "mkdir ~/.jdks && ln -s \"$JAVA_HOME\" ~/.jdks/new"), "")
        .requireSuccess();
    home.getEnvironment().put("JAVA_HOME", outdatedJdk.toString());
    home.getEnvironment()
        .merge(
            "PATH", outdatedJdk + "/bin:", (currentPath, pathPrefix) -> pathPrefix + currentPath);
    assertThat(ProcessResult.of(startLauncher("--version")).requireSuccess())
        .startsWith("sky-repl ");
  }

  @Test
  void trainsAotCacheInBackgroundAndToleratesCorruptCache() {
    Path trainingMarker = home.getPath().resolve("trained");
    TestFiles.writeScript(
        checkout.resolve("scripts/lib/train.sh"),
        """
        echo 'not protocol'
        until [ -e ~/go ]; do sleep 0.05; done
        mkdir -p "$1" && echo broken >"$1/runtime.aot" && touch "$1/done" ~/trained
        """);
    home.getEnvironment().remove("SKY_REPL_AOT");
    assertThat(ProcessResult.of(startLauncher("--version")).requireSuccess()).hasLineCount(1);
    TestFiles.writeString(home.getPath().resolve("go"), "");
    WindowFinder.awaitCondition().until(() -> Files.exists(trainingMarker));
    ProcessResult corruptCacheResult = ProcessResult.of(startLauncher("--version"));
    assertThat(corruptCacheResult.requireSuccess()).startsWith("sky-repl ").hasLineCount(1);
    assertThat(corruptCacheResult.stderr()).contains("[aot]");
  }

  @Test
  void reportsBuildFailure() {
    TestFiles.writeScript(home.getPath().resolve("bin/mvn"), "echo 'Source.java: error'; exit 1");
    ProcessResult result = ProcessResult.of(startLauncher("mcp"));
    assertThat(result.exitCode()).isOne();
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).contains("Source.java: error", "the build failed");
  }

  private Process startLauncher(String argument) {
    return home.spawnProcess(
        home.buildLauncherCommand().command(launcherSymlink.toString(), argument));
  }

  private static String sendRequest(Process server, String method, String params)
      throws IOException {
    server
        .getOutputStream()
        .write(
            (HttpServerProcess.createMessage(method, ServerProcess.parseJson(params)) + "\n")
                .getBytes(UTF_8));
    server.getOutputStream().flush();
    return server.inputReader(UTF_8).readLine();
  }

  private String[] listJarDirectories() {
    return checkout.resolve(".build").toFile().list((directory, name) -> name.startsWith("jars-"));
  }
}
