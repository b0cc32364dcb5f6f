package dev.skyrepl.runtime.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Window;
import dev.skyrepl.protocol.pipe.InspectionProtocol;
import dev.skyrepl.runtime.script.SourceFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a trace into a script. What holds for one run only goes: window ids become variables, and
 * indexes and points become selectors.
 */
public final class Replay {
  private static final int TIME_FOR_A_WINDOW_MS = 15_000;
  private static final List<String> OF_ONE_RUN = List.of("element_index", "x", "y", "screenshotId");

  private final List<String> lines = new ArrayList<>();
  private final Map<Long, String> variables = new HashMap<>();
  private int declared;
  private int secrets;
  private long lastWindow;

  private Replay() {}

  public static String of(Trace trace) {
    Replay replay = new Replay();
    for (Step step : trace.steps()) {
      Step.Invocation call = step.call();
      if (call != null
          && (!call.method().getKind().isRepeatable() || call.method() == Method.WAIT_FOR)) {
        replay.add(step, call);
      }
    }
    return replay.preamble() + String.join("", replay.lines);
  }

  private String preamble() {
    String head = "// Exported from a trace. Replay it with: sky-repl run FILE\n\n";
    return secrets == 0
        ? head
        : head
            + "// The trace does not hold what was typed into password fields, or may have been.\n"
            + "const secrets = [%s];\n"
                .formatted(String.join(", ", Collections.nCopies(secrets, "null")))
            + "if (secrets.includes(null)) throw new Error(\"Fill in `secrets` first.\");\n\n";
  }

  private void add(Step step, Step.Invocation call) {
    if (step.status() != Step.Status.OK) {
      SkyException.Data error = call.error();
      line(
          "// Step %d, %s, is left out: %s."
              .formatted(
                  step.id(),
                  call.method().getWireName(),
                  error == null
                      ? "the trace ends during it"
                      : error.code().getWireName() + ", sent: " + error.sent().getWireName()));
      return;
    }
    ObjectNode args = call.args().deepCopy();
    args.remove("capture_after");
    InspectionProtocol.ActionRecord account = call.account();
    if (account != null && account.window() != null) {
      args = in(variableFor(account.window()), args);
      retarget(call.method(), args, account.aims());
    } else if (args.has("window")) {
      args = inNamedWindow(args);
    }
    for (String field : List.of("text", "value", "key")) {
      if (args.path(field).asText().contains(Secrets.MASK)) {
        args.remove(field);
        args.set(field, SourceFormatter.createRawNode("secrets[" + secrets++ + "]"));
      }
    }
    Window found = call.window();
    String target =
        found == null || variables.containsKey(found.id()) ? "" : "const " + declare(found) + " = ";
    line(target + "await " + SourceFormatter.formatCall(call.method(), args) + ";");
  }

  /** For a call of which nothing is known but its arguments. */
  private ObjectNode inNamedWindow(ObjectNode args) {
    JsonNode window = args.path("window");
    String variable = variables.get(window.path("id").asLong(window.asLong()));
    if (variable != null) {
      return in(variable, args);
    }
    return window.has("app")
        ? args.<ObjectNode>without("window").set("app", window.get("app"))
        : args;
  }

  private static ObjectNode in(String variable, ObjectNode args) {
    ObjectNode first = Json.createObject().set("window", SourceFormatter.createRawNode(variable));
    return first.setAll(args.<ObjectNode>without(List.of("window", "app")));
  }

  /** Some toolkits show the same dialog again, so one is awaited whenever the run returns to it. */
  private String variableFor(Window window) {
    String known = variables.get(window.id());
    if (known != null && (window.owner() == null || window.id() == lastWindow)) {
      lastWindow = window.id();
      return known;
    }
    JsonNode wanted =
        Json.createObject()
            .put("app", window.app())
            .put("title", window.title())
            .put("timeout_ms", TIME_FOR_A_WINDOW_MS);
    String variable = declare(window);
    line("const " + variable + " = await " + SourceFormatter.formatCall(Method.WAIT_FOR, wanted) + ";");
    return variable;
  }

  private String declare(Window window) {
    String variable = (window.owner() == null ? "window" : "dialog") + ++declared;
    variables.put(window.id(), variable);
    lastWindow = window.id();
    return variable;
  }

  private void retarget(Method method, ObjectNode args, List<InspectionProtocol.TargetMarker> aims) {
    if (method == Method.DRAG && aims.size() == 2) {
      args.remove(List.of("from_x", "from_y", "to_x", "to_y", "screenshotId"));
      aim(args.withObjectProperty("from"), aims.getFirst(), false);
      aim(args.withObjectProperty("to"), aims.getLast(), false);
    } else if (!aims.isEmpty()) {
      aim(args, aims.getFirst(), true);
    }
  }

  /**
   * Leaves a selector or a cell as the script gave it.
   *
   * @param anywhere it does not matter where in an element a point lies
   */
  private void aim(ObjectNode target, InspectionProtocol.TargetMarker mark, boolean anywhere) {
    if (target.hasNonNull("element") || target.hasNonNull("cell")) {
      return;
    }
    boolean wasIndex = target.hasNonNull("element_index");
    target.remove(OF_ONE_RUN);
    ObjectNode selector = mark.selector();
    if (selector != null && (wasIndex || anywhere)) {
      // While an app is still catching up, a name alone could match something else.
      target.putObject("element").put("role", mark.role()).setAll(selector);
    } else {
      line("// No selector stands for this point, so it needs the window at its recorded size.");
      target.put("x", mark.x()).put("y", mark.y());
    }
  }

  private void line(String text) {
    lines.add(text + "\n");
  }
}
