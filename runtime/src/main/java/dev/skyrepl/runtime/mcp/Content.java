package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;

/**
 * Builds a tool's result. It uses {@code content} only: hosts drop that beside structured content.
 */
final class Content {
  private final ObjectNode result = Json.createObject();
  private final ArrayNode parts = result.putArray("content");

  static ObjectNode of(String text) {
    return new Content().text(text).result();
  }

  /** Some hosts hide {@code isError}, so the text says it too. */
  static ObjectNode of(SkyException failure) {
    return of("SkyError [%s]: %s (sent: %s)"
            .formatted(failure.getCode().getWireName(), failure.getMessage(), failure.getSent().getWireName()))
        .put("isError", true);
  }

  Content text(String text) {
    parts.addObject().put("type", "text").put("text", text);
    return this;
  }

  Content image(String mimeType, String base64) {
    parts.addObject().put("type", "image").put("data", base64).put("mimeType", mimeType);
    return this;
  }

  ObjectNode result() {
    return result;
  }
}
