package dev.skyrepl.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.TestHome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Tests each installation method by running the calculator example outside the checkout, as a
 * non-root user.
 */
class InstallTest {
  private static final String NOBODY_ID = "65534";

  @AutoClose private final TestHome home = TestHome.create();

  @Test
  void archiveRunsWithoutCheckoutOrMaven() {
    String archive =
        runCommand(Checkout.ROOT + "/scripts/package", home.getPath().toString()).strip();
    Path installDirectory = TestFiles.createTempDirectory(home.getPath(), "with a space");
    runCommand("tar", "-xf", archive, "-C", installDirectory.toString(), "--strip-components=1");
    TestFiles.writeScript(home.getPath().resolve("bin/mvn"), "exit 1");
    home.getEnvironment()
        .merge(
            "PATH",
            home.getPath().resolve("bin") + ":",
            (currentPath, pathPrefix) -> pathPrefix + currentPath);
    runCommand("chmod", "-R", "a-w", installDirectory.toString());

    try {
      runCalculatorExample(installDirectory);
    } finally {
      runCommand("chmod", "-R", "u+w", installDirectory.toString());
    }

    for (String file :
        List.of(
            "types/sky.d.ts",
            "licenses/UPL-1.0.txt",
            "licenses/jackson-core/NOTICE",
            "licenses/core-js-pure/LICENSE",
            "plugins/claude/plugins/sky-repl/skills/sky-repl/SKILL.md")) {
      assertThat(installDirectory.resolve(file)).isNotEmptyFile();
    }
    assertThat(
            TestFiles.readString(
                installDirectory.resolve("plugins/codex/plugins/sky-repl/.mcp.json")))
        .contains("\"command\" : \"sky-repl\"");
  }

  /** Clones the committed tree and builds it with a copy of the current user's Maven repository. */
  @Test
  @EnabledIfSystemProperty(
      named = "sky.clone",
      matches = "true",
      disabledReason = "Requires a full build. Enable with -Dsky.clone=true.")
  void cloneBuildsOnFirstRun() {
    Path clone = home.getPath().resolve("clone");
    Path repository = home.getPath().resolve("repository");
    runCommand("git", "clone", "--quiet", Checkout.ROOT.toUri().toString(), clone.toString());
    runCommand(
        "cp", "-R", System.getProperty("user.home") + "/.m2/repository", repository.toString());
    home.getEnvironment()
        .put("MAVEN_OPTS", "-Duser.home=" + home.getPath() + " -Dmaven.repo.local=" + repository);

    runCalculatorExample(clone);
  }

  private void runCalculatorExample(Path installDirectory) {
    home.getEnvironment().remove("SKY_REPL_BUILD");
    List<String> command = new ArrayList<>();
    if (runCommand("id", "-u").equals("0\n")) {
      runCommand("chown", "-R", NOBODY_ID + ":" + NOBODY_ID, home.getPath().getParent().toString());
      command.addAll(
          List.of("setpriv", "--reuid", NOBODY_ID, "--regid", NOBODY_ID, "--clear-groups"));
    }
    command.addAll(
        List.of(
            installDirectory + "/bin/sky-repl",
            "run",
            installDirectory + "/examples/calculator.js"));

    assertThat(runCommand(command.toArray(String[]::new))).containsPattern("123×45= 5,?535\n");
    assertThat(runCommand("stat", "--format=%u", "calculator.png")).isNotEqualTo("0\n");
  }

  private String runCommand(String... command) {
    return ProcessResult.of(home.buildCommand(command), "").requireSuccess();
  }
}
