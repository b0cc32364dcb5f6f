package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.rpc.Peer;

/** The way back to the client that sent a request. */
interface Client {
  void notify(String method, JsonNode params);

  Peer.PendingRequest request(String method, JsonNode params);
}
