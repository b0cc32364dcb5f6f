package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the official SDK clients on both transports with a real app. */
class SdkClientTest {
  private static final String LIST_CODE =
      """
      const { sky } = await import("@oai/sky");
      const apps = await sky.list_apps();
      nodeRepl.write(JSON.stringify(apps, null, 2));
      """;
  private static final String OBSERVE_CODE =
      """
      globalThis.runCount = (globalThis.runCount ?? 0) + 1;
      await sky.get_window_state({app: "gtk3-form"});
      nodeRepl.write(`run ${runCount}, ${typeof apps}`);
      """;

  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final HttpServerProcess httpServer = HttpServerProcess.start(desktop.getHome());

  @ParameterizedTest(name = "{0} on {1}")
  @CsvSource({"classic, stdio", "classic, http", "stateless, stdio", "stateless, http"})
  void typeScriptClientListsAndObservesApp(String protocolMode, String transport) {
    String target =
        transport.equals("http") ? httpServer.url().toString() : Checkout.LAUNCHER.toString();
    ProcessBuilder clientCommand =
        desktop.buildCommand(
            "node",
            Checkout.ROOT + "/acceptance/clients/sdk-client.js",
            protocolMode,
            target,
            LIST_CODE,
            OBSERVE_CODE);
    clientCommand.environment().put("TOKEN", httpServer.token());
    JsonNode report = ServerProcess.parseJson(ProcessResult.of(clientCommand, "").requireSuccess());
    assertThat(report.at("/tools/0/inputSchema/properties").has("kernel"))
        .isEqualTo(protocolMode.equals("stateless"));
    assertResults(
        ToolResult.of(report.at("/results/0")),
        ToolResult.of(report.at("/results/1")),
        report.path("prompts").valueStream().map(JsonNode::asText).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "http"})
  void javaClientListsAndObservesApp(String transport) {
    List<String> prompts = new CopyOnWriteArrayList<>();
    try (JavaSdkClient sdkClient =
        JavaSdkClient.connect(
            transport.equals("http")
                ? JavaSdkClient.createHttpTransport(httpServer)
                : JavaSdkClient.createStdioTransport(desktop.getHome()),
            request -> {
              prompts.add(request.message());
              return new McpSchema.ElicitResult(McpSchema.ElicitResult.Action.ACCEPT, Map.of());
            })) {
      assertThat(sdkClient.client().listTools().tools()).hasSize(4);
      assertResults(sdkClient.runCell(LIST_CODE), sdkClient.runCell(OBSERVE_CODE), prompts);
    }
  }

  /**
   * Asserts that variables and consent are per client, and that a prompt does not rerun its cell.
   */
  private static void assertResults(
      ToolResult listResult, ToolResult observeResult, List<String> prompts) {
    assertThat(ServerProcess.parseJson(listResult.requireSuccess()))
        .filteredOn(app -> app.path("isRunning").asBoolean())
        .singleElement()
        .satisfies(
            app -> assertThat(app.at("/windows/0/id").asLong()).isEqualTo(form.getWindowId()));
    assertThat(observeResult.requireSuccess()).isEqualTo("run 1, object");
    assertThat(observeResult.images()).hasSize(1);
    assertThat(prompts).singleElement().asString().contains(form.getAppId());
  }
}
