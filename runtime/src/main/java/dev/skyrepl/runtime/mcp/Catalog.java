package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.kernel.guide.Guide;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools' definitions, as {@code tools/list} gives them. */
final class Catalog {
  private Catalog() {}

  /**
   * Stateless clients have no session to keep variables in, so their tools take a kernel's name.
   */
  static ObjectNode list(ToolSet toolSet, boolean stateless) {
    ObjectNode result = Json.createObject();
    ArrayNode tools = result.putArray("tools");
    if (toolSet == ToolSet.DIRECT) {
      Arrays.stream(Method.values())
          .forEach(method -> tools.add(new DirectTool(method).definition()));
    } else {
      ObjectNode js = add(tools, "js", Guide.getToolDescription());
      require(js, "code", "JavaScript, with top-level await.");
      property(js, "timeout_ms", "integer", "Default 30000.");
      property(js, "title", "string", "A few words on what this does, for the person.");
      add(tools, "js_reset", "Drops all variables, timers and loaded modules.");
      require(
          add(
              tools,
              "js_add_node_module_dir",
              "Lets js import the pure-JavaScript packages in a folder."),
          "path",
          "The absolute path of a folder named node_modules.");
    }
    ObjectNode ended =
        add(
            tools,
            "turn_ended",
            "For the host's hooks, not for the model: stops what a turn is still doing.");
    require(ended, "hook_event_name", "Stop, Interrupt or SubagentStop.");
    List.of("session_id", "turn_id", "agent_id")
        .forEach(name -> property(ended, name, "string", null));
    ended.putObject("_meta").putObject("ui").putArray("visibility");
    if (stateless) {
      tools.forEach(
          tool ->
              property(
                  (ObjectNode) tool,
                  "kernel",
                  "string",
                  "Names a separate set of variables. Leave it out for the default."));
    }
    return result;
  }

  private static ObjectNode add(ArrayNode tools, String name, String description) {
    ObjectNode tool = tools.addObject().put("name", name).put("description", description);
    tool.putObject("inputSchema").put("type", "object").putObject("properties");
    return tool;
  }

  private static void require(ObjectNode tool, String name, String description) {
    property(tool, name, "string", description);
    tool.withArray("/inputSchema/required").add(name);
  }

  private static void property(
      ObjectNode tool, String name, String type, @Nullable String description) {
    ObjectNode property =
        tool.withObject("/inputSchema/properties").putObject(name).put("type", type);
    if (description != null) {
      property.put("description", description);
    }
  }
}
