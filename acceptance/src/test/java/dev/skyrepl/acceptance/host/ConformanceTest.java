package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Runs the official MCP conformance suite. The scenarios missing from {@code SCENARIOS} need
 * resources, prompts, logging or the suite's sample tools, which the server does not advertise.
 */
class ConformanceTest {
  private static final List<String> SCENARIOS =
      List.of(
          "server-initialize",
          "server-session-lifecycle",
          "ping",
          "tools-list",
          "server-sse-multiple-streams",
          "dns-rebinding-protection",
          "server-stateless",
          "caching",
          "http-header-validation");

  private static final Pattern UNADVERTISED_FEATURE_PATTERN =
      Pattern.compile("does not list the diagnostic tool|There is no method (prompts|resources)/");

  @Test
  void passesScenariosForAdvertisedCapabilities() throws IOException {
    try (TestHome home = TestHome.create()) {
      HttpServerProcess httpServer = HttpServerProcess.start(home);
      ProcessBuilder suiteCommand =
          home.buildCommand(
              "node",
              Checkout.ROOT + "/acceptance/clients/conformance.js",
              httpServer.url().toString(),
              "results");
      suiteCommand.environment().put("TOKEN", httpServer.token());
      ProcessResult.of(suiteCommand, "").requireSuccess();
      for (String scenario : SCENARIOS) {
        File resultDirectory =
            home.getWorkspace()
                .resolve("results")
                .toFile()
                .listFiles((directory, name) -> name.matches("server-" + scenario + "-\\d{4}-.*"))[
                0];
        assertThat(Json.MAPPER.readTree(new File(resultDirectory, "checks.json")))
            .as(scenario)
            .anyMatch(check -> check.path("status").asText().equals("SUCCESS"))
            .filteredOn(check -> check.path("status").asText().matches("FAILURE|WARNING"))
            .allMatch(
                check ->
                    UNADVERTISED_FEATURE_PATTERN
                        .matcher(check.path("errorMessage").asText())
                        .find());
      }
    }
  }
}
