package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.kernel.DesktopInvoker;
import dev.skyrepl.runtime.kernel.Image;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Exposes one {@code sky} method as an MCP tool. An action also returns the resulting state. */
record DirectTool(Method method) {
  ObjectNode buildDefinition() {
    ObjectNode schema = JsonSchemaGenerator.generateSchema(method.getParamsType());
    schema.withObjectProperty("properties").remove("capture_after");
    ObjectNode tool = Json.createObject().put("name", method.getWireName());
    tool.put("description", method.getDescription());
    tool.putObject("annotations").put("readOnlyHint", method.getKind().isRepeatable());
    return tool.set("inputSchema", schema);
  }

  ObjectNode run(JsonNode arguments, DesktopInvoker desktop, Call call) {
    JsonNode result = awaitResult(desktop.invoke(method, arguments, call), call);
    ToolResultBuilder resultBuilder = new ToolResultBuilder();
    appendResult(result, resultBuilder);
    if (!method.getKind().isRepeatable()) {
      ObjectNode stateArguments = Json.createObject().put("disableDiff", true);
      if (method == Method.LAUNCH_APP) {
        stateArguments.set("window", result);
      } else {
        stateArguments.set("window", arguments.get("window"));
        stateArguments.set("app", arguments.get("app"));
      }
      try {
        var stateFuture = desktop.invoke(Method.GET_APP_STATE, stateArguments, call);
        appendResult(awaitResult(stateFuture, call), resultBuilder);
      } catch (SkyException e) {
        // Return no error here: the model would retry an action that was already sent.
        resultBuilder.addText(
            "The action was sent, but reading the new state failed: " + e.getMessage());
      }
    }
    return resultBuilder.build();
  }

  /** Waits for the result, and cancels {@code call} at its deadline, which a prompt extends. */
  private static JsonNode awaitResult(CompletableFuture<JsonNode> resultFuture, Call call) {
    while (!resultFuture.isDone() && !call.isExpired()) {
      long remainingMillis = call.getRemainingTime().toMillis() + 1;
      resultFuture
          .handle((value, failure) -> true)
          .completeOnTimeout(false, remainingMillis, TimeUnit.MILLISECONDS)
          .join();
    }
    if (!resultFuture.isDone()) {
      call.cancel("the call timed out (timeout_ms adds to the limit)");
    }
    try {
      return resultFuture.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SkyException skyException ? skyException : e;
    }
  }

  /** Appends trees as plain text, screenshots as images, and the remaining fields as JSON. */
  private static void appendResult(JsonNode result, ToolResultBuilder resultBuilder) {
    List<String> imageUrls = removeFields(result, "url");
    List<String> texts = removeFields(result, "tree");
    texts.addAll(removeFields(result, "text"));
    texts.add(result.toString());
    resultBuilder.addText(String.join("\n\n", texts));
    imageUrls.stream().map(Image::ofHelperUrl).forEach(resultBuilder::addImage);
  }

  /** Removes the fields named {@code name} at any depth, and returns their values. */
  private static List<String> removeFields(JsonNode result, String name) {
    List<String> values = new ArrayList<>();
    for (JsonNode parentNode : result.findParents(name)) {
      values.add(((ObjectNode) parentNode).remove(name).asText());
    }
    return values;
  }
}
