package dev.skyrepl.acceptance.host;

import static dev.skyrepl.acceptance.harness.HttpServerProcess.createMessage;
import static dev.skyrepl.acceptance.harness.HttpServerProcess.parseResult;
import static dev.skyrepl.acceptance.harness.HttpServerProcess.sendRequest;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.net.http.HttpRequest;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests Streamable HTTP behavior that the SDK clients do not exercise. */
class HttpTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5);
  private static final InputMonitor inputMonitor = new InputMonitor(desktop);
  private static final HttpServerProcess httpServer =
      HttpServerProcess.start(desktop.getHome(), "--allow-app", form.getAppId());

  @Test
  void requiresBearerTokenAndSameOrigin() {
    JsonNode initializeMessage = createMessage("initialize", Json.createObject());
    assertThat(
            sendRequest(
                    httpServer
                        .buildRequest(initializeMessage)
                        .setHeader("Authorization", "Bearer wrong"))
                .statusCode())
        .isEqualTo(401);
    assertThat(
            sendRequest(httpServer.buildRequest(initializeMessage, "Origin", "http://page.invalid"))
                .statusCode())
        .isEqualTo(403);
    assertThat(
            sendRequest(
                    httpServer
                        .buildRequest(initializeMessage)
                        .POST(HttpRequest.BodyPublishers.ofString("{oops")))
                .body())
        .contains("Not JSON");
    assertThat(
            sendRequest(httpServer.buildRequest(createMessage("ping", Json.createObject()))).body())
        .contains("Send initialize first");
  }

  @Test
  void reportsPortInUse() {
    ProcessResult secondServerResult =
        desktop.getHome().runCli("mcp", "--http", Integer.toString(httpServer.url().getPort()));
    assertThat(secondServerResult.exitCode()).isOne();
    assertThat(secondServerResult.stderr())
        .contains("Cannot listen on 127.0.0.1:" + httpServer.url().getPort());
  }

  @Test
  void evictsAbandonedSessionsButRetainsSessionsWithVariables() {
    try (JavaSdkClient statefulClient =
        JavaSdkClient.connect(JavaSdkClient.createHttpTransport(httpServer), null)) {
      statefulClient.runCell("var sentinel = 'retained'").requireSuccess();
      for (int i = 0; i < 40; i++) {
        assertThat(
                sendRequest(
                        httpServer.buildRequest(createMessage("initialize", Json.createObject())))
                    .statusCode())
            .isEqualTo(200);
      }
      assertThat(statefulClient.runCell("nodeRepl.write(sentinel)").requireSuccess())
          .isEqualTo("retained");
    }
  }

  @Test
  void concurrentTypingIsNeverInterleaved() {
    Stream.of("a", "b")
        .map(
            letter ->
                HttpServerProcess.sendRequestAsync(buildJsRequest(letter, buildTypingCell(letter))))
        .toList()
        .forEach(
            responseFuture ->
                parseResult(ProcessControl.awaitResult(responseFuture)).requireSuccess());
    WindowFinder.awaitCondition().until(() -> form.awaitEvent("change", "Notes").length() == 240);
    assertThat(form.awaitEvent("change", "Notes")).matches("(a{30}|b{30}){8}");
  }

  @Test
  void disconnectCancelsStatelessCall() {
    form.clearEvents();
    ClickCounter counter = new ClickCounter(form);
    var pendingResponse =
        HttpServerProcess.sendRequestAsync(
            buildJsRequest("hangs up", counter.buildClickLoopCell()));
    counter.awaitClicks();
    pendingResponse.cancel(true);
    assertThat(
            parseResult(sendRequest(buildJsRequest("hangs up", counter.buildMarkerCell())))
                .requireSuccess())
        .isEqualTo("sentinel: retained");
    counter.assertNoClickAfterMarker();
  }

  @Test
  void consentRoundTripResumesSuspendedCellWithoutRerun() {
    form.clearEvents();
    String code =
        "await %s; await sky.press_key({window: %s, key: 'a'}); 'done'"
            .formatted(
                new ClickCounter(form).buildClickCall("Noop"), inputMonitor.getWindowExpression());
    JsonNode inputRequest = parseResult(sendRequest(buildJsRequest("parks", code))).rawJson();
    assertThat(inputRequest.at("/inputRequests/consent/params/message").asText()).contains("xev");
    form.awaitEvent("click", "Noop");

    JsonNode repeatedInputRequest =
        parseResult(sendRequest(buildResumeRequest("parks", code, inputRequest, "{}"))).rawJson();
    assertThat(repeatedInputRequest.path("resultType").asText()).isEqualTo("input_required");
    String acceptResponse = "{'consent': {'action': 'accept'}}";
    assertThat(
            sendRequest(
                    buildResumeRequest(
                        "parks", "'other code'", repeatedInputRequest, acceptResponse))
                .body())
        .contains("Nothing was run");
    assertThat(
            parseResult(
                    sendRequest(
                        buildResumeRequest("parks", code, repeatedInputRequest, acceptResponse)))
                .requireSuccess())
        .contains("done");
    assertThat(
            sendRequest(buildResumeRequest("parks", code, repeatedInputRequest, acceptResponse))
                .body())
        .contains("Nothing was run");

    inputMonitor.syncEventCount();
    assertThat(inputMonitor.getKeyPressCount()).isOne();
    assertThat(form.readEventValues("click", "Noop")).hasSize(1);
  }

  @Test
  void nextCallCancelsSuspendedCell() {
    String code =
        "var sentinel = 'retained'; await sky.get_window_state({window: %s})"
            .formatted(inputMonitor.getWindowExpression());
    JsonNode inputRequest = parseResult(sendRequest(buildJsRequest("consent", code))).rawJson();
    assertThat(
            parseResult(sendRequest(buildJsRequest("consent", "nodeRepl.write(sentinel)")))
                .requireSuccess())
        .isEqualTo("retained");
    assertThat(
            parseResult(
                    sendRequest(
                        buildResumeRequest(
                            "consent", code, inputRequest, "{'consent': {'action': 'accept'}}")))
                .text())
        .contains("a newer call arrived");
  }

  private static String buildTypingCell(String letter) {
    return """
        const element = {role: 'text field', name: 'Notes'}, text = '%s'.repeat(30);
        for (let i = 0; i < 4; i++) await sky.type_text({window: %s, element, text, timeout_ms: 60000});
        """
        .formatted(letter, form.getWindowExpression());
  }

  private static HttpRequest.Builder buildJsRequest(String kernelName, String code) {
    return httpServer.buildStatelessCall(createCallParams(kernelName, code));
  }

  private static HttpRequest.Builder buildResumeRequest(
      String kernelName, String code, JsonNode inputRequest, String responses) {
    return httpServer.buildStatelessCall(
        createCallParams(kernelName, code)
            .put("requestState", inputRequest.path("requestState").asText())
            .set("inputResponses", ServerProcess.parseJson(responses)));
  }

  private static ObjectNode createCallParams(String kernelName, String code) {
    ObjectNode params = Json.createObject().put("name", "js");
    params
        .putObject("arguments")
        .put("kernel", kernelName)
        .put("code", code)
        .put("timeout_ms", 80_000);
    return params;
  }
}
