package dev.skyrepl.acceptance.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Tests one server with {@code --inspect --trace}: live, then through its trace after a kill. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InspectorTest {
  private static final String HTML_INJECTION_TEXT =
      "<img src=x onerror=\"injected=1\"></button>'${injected=1}";

  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final FixtureForm unapprovedForm = FixtureForm.start(desktop, Toolkit.QT5);
  private static final ServerProcess server =
      desktop.startMcpServer("--allow-app", "gtk3-form", "--inspect", "--trace", "trace");
  private static final String url =
      desktop.getHome().runCli("inspect", "--running").requireSuccess().split("\t", -1)[0];
  private static final Path runDirectory = desktop.getHome().getWorkspace().resolve("trace/run-1");
  private static final DevToolsPage page = new DevToolsPage(desktop);

  @BeforeAll
  static void openInspectorPage() {
    server.runCellForText("const window = " + form.getWindowExpression());
    page.openUrl(url);
    page.awaitText("#tree", "button Count");
  }

  @Test
  @Order(1)
  void linksTreeToScreenshotAndGeneratesRunnableCode() throws IOException {
    page.hoverElement(buildRowExpression("button Count"));
    JsonNode bounds =
        server.evaluateJson("sky.find({window, element: {name: 'Count'}})").at("/0/bounds");
    page.awaitTrue("hovered.x.baseVal.value === " + bounds.path("x"));
    JsonNode point =
        page.evaluateExpression(
            "(rect => ({x: rect.x + 5, y: rect.y + 5}))(hovered.getBoundingClientRect())");
    page.clickPoint(point);

    page.awaitText(
        "#code", "await sky.click({ app: \"gtk3-form\", element: { name: \"Count\" } });");
    assertThat(page.getText("#tree [aria-selected=true]")).contains("button Count");
    server.runCellForText(page.getText("#code"));
    form.awaitEvent("click", "Count", 1);
    page.awaitText("#steps", "click", "confirmed");
    page.awaitText("#tree", "Count: 1");
    page.awaitTrue("cursor.firstChild?.x.baseVal.value === " + bounds.path("x"));
    page.saveScreenshot("inspector-live");
  }

  @Test
  void tracksDialogOpenAndClose() {
    server.runCellForText("await sky.click({window, element: {name: 'Open Dialog'}})");
    page.awaitText("#tree", "text field Reason");
    page.clickElement(buildRowExpression("button Cancel"));
    page.awaitText("#code", "Cancel");
    server.runCellForText(page.getText("#code"));
    form.awaitEvent("dialog", "Cancel");
    page.awaitText("#tree", "button Count");
  }

  @Test
  void supportsKeyboardNavigation() {
    page.clickElement(buildRowExpression("check box Wrap"));
    page.awaitText("#code", "Wrap");
    page.pressKey("ArrowDown");
    page.awaitText("#code", "Small");
    page.sendCommand(
        "Browser.grantPermissions",
        "{'permissions': ['clipboardReadWrite', 'clipboardSanitizedWrite']}");
    page.pressKey("Enter");
    page.awaitText("#copy", "Copied");
    assertThat(page.evaluateExpression("navigator.clipboard.readText()").asText())
        .isEqualTo(page.getText("#code"));
  }

  @Test
  void escapesHtmlInAppText() {
    desktop.runCommand(
        "xdotool", "set_window", "--name", HTML_INJECTION_TEXT, Long.toString(form.getWindowId()));
    server.runCellForText(
        "await sky.set_value({window, element: {name: 'Notes'}, value: %s})"
            .formatted(Json.toTree(HTML_INJECTION_TEXT)));

    for (String selector : List.of("#windows", "#tree")) {
      page.awaitText(selector, HTML_INJECTION_TEXT);
    }
    page.awaitText("#steps", "<img src=x");
    assertThat(page.evaluateExpression("[globalThis.injected, document.images.length]").toString())
        .isEqualTo("[null,0]");
  }

  @Test
  void requiresTokenAndShowsOnlyAuthorizedApps() throws Exception {
    String key = url.substring(url.indexOf('#') + 1);
    String token =
        TestFiles.readString(desktop.getHome().getPath().resolve(".local/state/sky-repl/token"))
            .strip();
    String requestBody =
        "{\"includeTree\": true, \"window\": " + unapprovedForm.getWindowId() + "}";

    assertThat(sendPost("view", requestBody, "wrong", "http://127.0.0.1").statusCode())
        .isEqualTo(401);
    assertThat(sendPost("view", requestBody, key, "http://example.org").statusCode())
        .isEqualTo(403);
    assertThat(
            sendPost("screenshot", "{\"name\": \"trace.jsonl\"}", key, "http://localhost")
                .statusCode())
        .isEqualTo(409);
    JsonNode view =
        ServerProcess.parseJson(sendPost("view", requestBody, token, "http://127.0.0.1").body());
    assertThat(view.at("/window/app").asText()).isEqualTo("gtk3-form");
    page.awaitText("#windows button:disabled", unapprovedForm.getTitle());
  }

  @Test
  void stopCancelsRunningCellAndBlocksInputUntilResumed() {
    String clickCall = "sky.click({window, element: {name: 'Refresh'}})";
    var cell =
        server.startCell(
            "await sky.wait_for({window, element: {name: 'Never'}, timeout_ms: 60000})");
    page.awaitText("#steps li.call:last-child", "wait_for", "running", "Never");

    page.clickElement("document.getElementById('stop')");

    assertThat(ProcessControl.awaitResult(cell).text()).contains("stopped");
    assertThat(server.evaluateError(clickCall).path("code").asText()).isEqualTo("cancelled");
    page.awaitText("#status", "Stopped");
    page.clickElement("resume");
    page.awaitTrue("resume.hidden");
    server.runCellForText("await " + clickCall);
    form.awaitEvent("click", "Refresh");
    assertThat(form.readEventValues("click", "Refresh")).hasSize(1);
  }

  @Test
  void redactsPasswordInPageAndTrace() {
    String fieldArguments = "window, element: {name: 'Password'}";
    server.runCellForText("const password = 'tr0ub4dor'; console.log(password)");
    page.awaitText("#steps", "const password = •••");
    assertThat(TestFiles.readString(runDirectory.resolve("trace.jsonl"))).doesNotContain("tr0ub");
    server.runCellForText(
        "await sky.set_value({%s, value: password}); password".formatted(fieldArguments));
    server.runCellForText(
        "await sky.type_text({%s, text: 'batt' + 'ery'})".formatted(fieldArguments));
    server.runCellForText("for (const key of 'xqzj') await sky.press_key({window, key})");
    server.runCellForText("await sky.paste({%s, text: 'staple'})".formatted(fieldArguments));
    form.awaitEvent("change", "Password", "tr0ub4dorbatteryxqzjstaple");
    server.runCell(
        "await sky.type_text({window, element: {name: 'Pasword'}, timeout_ms: 0, text: 'mistyped'})");
    server.runCellForText(
        "await sky.set_value({window, element: {role: 'text field', name: 'Name'}, value: 'Lovelace'})");
    server.runCellForText(
        "await sky.type_text({window, element: {name: 'Notes'}, text: 'me\\tafter-a-tab'})");
    server.runCellForText(
        "await sky.set_value({window, element: {name: 'Colour'}, value: 'Green'})");
    var runningCell =
        server.startCell("await new Promise(() => setTimeout(() => 'not-yet-typed', 60000))");
    page.awaitText("#steps li:last-child", "running", "setTimeout");

    for (String recordedText :
        List.of(
            page.getText("#steps"), TestFiles.readString(runDirectory.resolve("trace.jsonl")))) {
      assertThat(recordedText)
          .doesNotContain("after-a-tab")
          .contains("Lovelace", "Green", "•••")
          .doesNotContain(
              "tr0ub", "batt", "ery'", "xqzj", "\"q\"", "staple", "mistyped", "not-yet");
    }
    server.interruptTurn();
    ProcessControl.awaitResult(runningCell);

    JsonNode bounds =
        server.evaluateJson("sky.find({%s})".formatted(fieldArguments)).at("/0/bounds");
    String countColorsFunction =
        """
        (async ({x, y, width, height}) => {
          const context = new OffscreenCanvas(width, height).getContext('2d');
          await layers.firstChild.decode();
          context.drawImage(layers.firstChild, -x, -y);
          return new Set(new Uint32Array(context.getImageData(0, 0, width, height).data.buffer)).size;
        })
        """;
    assertThat(page.evaluateExpression(countColorsFunction + "(" + bounds + ")").asInt())
        .as("distinct color count in the password field")
        .isOne();
  }

  @Test
  void cellsCannotReadTrace() {
    String readTemplate = "(await import('fs')).readFileSync('%s')";
    TestFiles.writeString(runDirectory.resolveSibling("beside"), "");
    server.runCellForText(readTemplate.formatted(runDirectory.resolveSibling("beside")));
    assertThat(server.runCell(readTemplate.formatted(runDirectory.resolve("trace.jsonl"))).text())
        .contains("EACCES");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void traceOfKilledServerIsCompletePrivateAndNavigable() throws IOException {
    server.runCellForText("await sky.click({window, element: {name: 'Bold'}})");
    var unused = server.startCell("await sky.wait_for({title: 'Crash', timeout_ms: 60000})");
    page.awaitText("#steps li.call:last-child", "Crash");
    server.getProcess().toHandle().destroyForcibly();
    page.awaitText("#status", "the server has exited");

    try (Stream<Path> files = Files.walk(runDirectory)) {
      assertThat(files)
          .hasSizeGreaterThan(3)
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .endsWith("------"));
    }
    Process viewer =
        desktop.spawnProcess(desktop.getHome().buildLauncherCommand("inspect", "trace"));
    page.openUrl(viewer.inputReader(UTF_8).readLine());
    page.awaitText("#subject", "Trace");
    page.awaitText("#details", "Count: 1");
    page.pressKey("End");
    page.awaitText("#details", "cut off", "Crash");
    page.pressKey("ArrowUp");
    page.pressKey("ArrowUp");
    page.awaitText("#details", "confirmed", "Bold");
    page.awaitTrue("cursor.children.length === 2");
    page.saveScreenshot("inspector-trace");
    String imageUrlExpression = "layers.firstChild.href.baseVal";
    String previousImageUrl = page.evaluateExpression(imageUrlExpression).asText();
    page.pressKey("ArrowRight");
    page.awaitTrue("cursor.children.length === 0");
    assertThat(page.evaluateExpression(imageUrlExpression).asText())
        .startsWith("data:image/")
        .isNotEqualTo(previousImageUrl);

    assertThat(page.getEvents("Runtime.exceptionThrown")).isEmpty();
    assertThat(page.getEvents("Log.entryAdded"))
        .noneMatch(entry -> entry.toString().contains("\"security\""));
    assertThat(page.getEvents("Network.requestWillBeSent"))
        .map(request -> request.at("/request/url").asText())
        .isNotEmpty()
        .allMatch(
            address -> address.startsWith("http://127.0.0.1:") || address.startsWith("data:"));
  }

  private static String buildRowExpression(String textPrefix) {
    return "[...tree.children].find(row => row.innerText.startsWith('%s'))".formatted(textPrefix);
  }

  private static HttpResponse<String> sendPost(
      String endpoint, String body, String token, String origin)
      throws IOException, InterruptedException {
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client.send(
          HttpRequest.newBuilder(URI.create(url).resolve("/api/" + endpoint))
              .headers("Authorization", "Bearer " + token, "Origin", origin)
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }
  }
}
