package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.runtime.turn.CallOrigin;
import java.time.Duration;

/**
 * One {@code tools/call}.
 *
 * @param capabilities the client's, from the handshake or from this request
 */
record Request(JsonNode params, JsonNode capabilities, boolean stateless, Client client) {
  private static final int LONGEST_KERNEL_NAME = 100;

  String tool() {
    return params.path("name").asText();
  }

  JsonNode arguments() {
    return params.hasNonNull("arguments") ? params.path("arguments") : Json.createObject();
  }

  JsonNode meta() {
    return params.path("_meta").isObject() ? params.path("_meta") : Json.createObject();
  }

  /**
   * The key of the call's kernel. Codex sends the calls of all its threads to one stateless server,
   * and a subagent must neither see its parent's variables nor wait behind its cell.
   */
  String kernel() {
    String name = optionalText("kernel");
    if (name.length() > LONGEST_KERNEL_NAME) {
      throw invalid("kernel may have at most " + LONGEST_KERNEL_NAME + " characters.");
    }
    String thread = stateless ? CallOrigin.of(client, meta()).threadId() : null;
    return thread == null ? name : thread + "\n" + name;
  }

  String text(String name) {
    if (!arguments().path(name).isTextual()) {
      throw invalid(name + " is required, as a string.");
    }
    return arguments().path(name).asText();
  }

  String optionalText(String name) {
    return arguments().hasNonNull(name) ? text(name) : "";
  }

  Duration timeout(Duration byDefault) {
    JsonNode given = arguments().path("timeout_ms");
    if (given.isMissingNode() || given.isNull()) {
      return byDefault;
    }
    if (!given.isNumber() || given.asDouble() < 1) {
      throw invalid("timeout_ms must be a number of milliseconds, 1 or more.");
    }
    return Duration.ofMillis((int) given.asDouble());
  }

  SkyException invalid(String problem) {
    return new SkyException(ErrorCode.INVALID_ARGUMENT, tool() + ": " + problem);
  }
}
