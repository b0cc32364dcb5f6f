package dev.skyrepl.runtime.kernel.source;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A cell in the form that the engine runs. Both scripts preserve the original line numbers.
 *
 * @param body evaluates to an async function, which stores the final value in its argument's {@code
 *     value}
 * @param functions declares the top-level functions, or is empty
 * @param variableNames names that are initialized to {@code undefined} before the cell runs
 * @param lexicalNames names that cannot be read before assignment, unless an earlier cell set them
 */
public record RewrittenCell(
    String body,
    String functions,
    Set<String> variableNames,
    Set<String> lexicalNames,
    List<Import> imports) {

  /** A static import. {@code names} maps local names to exported ones, or to "*". */
  public record Import(String specifier, int line, Map<String, String> names) {}

  /** Returns the bindings as JSON, or an empty string if the cell declares only functions. */
  public String serializeBindings() {
    if (variableNames.isEmpty() && lexicalNames.isEmpty() && imports.isEmpty()) {
      return "";
    }
    ObjectNode json = Json.createObject();
    variableNames.forEach(json.putArray("variables")::add);
    lexicalNames.forEach(json.putArray("lexicals")::add);
    ArrayNode importArray = json.putArray("imports");
    for (Import staticImport : imports) {
      ObjectNode entry = importArray.addObject();
      entry.put("specifier", staticImport.specifier).put("line", staticImport.line);
      staticImport.names.forEach(entry.putObject("names")::put);
    }
    return json.toString();
  }
}
