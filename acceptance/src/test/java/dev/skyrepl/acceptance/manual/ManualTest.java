package dev.skyrepl.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.hooks.StateDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples in the README and docs/. A page's {@code js} blocks share a kernel, and its
 * {@code sh} blocks share a directory. A block is skipped if the preceding line is {@code <!--
 * tested by: ClassName -->} or {@code <!-- not run: the reason -->}.
 *
 * <p>If a page launches no app, {@code window} is the GTK 3 form. A {@code toml} block is the
 * config file for subsequent commands, and {@code PORT} is the port of a running server.
 */
class ManualTest {
  private static final Pattern CODE_BLOCK_PATTERN =
      Pattern.compile("(?m)^(?:<!-- (tested by|not run): (.+) -->\n)?```(\\w*)\n((?s:.*?))^```$");
  private static final Set<String> NON_EXECUTABLE_LANGUAGES = Set.of("", "text", "json", "ts");

  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "*");

  static List<Path> listPages() throws IOException {
    try (Stream<Path> docs = Files.list(Checkout.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Checkout.ROOT.resolve("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .map(Checkout.ROOT::relativize)
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("listPages")
  void examplesRunSuccessfully(Path page) throws IOException {
    Path directory = TestFiles.createTempDirectory(desktop.getHome().getWorkspace(), "page");
    for (String entryName : List.of("bin", "examples")) {
      Files.createSymbolicLink(directory.resolve(entryName), Checkout.ROOT.resolve(entryName));
    }
    boolean usedKernel = false;
    try {
      for (MatchResult block : CODE_BLOCK_PATTERN.matcher(readPage(page)).results().toList()) {
        String language = block.group(3);
        if ("tested by".equals(block.group(1))) {
          assertThat(listTestClasses()).contains(block.group(2).split(", ", -1));
        } else if (block.group(1) != null) {
          System.out.println(page + " has an example that is not run: " + block.group(2));
        } else if (language.equals("js")) {
          if (!usedKernel && !block.group(4).contains("launch_app")) {
            server.runCellForText(
                "const window = " + FixtureForm.start(desktop, Toolkit.GTK3).getWindowExpression());
          }
          usedKernel = true;
          server.runCellForText(block.group(4));
        } else if (language.equals("toml")) {
          TestFiles.writeString(directory.resolve("config/sky-repl/config.toml"), block.group(4));
          runInShell("sky-repl grants", directory);
        } else if (language.equals("sh")) {
          runInShell(block.group(4), directory);
        } else {
          assertThat(NON_EXECUTABLE_LANGUAGES)
              .as("non-executable code block languages")
              .contains(language);
        }
      }
    } finally {
      if (usedKernel) {
        server.callTool("js_reset", "{}").requireSuccess();
      }
      closeWindows();
    }
  }

  @ParameterizedTest
  @MethodSource("listPages")
  void relativeLinksResolveToFiles(Path page) {
    Pattern.compile("]\\((?!https?:|#)([^)#\\s]+)")
        .matcher(CODE_BLOCK_PATTERN.matcher(readPage(page)).replaceAll(""))
        .results()
        .forEach(
            link -> assertThat(Checkout.ROOT.resolve(page).resolveSibling(link.group(1))).exists());
  }

  private static String readPage(Path page) {
    return TestFiles.readString(Checkout.ROOT.resolve(page));
  }

  private static int awaitServerPort() {
    Path stateDirectory = desktop.getHome().getPath().resolve(".local/state/sky-repl");
    return WindowFinder.awaitCondition()
        .until(
            () -> new StateDirectory(stateDirectory).listRunningServers(),
            runningServers -> !runningServers.isEmpty())
        .getFirst()
        .port();
  }

  private static void runInShell(String example, Path directory) {
    String script =
        example.contains(":PORT") ? example.replace(":PORT", ":" + awaitServerPort()) : example;
    ProcessBuilder shell = desktop.buildCommand("bash", "-e", "-o", "pipefail", "-c", script);
    shell.environment().put("XDG_CONFIG_HOME", directory.resolve("config").toString());
    shell
        .environment()
        .merge(
            "PATH",
            directory.resolve("bin") + ":",
            (currentPath, pathPrefix) -> pathPrefix + currentPath);
    ProcessResult result = ProcessResult.of(shell.directory(directory.toFile()), "");
    assertThat(result.exitCode()).as("exit code of:\n%s\nresult: %s", script, result).isZero();
    assertThat(result.stdout()).as("curl response on stdout").doesNotContain("{\"error\"");
  }

  /** Kills all windows' clients, so that no app shows a save prompt. */
  private static void closeWindows() {
    WindowFinder.awaitCondition()
        .until(
            () -> {
              JsonNode openWindows = server.evaluateJson("sky.list_windows()");
              openWindows.forEach(
                  window ->
                      ProcessResult.of(
                          desktop.buildCommand("xdotool", "windowkill", window.path("id").asText()),
                          ""));
              return openWindows.isEmpty();
            });
  }

  private static List<String> listTestClasses() throws IOException {
    List<String> names = new ArrayList<>();
    for (String module : List.of("acceptance", "runtime", "helper-process", "hooks")) {
      try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(module + "/src/test"))) {
        files.forEach(file -> names.add(file.getFileName().toString().replace(".java", "")));
      }
    }
    return names;
  }
}
