package dev.skyrepl.acceptance.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.awaitility.core.ConditionTimeoutException;

/** Times cua-driver's actions on the form: in the background, or else in the foreground. */
final class CuaOnForm {
  private static final Duration TO_ARRIVE = Duration.ofSeconds(2);

  /** Its time is NaN if the action never arrived. */
  record Timing(double millis, boolean foreground) {
    static final Timing NONE = new Timing(Double.NaN, false);
  }

  private final Rig rig;
  private final Cua cua;
  private final FixtureForm form;
  private final ObjectNode address;
  private int round;

  CuaOnForm(Rig rig, Cua cua, FixtureForm form) {
    this.rig = rig;
    this.cua = cua;
    this.form = form;
    address = Cua.address(rig.desktop(), form.getWindowId());
    // It takes a point only once it has made a screenshot.
    cua.observe(address, false, true);
  }

  Timing click(String name, String event) {
    return time("click", event, name, to -> aim(to, "[a-z ]*(?:button|box) \"" + name + "\""));
  }

  Timing setSlider() {
    return time(
        "set_value",
        "change",
        "Volume",
        to -> aim(to, "slider").put("value", "" + (10 + round % 2)));
  }

  Timing backSpace() {
    rig.server()
        .runCellForText(
            "await sky.type_text({window: %s, element: {role: 'text field', name: 'Name'}, text: 'x'.repeat(20)})"
                .formatted(form.getWindowExpression()));
    return time("press_key", "change", "Name", to -> to.put("key", "backspace"));
  }

  Timing chooseColour() {
    return time(
        "set_value",
        "change",
        "Colour",
        to -> aim(to, "combo box").put("value", round % 2 == 0 ? "Red" : "Blue"));
  }

  /** Presses on the slider's thumb, wherever that is, and pulls it to the far end. */
  Timing drag() {
    return time(
        "drag",
        "change",
        "Volume",
        to -> {
          JsonNode slider = find("{role: 'slider'}");
          JsonNode track = slider.path("bounds");
          double part = slider.path("value").asDouble() / 100;
          int thick = track.path("height").asInt();
          int start = track.path("x").asInt() + thick / 2;
          int length = track.path("width").asInt() - thick;
          int y = track.path("y").asInt() + thick / 2;
          to.put("from_x", start + part * length).put("from_y", y);
          to.put("to_x", start + (part > 0.5 ? 0.1 : 0.9) * length).put("to_y", y);
        });
  }

  Timing scroll() {
    JsonNode list = find("{role: 'list', name: 'Items'}").path("bounds");
    return time(
        "scroll",
        "scroll",
        "Items",
        to ->
            to.put("direction", "up")
                .put("amount", 1)
                .put("x", list.path("x").asInt() + 20)
                .put("y", list.path("y").asInt() + 20));
  }

  Timing invokeMenu() {
    return time(
        "invoke_menu", "menu", "Save", to -> to.set("path", Json.toTree(List.of("File", "Save"))));
  }

  private JsonNode find(String selector) {
    return rig.server()
        .evaluateJson("sky.wait_for({window: %s, element: %s})".formatted(form.getWindowExpression(), selector));
  }

  private ObjectNode aim(ObjectNode arguments, String line) {
    ToolResult whole = cua.observe(address.deepCopy().put("timeout_ms", 30_000), true, true);
    return arguments.put("element_token", Cua.token(whole, line));
  }

  private Timing time(String tool, String event, String name, Consumer<ObjectNode> arguments) {
    for (boolean foreground : new boolean[] {false, true}) {
      ObjectNode call = address.deepCopy();
      if (foreground) {
        call.put("delivery_mode", "foreground");
      }
      Case<ToolResult> logged =
          Case.of(
                  () -> cua.call(tool, call),
                  result ->
                      WindowFinder.awaitCondition()
                          .atMost(TO_ARRIVE)
                          .until(() -> !form.readEventValues(event, name).isEmpty()))
              .after(
                  () -> {
                    round++;
                    arguments.accept(call);
                    form.clearEvents();
                  });
      try {
        return new Timing(Rounds.FEW.median(logged), foreground);
      } catch (AssertionError | ConditionTimeoutException e) {
        System.err.printf("cua-driver's %s %s: %.200s%n", tool, call, e.getMessage());
      }
    }
    return Timing.NONE;
  }
}
