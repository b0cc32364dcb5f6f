package dev.skyrepl.acceptance.policy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Params;
import java.util.ArrayList;
import java.util.List;

/** Arguments with which each method does something to the fixture form, if it is let. */
final class Calls {
  private static final String COUNT = "'element': {'role': 'button', 'name': 'Count'}";
  private static final String NAME = "'element': {'role': 'text field', 'name': 'Name'}";

  private Calls() {}

  /** The switch has no default, so a new method does not compile until it is tried here. */
  static List<ObjectNode> of(Method method, FixtureForm form) {
    List<String> fields =
        switch (method) {
          case LIST_APPS, LIST_WINDOWS, GET_APP_STATE, ACTIVATE_WINDOW, CLOSE_WINDOW -> List.of("");
          case GET_WINDOW -> List.of("'id': " + form.getWindowId());
          case LAUNCH_APP -> List.of("'app': '" + form.buildCommandLine().getFirst() + "'");
          case GET_WINDOW_STATE -> List.of("", "'include_text': true", "'query': 'Serial'");
          case FIND, MOVE -> List.of(COUNT);
          case WAIT_FOR -> List.of(COUNT, COUNT + ", 'gone': true");
          case READ_TEXT -> List.of("", "'element': {'name': 'Serial'}");
          case READ_TABLE -> List.of("");
          case CLICK ->
              List.of(COUNT, "'x': 40, 'y': 40", COUNT + ", 'delivery_mode': 'foreground'");
          case TYPE_TEXT, PASTE -> List.of("'text': 'a'", NAME + ", 'text': 'a'");
          case PRESS_KEY -> List.of("'key': 'ctrl+k'");
          case SET_VALUE -> List.of(NAME + ", 'value': 'a'");
          case SELECT_TEXT -> List.of("'element': {'name': 'Serial'}, 'text': 'SN'");
          case SCROLL -> List.of("'element': {'name': 'Items'}, 'direction': 'down'");
          case DRAG -> List.of("'from_x': 160, 'from_y': 300, 'to_x': 260, 'to_y': 300");
          case PERFORM_SECONDARY_ACTION ->
              List.of("'element': {'name': 'Items'}, 'action': 'Scroll Down'");
          case INVOKE_MENU -> List.of("'path': ['File', 'Save']");
          case WRITE_TABLE -> List.of("'cell': 'A1', 'rows': [['a']]");
          case SET_WINDOW_FRAME -> List.of("'x': 7, 'y': 77");
        };
    List<ObjectNode> calls = new ArrayList<>();
    for (String given : fields) {
      ObjectNode arguments = (ObjectNode) ServerProcess.parseJson("{" + given + "}");
      if (Params.WindowScoped.class.isAssignableFrom(method.getParamsType())) {
        calls.add(arguments.deepCopy().put("app", form.getAppId()));
        // A script may lie about everything but the id.
        arguments
            .putObject("window")
            .put("id", form.getWindowId())
            .put("app", "gtk3-form")
            .put("title", "GTK3 Form");
      }
      calls.add(arguments);
    }
    return calls;
  }
}
