package dev.skyrepl.runtime.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Verdict;
import dev.skyrepl.protocol.pipe.CheckResult;
import dev.skyrepl.protocol.pipe.Grants;
import dev.skyrepl.protocol.pipe.SelfTestEvent;
import dev.skyrepl.runtime.helper.HelperLauncher;
import dev.skyrepl.runtime.helper.HelperSupervisor;
import dev.skyrepl.runtime.helper.HelperTimeouts;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens a sample window and operates it through the helper API. The oracle is the window's process,
 * which prints the text field's content each time its button is pressed.
 */
final class SelfTest {
  private static final String REMEDY =
      "Please report this as a bug, and include the complete output.";
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);

  /** Disables consent prompts, and routes input as on a user's desktop. */
  private static final Grants GRANTS =
      new Grants(true, List.of(), List.of(), List.of(), true, false, List.of());

  private final DoctorReport report;
  private final HelperSupervisor helperSupervisor;
  private final BlockingQueue<SelfTestEvent> events = new LinkedBlockingQueue<>();
  private final String title = "sky-repl self-test " + ProcessHandle.current().pid();
  private final List<String> screenshotUrls = new ArrayList<>();
  private @Nullable Process sampleProcess;
  private JsonNode window = Json.createObject();
  private String expectedText = "";

  private SelfTest(DoctorReport report, HelperSupervisor helperSupervisor) {
    this.report = report;
    this.helperSupervisor = helperSupervisor;
  }

  static void run(DoctorReport report, Map<String, String> environment) {
    try (HelperSupervisor helperSupervisor =
        new HelperSupervisor(() -> HelperLauncher.start(environment), HelperTimeouts.DEFAULT)) {
      new SelfTest(report, helperSupervisor).run(environment);
    }
  }

  private void run(Map<String, String> environment) {
    String windowRemedy = "Fix the failed checks above, or the cause in this message.";
    try {
      if (report.runCheck("test window", windowRemedy, () -> openWindow(environment))
          && report.runCheck("test read", REMEDY, this::checkTree)) {
        report.runCheck("test capture", REMEDY, this::checkCapture);
        report.runCheck("test value", REMEDY, this::checkSetValue);
        report.runCheck("test background", REMEDY, () -> checkInput("background", " 世界"));
        report.runCheck("test foreground", REMEDY, () -> checkInput("foreground", " and more"));
        report.runCheck("test capture anew", REMEDY, this::checkCapture);
      }
    } finally {
      if (sampleProcess != null) {
        sampleProcess.destroyForcibly();
      }
    }
  }

  private String openWindow(Map<String, String> environment) throws Exception {
    Process process = HelperLauncher.start(environment, CheckResult.SAMPLE_ARGUMENT, title);
    sampleProcess = process;
    Thread.ofPlatform().daemon().start(() -> readEvents(process));
    awaitEvent();
    window = sendCall(Method.WAIT_FOR, Json.createObject().put("title", title));
    return "the window opened and is listed";
  }

  private void readEvents(Process process) {
    String cause = "The sample process exited.";
    try (BufferedReader reader = process.inputReader(UTF_8)) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        events.add(Json.MAPPER.readValue(line, SelfTestEvent.class));
      }
    } catch (IOException e) {
      cause = "The output of the sample process cannot be read: " + e.getMessage();
    }
    events.add(new SelfTestEvent(SelfTestEvent.Kind.FAILED, cause));
  }

  private String checkTree() throws IOException {
    sendCall(Method.WAIT_FOR, buildTargetArguments("button"));
    sendCall(Method.WAIT_FOR, buildTargetArguments("text field"));
    ObjectNode treeOnlyArguments =
        Json.createObject().put("include_text", true).put("include_screenshot", false);
    JsonNode degradedReason =
        sendCall(Method.GET_WINDOW_STATE, treeOnlyArguments.set("window", window))
            .at("/accessibility/degraded");
    if (degradedReason.isTextual()) {
      throw new IOException(degradedReason.asText());
    }
    return "the tree contains the text field and the button";
  }

  private String checkSetValue() throws IOException {
    expectedText = "Grüße";
    ObjectNode arguments = buildTargetArguments("text field").put("value", expectedText);
    return "the value was set by route " + enterText(Method.SET_VALUE, arguments);
  }

  /** Calls {@code method}, verifies that its effect is confirmed, and returns its input route. */
  private String enterText(Method method, ObjectNode arguments) throws IOException {
    Verdict verdict = Json.fromTree(sendCall(method, arguments), Verdict.class);
    if (verdict.effect() != Verdict.Effect.CONFIRMED) {
      throw new IOException("The text was not read back: " + Json.toTree(verdict));
    }
    return verdict.route();
  }

  private String checkInput(String deliveryMode, String text) throws Exception {
    ObjectNode arguments = buildTargetArguments("text field").put("text", text);
    String typingRoute = enterText(Method.TYPE_TEXT, arguments.put("delivery_mode", deliveryMode));
    expectedText += text;
    JsonNode clickVerdict =
        sendCall(Method.CLICK, buildTargetArguments("button").put("delivery_mode", deliveryMode));
    String actualText = awaitEvent().text();
    if (!actualText.equals(expectedText)) {
      throw new IOException(
          "After \"%s\" was typed, the window reported: %s".formatted(expectedText, actualText));
    }
    return "the text was delivered by route %s, and the click by route %s"
        .formatted(typingRoute, clickVerdict.path("route").asText());
  }

  /** Checks that the screenshot changes after typing, which a blank or wrong image would not. */
  private String checkCapture() throws IOException {
    JsonNode state = sendCall(Method.GET_WINDOW_STATE, Json.createObject().set("window", window));
    JsonNode screenshot = state.at("/screenshots/0");
    if (screenshotUrls.contains(screenshot.path("url").asText())) {
      throw new IOException("The screenshot did not change after the text was typed.");
    }
    screenshotUrls.add(screenshot.path("url").asText());
    String size = screenshot.path("width") + " by " + screenshot.path("height") + " pixels";
    return screenshotUrls.size() > 1 ? size + ", changed" : size;
  }

  private ObjectNode buildTargetArguments(String role) {
    ObjectNode arguments = Json.createObject().set("window", window);
    ObjectNode element = arguments.putObject("element").put("role", role);
    if (role.equals("button")) {
      element.put("name", "Press");
    }
    return arguments;
  }

  private JsonNode sendCall(Method method, ObjectNode arguments) {
    arguments.put("timeout_ms", CALL_TIMEOUT.toMillis() / 2);
    return helperSupervisor.sendCall(
        method, arguments, GRANTS, "self-test", Call.withTimeout(CALL_TIMEOUT));
  }

  private SelfTestEvent awaitEvent() throws IOException, InterruptedException {
    SelfTestEvent event = events.poll(CALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    if (event == null) {
      throw new IOException(
          "The sample process printed no event within " + CALL_TIMEOUT.toSeconds() + " s.");
    } else if (event.kind() == SelfTestEvent.Kind.FAILED) {
      throw new IOException(event.text());
    }
    return event;
  }
}
