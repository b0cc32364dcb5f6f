package dev.skyrepl.acceptance.host;

import static dev.skyrepl.acceptance.harness.ServerProcess.parseJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests MCP over stdio with a host that passes only HOME, PATH and LANG. */
class ProtocolTest {
  @AutoClose private static final TestHome home = TestHome.create();
  private static final ServerProcess server = home.startMcpServer();

  @ParameterizedTest
  @CsvSource({
    "2024-11-05, 2024-11-05",
    "2025-03-26, 2025-03-26",
    "2025-06-18, 2025-06-18",
    "2025-11-25, 2025-11-25",
    "1999-01-01, 2025-11-25"
  })
  void negotiatesProtocolVersion(String requestedVersion, String expectedVersion) {
    JsonNode result =
        server.sendRequest(
            "initialize", Json.createObject().put("protocolVersion", requestedVersion));
    assertThat(result.path("protocolVersion").asText()).isEqualTo(expectedVersion);
  }

  @Test
  void listsFourToolsWithinSizeLimit() {
    for (JsonNode params :
        List.of(
            Json.createObject(),
            Json.createObject().<JsonNode>set("_meta", HttpServerProcess.createStatelessMeta()))) {
      JsonNode toolList = server.sendRequest("tools/list", params);
      assertThat(toolList.toString().getBytes(UTF_8).length).isLessThan(6000);
      assertThat(toolList.path("tools"))
          .extracting(tool -> tool.path("name").asText())
          .containsExactly("js", "js_reset", "js_add_node_module_dir", "turn_ended");
      assertThat(toolList.path("tools"))
          .allMatch(tool -> tool.path("description").asText().length() <= 2048);
      assertThat(toolList.at("/tools/3/_meta/ui/visibility")).isEqualTo(parseJson("[]"));
    }
  }

  @Test
  void runsCellsAndResetsInArrivalOrder() {
    var firstCell =
        server.startCell(
            "await new Promise(resolve => setTimeout(resolve, 50)); var order = 'first'");
    var secondCell = server.startCell("order + ', second'");
    assertThat(server.callTool("js_reset", "{}").requireSuccess()).isEqualTo("js kernel reset");
    assertThat(firstCell).isCompleted();
    assertThat(ProcessControl.awaitResult(secondCell).requireSuccess()).contains("first, second");
    assertThat(server.runCellForText("typeof order")).contains("undefined");
  }

  @Test
  void handlesPingAndHookDuringCellAndDropsQueuedCells() {
    var runningCell = server.startCell("var sentinel = 1; for (;;) {}");
    var queuedCell = server.startCell("sentinel = 2");
    assertThat(server.sendRequest("ping", Json.createObject())).isEmpty();
    server.interruptTurn();
    assertThat(ProcessControl.awaitResult(runningCell).text()).contains("interrupted");
    assertThat(ProcessControl.awaitResult(queuedCell).text()).contains("not run");
    assertThat(server.evaluateJson("globalThis.sentinel !== 2").asBoolean()).isTrue();
  }

  @Test
  void reportsProgressAndOmitsResponseToCancelledCall() {
    Peer.PendingRequest call =
        server.sendCellRequest(
            "await new Promise(() => setInterval(() => {}, 1000))",
            parseJson("{'progressToken': 'p'}"));
    WindowFinder.awaitCondition()
        .until(() -> server.getNotifications("notifications/progress").size() >= 2);
    server
        .getPeer()
        .sendNotification(
            "notifications/cancelled", Json.createObject().put("requestId", call.id()));
    assertThat(server.evaluateJson("1 + 1").asInt()).isEqualTo(2);
    assertThat(call.reply()).isNotDone();
    assertThat(server.getNotifications("notifications/progress"))
        .extracting(
            notification ->
                notification.path("progressToken").asText() + notification.path("progress"))
        .startsWith("p1", "p2");
  }

  @Test
  void turnEndCancelsPendingTimers() {
    server.runCellForText("var ticks = 0; void setInterval(() => ticks++, 1)");
    assertThat(server.callTool("turn_ended", "{'hook_event_name': 'Stop'}").requireSuccess())
        .isEqualTo("{}");
    assertThat(
            server
                .evaluateJson(
                    "(async (initialTicks) => (await new Promise(resolve => setTimeout(resolve, 30)), ticks - initialTicks))(ticks)")
                .asInt())
        .isZero();
  }

  @Test
  void addsModuleDirectoryOnceAndRetainsItAfterReset() {
    Path modulesDirectory = home.getPath().resolve("node_modules");
    TestFiles.writeString(modulesDirectory.resolve("answer/index.js"), "module.exports = 42");
    JsonNode pathArgument = Json.createObject().put("path", modulesDirectory.toString());
    assertThat(server.callTool("js_add_node_module_dir", pathArgument).requireSuccess())
        .isEqualTo("true");
    server.callTool("js_reset", "{}");
    assertThat(server.callTool("js_add_node_module_dir", pathArgument).requireSuccess())
        .isEqualTo("false");
    assertThat(server.evaluateJson("(await import('answer')).default").asInt()).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          js                     | {}                                | code is required
          js                     | {'code': 1}                       | code is required, as a string
          js                     | {'code': '1', 'timeout_ms': -5}   | timeout_ms must be
          js_add_node_module_dir | {'path': 'node_modules'}          | absolute
          turn_ended             | {}                                | hook_event_name
          """)
  void reportsInvalidToolArguments(String tool, String arguments, String expectedError) {
    ToolResult result = server.callTool(tool, arguments);
    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains("Error", expectedError);
  }

  @Test
  void rejectsUnknownToolsMethodsAndVersions() {
    assertThatThrownBy(() -> server.callTool("click", "{}"))
        .hasMessageContaining("There is no tool \"click\"");
    assertThatThrownBy(() -> server.sendRequest("resources/list", Json.createObject()))
        .hasMessageContaining("no method resources/list");
    JsonNode unsupportedVersionParams =
        parseJson("{'_meta': {'io.modelcontextprotocol/protocolVersion': '2099-01-01'}}");
    assertThatThrownBy(() -> server.sendRequest("tools/list", unsupportedVersionParams))
        .hasMessageContaining("Unsupported protocol version");
  }

  @Test
  void writesOnlyProtocolMessagesAndToleratesMalformedLines() {
    String ping = "{\"jsonrpc\":\"2.0\",\"id\":5,\"method\":\"ping\"}";
    String input = String.join("\n", "{oops", "[1]", "\"" + "x".repeat(9 << 20), ping, "");
    assertThat(
            ProcessResult.of(home.buildLauncherCommand("mcp"), input)
                .requireSuccess()
                .lines()
                .map(ServerProcess::parseJson))
        .extracting(response -> response.findPath("message").asText() + response.path("result"))
        .satisfiesExactly(
            responseText -> assertThat(responseText).startsWith("Not JSON"),
            responseText -> assertThat(responseText).contains("must be an object"),
            responseText -> assertThat(responseText).contains("at most 8388608 bytes"),
            responseText -> assertThat(responseText).isEqualTo("{}"));
  }

  @Test
  void missingDisplayErrorNamesVariablesAndBothRemedies() {
    JsonNode error = server.evaluateError("sky.list_apps()");
    assertThat(error.path("code").asText()).isEqualTo("no_desktop");
    assertThat(error.path("message").asText())
        .contains("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "env_vars", "--desktop private");
    assertThat(server.listHelpers()).isEmpty();
  }

  @Test
  void usesHostWorkspaceUnlessItIsHomeDirectory() {
    Path projectFile = TestFiles.writeString(home.getPath().resolve("project/notes.txt"), "hello");
    String readCode =
        "(await import('fs')).readFileSync(%s, 'utf8')"
            .formatted(Json.toTree(projectFile.toString()));
    assertThat(server.runCell(readCode).isError()).isTrue();
    assertThat(runCellInDirectory(projectFile.getParent(), readCode).requireSuccess())
        .contains("hello");
    assertThat(runCellInDirectory(home.getPath(), readCode).isError()).isTrue();

    JsonNode roots =
        parseJson("{'roots': [{'uri': '%s'}]}".formatted(projectFile.getParent().toUri()));
    try (ServerProcess serverWithRoots =
        home.startUninitializedServer()
            .registerHandler("roots/list", params -> completedFuture(roots))
            .initialize(parseJson("{'roots': {}}"))) {
      assertThat(serverWithRoots.runCellForText(readCode)).contains("hello");
    }
  }

  @Test
  void isolatesStatelessKernelsByName() {
    runStatelessCell("var kernelName = 'a'", "a");
    assertThat(runStatelessCell("typeof kernelName", "b").text()).contains("undefined");
    assertThat(runStatelessCell("nodeRepl.write(kernelName)", "a").text()).isEqualTo("a");
  }

  @Test
  void evictsLeastRecentlyUsedKernel() {
    runStatelessCell("var marker = 'old'", "oldest");
    runStatelessCell("var marker = 'used'", "used");
    for (int i = 0; i < 15; i++) {
      runStatelessCell("", "filler " + i);
      assertThat(runStatelessCell("nodeRepl.write(marker)", "used").text()).isEqualTo("used");
    }
    assertThat(runStatelessCell("typeof marker", "oldest").text())
        .contains("variables are lost", "undefined");
  }

  private static ToolResult runCellInDirectory(Path directory, String code) {
    JsonNode meta =
        parseJson(
            "{'codex/sandbox-state-meta': {'sandboxCwd': '%s'}}".formatted(directory.toUri()));
    return ToolResult.of(ProcessControl.awaitResult(server.sendCellRequest(code, meta).reply()));
  }

  private static ToolResult runStatelessCell(String code, String kernelName) {
    ObjectNode params =
        Json.createObject().put("name", "js").set("_meta", HttpServerProcess.createStatelessMeta());
    params.putObject("arguments").put("code", code).put("kernel", kernelName);
    JsonNode result = server.sendRequest("tools/call", params);
    assertThat(result.path("resultType").asText()).isEqualTo("complete");
    return ToolResult.of(result);
  }
}
