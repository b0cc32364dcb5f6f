package dev.skyrepl.acceptance.host;

import static dev.skyrepl.acceptance.harness.ServerProcess.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests the real Claude Code binary offline, with the plugin installed and a scripted model. */
class ClaudeCodeTest {
  private static final String JS_TOOL_NAME = "mcp__plugin_sky-repl_sky_repl__js";

  @AutoClose private final TestDesktop desktop = TestDesktop.start();
  private final TestHome home = desktop.getHome();
  private final ClickCounter counter = new ClickCounter(FixtureForm.start(desktop, Toolkit.GTK3));
  private ScriptedModel model;
  private JsonLinesProcess claude;

  @Test
  void installsPluginControlsAppAndStopsOnInterrupt() throws IOException {
    try (ScriptedModel scriptedModel = new ScriptedModel(home, "/v1/messages")) {
      model = scriptedModel;
      String executable = installPlugin();
      try (JsonLinesProcess hostProcess =
          new JsonLinesProcess(
              home,
              executable,
              "--print",
              "--verbose",
              "--input-format=stream-json",
              "--output-format=stream-json",
              "--include-hook-events",
              "--permission-mode=default",
              "--allowedTools=" + JS_TOOL_NAME + ",Agent")) {
        claude = hostProcess;
        WindowFinder.awaitCondition().until(() -> queryServerStatus().equals("connected"));
        checkAppControlAfterConsent();
        checkInterrupt();
        checkSubagent();
      }
    }
  }

  private String installPlugin() {
    String arch = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
    Path binaryDirectory =
        Checkout.ROOT.resolve("acceptance/node_modules/@anthropic-ai/claude-code-linux-" + arch);
    home.getEnvironment()
        .merge(
            "PATH", binaryDirectory + ":", (currentPath, pathPrefix) -> pathPrefix + currentPath);
    home.getEnvironment().put("ANTHROPIC_BASE_URL", model.getUrl());
    home.getEnvironment().put("ANTHROPIC_API_KEY", "dummy");
    for (String variableName :
        List.of(
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "DISABLE_TELEMETRY",
            "DISABLE_AUTOUPDATER")) {
      home.getEnvironment().put(variableName, "1");
    }
    Path settingsFile =
        TestFiles.writeString(
            home.getPath().resolve(".claude/settings.json"), "{\"env\": {\"OWN\": \"setting\"}}");
    home.runCli("install", "claude", "--deny-app", counter.form().getAppId()).requireSuccess();
    home.runCli("install", "claude").requireSuccess();
    assertThat(parseJson(TestFiles.readString(settingsFile)).at("/env/OWN").asText())
        .isEqualTo("setting");
    return binaryDirectory.resolve("claude").toString();
  }

  private void checkAppControlAfterConsent() {
    sendUserMessage("first task");
    ScriptedModel.Request firstRequest = model.takeRequest("first task");
    assertThat(firstRequest.body().toString())
        .contains(JS_TOOL_NAME, "sky-repl:sky-repl")
        .doesNotContain("turn_ended");
    respondWithJsCall(
        firstRequest,
        "look",
        "await %s; await sky.get_window_state({window: %s}); nodeRepl.cwd"
            .formatted(counter.buildClickCall("Count"), counter.form().getWindowExpression()));
    JsonNode prompt = claude.takeMessage("/request/subtype", "elicitation");
    assertThat(prompt.at("/request/message").asText()).contains(counter.form().getAppId());
    assertThat(counter.form().readEvents()).isEmpty();
    claude.sendMessage(
        parseJson(
            "{'type': 'control_response', 'response': {'subtype': 'success', 'request_id': %s, 'response': {'action': 'accept', 'content': {}}}}"
                .formatted(prompt.path("request_id"))));
    ScriptedModel.Request secondRequest = model.takeRequest("toolu_look");
    assertThat(getLastToolResult(secondRequest))
        .contains("image/png", home.getWorkspace().toString());
    counter.form().awaitEvent("click", "Count", 1);
    respondWithFinalMessage(secondRequest);
    awaitHook("Stop");
    claude.takeMessage("/type", "result");
  }

  private void checkInterrupt() {
    sendUserMessage("second task");
    respondWithJsCall(model.takeRequest("second task"), "loop", counter.buildClickLoopCell());
    counter.awaitClicks();
    claude.sendMessage(
        parseJson(
            "{'type': 'control_request', 'request_id': 'interrupt', 'request': {'subtype': 'interrupt'}}"));
    // In this mode Claude Code reports no Interrupt hook. Its MCP cancellation stops the cell.
    claude.takeMessage("/type", "result");

    sendUserMessage("third task");
    respondWithJsCall(model.takeRequest("third task"), "mark", counter.buildMarkerCell());
    ScriptedModel.Request markResultRequest = model.takeRequest("toolu_mark");
    assertThat(getLastToolResult(markResultRequest)).contains("sentinel: retained");
    counter.assertNoClickAfterMarker();
    respondWithFinalMessage(markResultRequest);
    awaitHook("Stop");
    claude.takeMessage("/type", "result");
  }

  /** Checks that a subagent shares the server and that variables persist after it exits. */
  private void checkSubagent() {
    sendUserMessage("fourth task");
    respondWithToolCall(
        model.takeRequest("fourth task"),
        "spawn",
        "Agent",
        parseJson(
            "{'description': 'sub', 'prompt': 'delegated task', 'run_in_background': false}"));
    respondWithJsCall(model.takeRequest("delegated task"), "sub", "sentinel += ' by a subagent'");
    respondWithFinalMessage(model.takeRequest("toolu_sub"));
    awaitHook("SubagentStop");
    respondWithJsCall(model.takeRequest("toolu_spawn"), "root", "sentinel");
    ScriptedModel.Request rootRequest = model.takeRequest("toolu_root");
    assertThat(getLastToolResult(rootRequest)).contains("retained by a subagent");
    respondWithFinalMessage(rootRequest);
    claude.takeMessage("/type", "result");
  }

  private String queryServerStatus() {
    claude.sendMessage(
        parseJson(
            "{'type': 'control_request', 'request_id': 'status', 'request': {'subtype': 'mcp_status'}}"));
    return claude
        .takeMessage("/response/request_id", "status")
        .at("/response/response/mcpServers/0/status")
        .asText();
  }

  private void awaitHook(String event) {
    JsonNode hookResponse = claude.takeMessage("/subtype", "hook_response", "/hook_event", event);
    assertThat(hookResponse.path("outcome").asText() + hookResponse.path("output").asText())
        .as(hookResponse.toString())
        .isEqualTo("success{}");
  }

  private void sendUserMessage(String text) {
    claude.sendMessage(
        parseJson(
            "{'type': 'user', 'message': {'role': 'user', 'content': '%s'}}".formatted(text)));
  }

  private static String getLastToolResult(ScriptedModel.Request request) {
    return request.body().path("messages").findParents("tool_use_id").getLast().toString();
  }

  private static void respondWithJsCall(ScriptedModel.Request request, String callId, String code) {
    respondWithToolCall(
        request,
        callId,
        JS_TOOL_NAME,
        Json.createObject().put("code", code).put("timeout_ms", 80_000));
  }

  private static void respondWithToolCall(
      ScriptedModel.Request request, String callId, String toolName, JsonNode input) {
    sendModelResponse(
        request,
        parseJson(
            "{'type': 'tool_use', 'id': 'toolu_%s', 'name': '%s', 'input': {}}"
                .formatted(callId, toolName)),
        Json.createObject().put("type", "input_json_delta").put("partial_json", input.toString()),
        "tool_use");
  }

  private static void respondWithFinalMessage(ScriptedModel.Request request) {
    sendModelResponse(
        request,
        parseJson("{'type': 'text', 'text': ''}"),
        parseJson("{'type': 'text_delta', 'text': 'Done.'}"),
        "end_turn");
  }

  private static void sendModelResponse(
      ScriptedModel.Request request, JsonNode block, JsonNode delta, String stopReason) {
    String usage = "'usage': {'input_tokens': 1, 'output_tokens': 1}";
    request.sendEvents(
        parseJson(
            "{'type': 'message_start', 'message': {'id': 'msg_%s', 'type': 'message', 'role': 'assistant', 'model': 'mock', 'content': [], %s}}"
                .formatted(UUID.randomUUID(), usage)),
        parseJson(
            "{'type': 'content_block_start', 'index': 0, 'content_block': %s}".formatted(block)),
        parseJson("{'type': 'content_block_delta', 'index': 0, 'delta': %s}".formatted(delta)),
        parseJson("{'type': 'content_block_stop', 'index': 0}"),
        parseJson(
            "{'type': 'message_delta', 'delta': {'stop_reason': '%s'}, %s}"
                .formatted(stopReason, usage)),
        parseJson("{'type': 'message_stop'}"));
  }
}
