package dev.skyrepl.runtime.turn;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.protocol.Json;
import org.jspecify.annotations.Nullable;

/**
 * Where a call came from, as far as its host says.
 *
 * @param connection compared by identity
 * @param thread differs from the session in a subagent
 */
public record Origin(
    Object connection, @Nullable String session, @Nullable String thread, @Nullable String turn) {

  /** A call whose host names nothing. */
  public static Origin of(Object connection) {
    return new Origin(connection, null, null, null);
  }

  /** Reads a request's {@code _meta}. */
  public static Origin of(Object connection, JsonNode meta) {
    JsonNode named = meta.path("x-codex-turn-metadata");
    if (named.isTextual()) {
      try {
        named = Json.MAPPER.readTree(named.asText());
      } catch (JsonProcessingException e) {
        return of(connection);
      }
    }
    return new Origin(
        connection, id(named, "session_id"), id(named, "thread_id"), id(named, "turn_id"));
  }

  /**
   * Whether the event ends this call's turn.
   *
   * @param addressed the event is known to come from this call's host
   */
  boolean isEndedBy(HookEvent event, boolean addressed) {
    // In a subagent, calls carry the root's session and hooks the subagent's. The turn is the same.
    if (turn != null && event.turn() != null) {
      return turn.equals(event.turn());
    }
    if (event.kind() == HookEvent.Kind.SUBAGENT_STOP) {
      return thread != null
          && !thread.equals(session)
          && (thread.equals(event.agent()) || thread.equals(event.session()));
    }
    if (session != null && event.session() != null) {
      return session.equals(event.session());
    }
    return addressed;
  }

  private static @Nullable String id(JsonNode named, String field) {
    String id = named.path(field).asText("");
    return id.isEmpty() ? null : id;
  }
}
