package dev.skyrepl.protocol.rpc;

import com.fasterxml.jackson.databind.JsonNode;

/** Where the messages for the other end go. */
public interface Outlet {
  /** False if the other end has gone. */
  boolean send(JsonNode message);

  default void notify(String method, JsonNode params) {
    send(Messages.notification(method, params));
  }
}
