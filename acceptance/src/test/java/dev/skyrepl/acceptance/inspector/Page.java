package dev.skyrepl.acceptance.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.BrowserCommands;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page in headless Chromium, driven with real input through the DevTools protocol. */
final class Page implements WebSocket.Listener {
  private final WebSocket socket;
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonNode>> replies = new ConcurrentHashMap<>();
  private final List<JsonNode> events = new CopyOnWriteArrayList<>();
  private final StringBuilder message = new StringBuilder();
  private String session;

  /** The browser ends with the desktop. */
  Page(TestDesktop desktop) {
    List<String> command = new ArrayList<>(BrowserCommands.buildChromiumCommand(desktop, "about:blank"));
    command.addAll(1, List.of("--headless", "--remote-debugging-port=0"));
    desktop.spawnProcess(command.toArray(String[]::new));
    Pattern address = Pattern.compile("DevTools listening on (\\S+)\n");
    Matcher found =
        WindowFinder.awaitCondition()
            .until(() -> address.matcher(TestFiles.readString(desktop.getHome().getLogFile())), Matcher::find);
    socket =
        ProcessControl.awaitResult(
            HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(found.group(1)), this));
    String target =
        send("Target.createTarget", "{'url': 'about:blank'}").path("targetId").toString();
    session =
        send("Target.attachToTarget", "{'flatten': true, 'targetId': " + target + "}")
            .path("sessionId")
            .asText();
    for (String domain : List.of("Runtime", "Log", "Network")) {
      send(domain + ".enable", "{}");
    }
    send("Emulation.setFocusEmulationEnabled", "{'enabled': true}");
    send(
        "Emulation.setDeviceMetricsOverride",
        "{'width': 1400, 'height': 800, 'deviceScaleFactor': 1, 'mobile': false}");
  }

  void open(String url) {
    send("Page.navigate", Json.createObject().put("url", url).toString());
  }

  JsonNode eval(String expression) {
    JsonNode request =
        Json.createObject()
            .put("expression", expression)
            .put("returnByValue", true)
            .put("awaitPromise", true);
    return send("Runtime.evaluate", request.toString()).at("/result/value");
  }

  /** The text that shows in an element. */
  String text(String selector) {
    return eval("document.querySelector(`%s`)?.innerText".formatted(selector)).asText();
  }

  void awaitText(String selector, String... parts) {
    WindowFinder.awaitCondition().untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  void awaitTrue(String expression) {
    WindowFinder.awaitCondition().alias(expression).until(() -> eval(expression).asBoolean());
  }

  /** Moves the pointer to the middle of the element that an expression gives. */
  JsonNode hover(String element) {
    awaitTrue("Boolean(" + element + ")");
    JsonNode point =
        eval(
            "(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect();"
                + " return {x: r.x + r.width / 2, y: r.y + r.height / 2} })(%s)"
                    .formatted(element));
    mouse("mouseMoved", point);
    return point;
  }

  void click(String element) {
    clickAt(hover(element));
  }

  void clickAt(JsonNode point) {
    mouse("mousePressed", point);
    mouse("mouseReleased", point);
  }

  void press(String key) {
    for (String type : List.of("keyDown", "keyUp")) {
      send("Input.dispatchKeyEvent", "{'type': '%s', 'key': '%s'}".formatted(type, key));
    }
  }

  /** Saves a screenshot under target/screenshots, for a person to look at. */
  void shoot(String name) throws IOException {
    Path folder = Files.createDirectories(Checkout.ROOT.resolve("acceptance/target/screenshots"));
    String png = send("Page.captureScreenshot", "{}").path("data").asText();
    Files.write(folder.resolve(name + ".png"), Base64.getDecoder().decode(png));
  }

  /** The parameters of the events of one kind so far. */
  List<JsonNode> events(String method) {
    return events.stream()
        .filter(event -> event.path("method").asText().equals(method))
        .map(event -> event.path("params"))
        .toList();
  }

  JsonNode send(String method, String params) {
    int id = ids.incrementAndGet();
    CompletableFuture<JsonNode> reply = new CompletableFuture<>();
    replies.put(id, reply);
    ObjectNode request = Json.createObject().put("id", id).put("method", method);
    if (session != null) {
      request.put("sessionId", session);
    }
    ProcessControl.awaitResult(socket.sendText(request.set("params", ServerProcess.parseJson(params)).toString(), true));
    JsonNode answer = ProcessControl.awaitResult(reply);
    assertThat(answer.has("error")).as("%s gave %s", method, answer).isFalse();
    return answer.path("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      JsonNode whole = ServerProcess.parseJson(message.toString());
      message.setLength(0);
      if (whole.has("id")) {
        replies.remove(whole.path("id").asInt()).complete(whole);
      } else {
        events.add(whole);
      }
    }
    from.request(1);
    return null;
  }

  private void mouse(String type, JsonNode point) {
    ObjectNode event = point.deepCopy();
    if (!type.equals("mouseMoved")) {
      event.put("button", "left").put("clickCount", 1);
    }
    send("Input.dispatchMouseEvent", event.put("type", type).toString());
  }
}
