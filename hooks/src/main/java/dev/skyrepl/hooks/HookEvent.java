package dev.skyrepl.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.RpcException;
import dev.skyrepl.protocol.rpc.RpcMessages;
import org.jspecify.annotations.Nullable;

/**
 * A host's notification that a turn has ended.
 *
 * @param agentId the id of the subagent that stopped, if the host provides it
 */
public record HookEvent(
    Kind kind, @Nullable String sessionId, @Nullable String turnId, @Nullable String agentId) {
  /** The maximum payload size. Hosts include the model's last message in the payload. */
  public static final int MAX_PAYLOAD_BYTES = 1 << 20;

  private static final int MAX_ID_LENGTH = 256;

  /** The type of event that ended the turn. */
  public enum Kind {
    STOP("Stop"),
    INTERRUPT("Interrupt"),
    SUBAGENT_STOP("SubagentStop");

    private final String eventName;

    Kind(String eventName) {
      this.eventName = eventName;
    }
  }

  /** Parses {@code payload}. Throws {@link IllegalArgumentException} if it is invalid. */
  public static HookEvent parse(byte[] payload) {
    if (payload.length > MAX_PAYLOAD_BYTES) {
      throw new IllegalArgumentException(
          "A hook payload must be at most " + MAX_PAYLOAD_BYTES + " bytes.");
    }
    try {
      return fromJson(RpcMessages.parse(payload));
    } catch (RpcException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Converts a parsed {@code payload}, ignoring unknown fields. Throws like {@link #parse}. */
  public static HookEvent fromJson(JsonNode payload) {
    String eventName = payload.path("hook_event_name").asText();
    for (Kind kind : Kind.values()) {
      if (kind.eventName.equals(eventName)) {
        String sessionId = readId(payload, "session_id");
        return new HookEvent(
            kind, sessionId, readId(payload, "turn_id"), readId(payload, "agent_id"));
      }
    }
    throw new IllegalArgumentException(
        "A hook payload is an object whose hook_event_name is Stop, Interrupt or SubagentStop.");
  }

  public JsonNode toJson() {
    return Json.createObject()
        .put("hook_event_name", kind.eventName)
        .put("session_id", sessionId)
        .put("turn_id", turnId)
        .put("agent_id", agentId);
  }

  private static @Nullable String readId(JsonNode payload, String fieldName) {
    JsonNode id = payload.path(fieldName);
    if (id.isContainerNode() || id.asText().length() > MAX_ID_LENGTH) {
      throw new IllegalArgumentException(
          fieldName + " must be a string of at most " + MAX_ID_LENGTH + " characters.");
    }
    return id.asText("").isEmpty() ? null : id.asText();
  }
}
