package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SecretsTest {
  private static final String TYPED_PASSWORD = "correct-horse";

  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  /** Uses a single run for all toolkits, so that the process's stderr is checked too. */
  @Test
  void passwordIsNotLeakedByResultsErrorsLogsOrSelectors() {
    List<FixtureForm> forms =
        Stream.of(Toolkit.GTK3, Toolkit.GTK4, Toolkit.QT5, Toolkit.CHROMIUM)
            .map(toolkit -> FixtureForm.start(desktop, toolkit))
            .toList();
    Path script =
        TestFiles.writeString(
            desktop.getHome().getWorkspace().resolve("secrets.mjs"),
            TestFiles.readString(FixtureForm.FIXTURES_DIRECTORY.resolve("secrets.mjs")));
    String code =
        forms.stream()
            .map(
                form ->
                    "console.log(JSON.stringify(await probePasswordField(%s, '%s', '%s', '%s')));"
                        .formatted(
                            form.getWindowExpression(),
                            FixtureForm.INITIAL_PASSWORD,
                            TYPED_PASSWORD,
                            form.getAppId().startsWith("gtk4") ? "foreground" : "background"))
            .collect(
                Collectors.joining(
                    "\n", "import {probePasswordField} from '" + script + "';\n", ""));

    ProcessResult result = desktop.getHome().runCli("run", "--allow-foreground", "-e", code);

    assertThat(result.requireSuccess() + result.stderr())
        .doesNotContain("hunter2", "horse", "••", "●●");
    List<JsonNode> reports = result.requireSuccess().lines().map(ServerProcess::parseJson).toList();
    assertThat(reports).hasSameSizeAs(forms);
    for (int i = 0; i < forms.size(); i++) {
      JsonNode report = reports.get(i);
      assertThat(report.at("/guesses/0"))
          .as(forms.get(i).getAppId())
          .isEqualTo(report.at("/guesses/1"));
      assertThat(report.at("/results/0/accessibility/tree").asText())
          .containsPattern("password field .*Password")
          .contains("SN-1234");
      assertThat(report.path("results").findValues("effect"))
          .as("%s", report.path("results"))
          .hasSize(5);
      forms.get(i).awaitEvent("change", "Password", TYPED_PASSWORD + "!");
    }
    forms.forEach(FixtureForm::close);
  }
}
