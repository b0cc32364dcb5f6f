package dev.skyrepl.runtime.inspector;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.hooks.ControlClient;
import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Window;
import dev.skyrepl.protocol.pipe.InspectionProtocol;
import dev.skyrepl.runtime.inspector.Inspector.Answer;
import dev.skyrepl.runtime.script.Literal;
import dev.skyrepl.runtime.session.ServerContext;
import dev.skyrepl.runtime.trace.Journal;
import dev.skyrepl.runtime.trace.Trace;
import dev.skyrepl.runtime.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the page can ask, by the last part of the path. */
final class Answers {
  private static final int LONGEST_LINE = 2000;
  private static final Set<String> TAKE_TEXT = Set.of("text field", "password field");

  private Answers() {}

  static Map<String, Answer> of(Trace trace) {
    List<JsonNode> steps = trace.steps().stream().map(Json::toTree).toList();
    return Map.of(
        "about",
        request -> Json.createObject().put("live", false).put("subject", trace.folder().toString()),
        "steps",
        request -> withLines(new Journal.News(1, 0, steps)),
        "picture",
        request -> picture(trace.folder(), request));
  }

  static Map<String, Answer> live(ServerContext driver, boolean stopsAll) {
    Journal journal = driver.getJournal();
    TraceWriter trace = journal.trace();
    ControlClient servers = new ControlClient(StateDirectory.ofCurrentUser());
    Map<String, Answer> answers = new HashMap<>();
    String subject = driver.isPrivateDesktop() ? "private desktop" : "your desktop";
    answers.put("about", request -> Json.createObject().put("live", true).put("subject", subject));
    answers.put("steps", request -> withLines(journal.since(request.path("since").asLong())));
    answers.put("peek", request -> driver.sendInspectorRequest(InspectionProtocol.GET_VIEW, Json.fromTree(request, InspectionProtocol.ViewParams.class)));
    answers.put("pick", request -> pick(driver, Json.fromTree(request, InspectionProtocol.PickParams.class)));
    answers.put("stop", request -> stopsAll ? complied(servers.stopAll()) : done(driver::stopInput));
    answers.put("resume", request -> stopsAll ? complied(servers.resumeAll()) : done(driver::resumeInput));
    if (trace != null) {
      answers.put("picture", request -> picture(trace.folder(), request));
    }
    return answers;
  }

  private static JsonNode done(Runnable action) {
    action.run();
    return Json.createObject();
  }

  private static JsonNode complied(ControlClient.BroadcastResult outcome) throws IOException {
    if (!outcome.failures().isEmpty()) {
      throw new IOException(String.join(" ", outcome.failures()));
    }
    return Json.createObject();
  }

  private static JsonNode picture(Path folder, JsonNode request) throws IOException {
    return Json.createObject().put("url", Trace.picture(folder, request.path("name").asText()));
  }

  /** Adds to each call a line that says it briefly. */
  private static Journal.News withLines(Journal.News news) {
    List<JsonNode> steps = new ArrayList<>();
    for (JsonNode step : news.steps()) {
      ObjectNode copy = step.deepCopy();
      if (copy.path("call") instanceof ObjectNode call) {
        JsonNode args = call.remove("args");
        if (args instanceof ObjectNode fields) {
          fields.remove("window");
        }
        String line = Literal.call(Json.fromTree(call.path("method"), Method.class), args);
        call.put(
            "line", line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line);
      }
      steps.add(copy);
    }
    return new Journal.News(news.revision(), news.oldest(), steps);
  }

  /** A line of code that acts on an element, and needs no variable. */
  private static JsonNode pick(ServerContext driver, InspectionProtocol.PickParams pick) {
    InspectionProtocol.TargetMarker mark = Json.fromTree(driver.sendInspectorRequest(InspectionProtocol.PICK_ELEMENT, pick), InspectionProtocol.TargetMarker.class);
    List<Window> windows =
        List.of(
            Json.fromTree(driver.sendInspectorRequest(Method.LIST_WINDOWS.getWireName(), Json.createObject()), Window[].class));
    ObjectNode args = Json.createObject();
    windows.stream()
        .filter(window -> window.id() == pick.window())
        .map(Window::app)
        .filter(app -> frontOf(app, windows) == pick.window())
        .findAny()
        .ifPresentOrElse(app -> args.put("app", app), () -> args.put("window", pick.window()));
    if (mark.selector() != null) {
      args.set("element", mark.selector());
    } else {
      args.put("x", mark.x()).put("y", mark.y());
    }
    boolean takesText = TAKE_TEXT.contains(requireNonNullElse(mark.role(), ""));
    String call =
        takesText
            ? Literal.call(Method.TYPE_TEXT, args.put("text", ""))
            : Literal.call(Method.CLICK, args);
    return Json.createObject().put("code", "await " + call + ";");
  }

  private static long frontOf(String app, List<Window> windows) {
    return windows.stream().filter(each -> each.app().equals(app)).findFirst().orElseThrow().id();
  }
}
