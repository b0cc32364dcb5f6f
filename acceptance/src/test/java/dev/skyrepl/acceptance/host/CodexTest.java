package dev.skyrepl.acceptance.host;

import static dev.skyrepl.acceptance.harness.ServerProcess.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests the real Codex binary offline, with the plugin installed and a scripted model. */
class CodexTest {
  @AutoClose private final TestDesktop desktop = TestDesktop.start();
  private final TestHome home = desktop.getHome();
  private final ClickCounter counter = new ClickCounter(FixtureForm.start(desktop, Toolkit.GTK3));
  private ScriptedModel model;
  private JsonLinesProcess codex;
  private String threadId;
  private int lastId;

  @Test
  void installsPluginControlsAppAndStopsOnEveryHook() throws IOException {
    try (ScriptedModel scriptedModel = new ScriptedModel(home, "/v1/responses")) {
      model = scriptedModel;
      installPlugin();
      try (JsonLinesProcess hostProcess =
          new JsonLinesProcess(home, "env", "codex", "app-server")) {
        codex = hostProcess;
        trustHooksAndStartThread();
        checkAppControlAfterConsent();
        checkInterrupt();
        checkSubagent();
      }
    }
  }

  private void installPlugin() {
    home.getEnvironment()
        .merge(
            "PATH",
            Checkout.ROOT + "/acceptance/node_modules/.bin:",
            (currentPath, pathPrefix) -> pathPrefix + currentPath);
    String settings =
        """
        # A comment by the user.
        model = "mock"
        model_provider = "mock"
        approval_policy = "on-request"
        check_for_update_on_startup = false
        [analytics]
        enabled = false
        [features]
        apps = false
        remote_plugin = false
        [model_providers.mock]
        name = "mock"
        wire_api = "responses"
        base_url = "%s/v1"
        """
            .formatted(model.getUrl());
    Path configFile = TestFiles.writeString(home.getPath().resolve(".codex/config.toml"), settings);
    home.runCli("install", "codex", "--deny-app", counter.form().getAppId()).requireSuccess();
    assertThat(home.runCli("install", "codex").requireSuccess()).contains("/hooks");
    assertThat(TestFiles.readString(configFile))
        .startsWith(settings)
        .containsOnlyOnce("sky-repl@sky-repl");
  }

  private void trustHooksAndStartThread() {
    sendRequest("initialize", parseJson("{'clientInfo': {'name': 'acceptance', 'version': '1'}}"));
    codex.sendMessage(parseJson("{'method': 'initialized'}"));
    JsonNode hooks =
        sendRequest("hooks/list", parseJson("{'cwds': ['%s']}".formatted(home.getWorkspace())))
            .at("/data/0/hooks");
    assertThat(hooks).hasSize(3);
    ObjectNode trustParams = Json.createObject().put("reloadUserConfig", true);
    for (JsonNode hook : hooks) {
      trustParams
          .withArrayProperty("edits")
          .addObject()
          .put("keyPath", "hooks.state." + hook.path("key") + ".trusted_hash")
          .put("mergeStrategy", "replace")
          .set("value", hook.path("currentHash"));
    }
    sendRequest("config/batchWrite", trustParams);
    threadId =
        sendRequest("thread/start", Json.createObject().put("cwd", home.getWorkspace().toString()))
            .at("/thread/id")
            .asText();
    codex.takeMessage("/method", "mcpServer/startupStatus/updated", "/params/status", "ready");
  }

  private void checkAppControlAfterConsent() {
    startTurn("first task");
    ScriptedModel.Request firstRequest = model.takeRequest("first task");
    assertThat(firstRequest.body().toString())
        .contains("mcp__sky_repl", "sky-repl/SKILL.md")
        .doesNotContain("turn_ended");
    respondWithJsCall(
        firstRequest,
        "look",
        "await %s; await sky.get_window_state({window: %s}); nodeRepl.cwd"
            .formatted(counter.buildClickCall("Count"), counter.form().getWindowExpression()));
    JsonNode prompt = codex.takeMessage("/method", "mcpServer/elicitation/request");
    assertThat(prompt.at("/params/message").asText()).contains(counter.form().getAppId());
    assertThat(counter.form().readEvents()).isEmpty();
    codex.sendMessage(
        Json.createObject()
            .<ObjectNode>set("id", prompt.path("id"))
            .set("result", parseJson("{'action': 'accept', 'content': {}}")));
    ScriptedModel.Request secondRequest = model.takeRequest("call-look");
    assertThat(getLastInputItem(secondRequest))
        .contains("input_image", "data:image/", home.getWorkspace().toString());
    counter.form().awaitEvent("click", "Count", 1);
    respondWithFinalMessage(secondRequest);
    awaitHook("stop");
    codex.takeMessage("/method", "turn/completed");
  }

  private void checkInterrupt() {
    String turnId = startTurn("second task");
    respondWithJsCall(model.takeRequest("second task"), "loop", counter.buildClickLoopCell());
    counter.awaitClicks();
    sendRequest(
        "turn/interrupt", Json.createObject().put("threadId", threadId).put("turnId", turnId));
    awaitHook("interrupt");
    codex.takeMessage("/method", "turn/completed", "/params/turn/status", "interrupted");

    startTurn("third task");
    respondWithJsCall(model.takeRequest("third task"), "mark", counter.buildMarkerCell());
    ScriptedModel.Request markResultRequest = model.takeRequest("call-mark");
    assertThat(getLastInputItem(markResultRequest)).contains("sentinel: retained");
    counter.assertNoClickAfterMarker();
    respondWithFinalMessage(markResultRequest);
    awaitHook("stop");
    codex.takeMessage("/method", "turn/completed");
  }

  /** Checks that the root agent's running cell is not interrupted when a subagent stops. */
  private void checkSubagent() {
    startTurn("fourth task");
    respondWithToolCall(
        model.takeRequest("fourth task"),
        "spawn",
        "multi_agent_v1",
        "spawn_agent",
        parseJson("{'message': 'delegated task'}"));
    String clickLoopCode =
        "import fs from 'fs'; while (!fs.existsSync('go')) await "
            + counter.buildClickCall("Count");
    respondWithJsCall(model.takeRequest("call-spawn"), "root", clickLoopCode + "; 'unharmed'");
    counter.awaitClicks();
    respondWithJsCall(
        model.takeRequest("delegated task"),
        "sub",
        "nodeRepl.write('in a subagent, sentinel is ' + typeof sentinel)");
    ScriptedModel.Request subagentRequest = model.takeRequest("call-sub");
    assertThat(getLastInputItem(subagentRequest)).contains("sentinel is undefined");
    respondWithFinalMessage(subagentRequest);
    awaitHook("subagentStop");
    counter.awaitClicks();
    TestFiles.writeString(home.getWorkspace().resolve("go"), "");
    ScriptedModel.Request rootRequest = model.takeRequest("call-root");
    assertThat(
            rootRequest
                .body()
                .path("input")
                .valueStream()
                .filter(item -> item.has("output"))
                .toList()
                .getLast()
                .toString())
        .contains("unharmed");
  }

  private void awaitHook(String event) {
    JsonNode hookRun =
        codex
            .takeMessage("/method", "hook/completed", "/params/run/eventName", event)
            .at("/params/run");
    assertThat(hookRun.path("status").asText()).as(hookRun.toString()).isEqualTo("completed");
  }

  private String startTurn(String text) {
    String params =
        "{'threadId': '%s', 'input': [{'type': 'text', 'text': '%s'}]}".formatted(threadId, text);
    return sendRequest("turn/start", parseJson(params)).at("/turn/id").asText();
  }

  private JsonNode sendRequest(String method, JsonNode params) {
    String id = "request-" + ++lastId;
    codex.sendMessage(
        Json.createObject().put("id", id).put("method", method).set("params", params));
    JsonNode response = codex.takeMessage("/id", id);
    assertThat(response.has("result")).as(response.toString()).isTrue();
    return response.path("result");
  }

  private static String getLastInputItem(ScriptedModel.Request request) {
    return request.body().path("input").valueStream().toList().getLast().toString();
  }

  private void respondWithJsCall(ScriptedModel.Request request, String id, String code) {
    respondWithToolCall(
        request,
        id,
        "mcp__sky_repl",
        "js",
        Json.createObject().put("code", code).put("timeout_ms", 80_000));
  }

  private void respondWithToolCall(
      ScriptedModel.Request request, String id, String namespace, String name, JsonNode arguments) {
    sendModelResponse(
        request,
        Json.createObject()
            .put("type", "function_call")
            .put("call_id", "call-" + id)
            .put("namespace", namespace)
            .put("name", name)
            .put("arguments", arguments.toString()));
  }

  private void respondWithFinalMessage(ScriptedModel.Request request) {
    sendModelResponse(
        request,
        parseJson(
            "{'type': 'message', 'role': 'assistant', 'id': 'msg-%d', 'content': [{'type': 'output_text', 'text': 'Done.'}]}"
                .formatted(++lastId)));
  }

  private void sendModelResponse(ScriptedModel.Request request, JsonNode item) {
    JsonNode response = Json.createObject().put("id", "response-" + ++lastId);
    request.sendEvents(
        Json.createObject().put("type", "response.created").set("response", response),
        Json.createObject().put("type", "response.output_item.done").set("item", item),
        Json.createObject().put("type", "response.completed").set("response", response));
  }
}
