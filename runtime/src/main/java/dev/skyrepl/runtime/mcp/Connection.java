package dev.skyrepl.runtime.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import dev.skyrepl.protocol.rpc.RpcException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What a client has said in its handshake, and its requests that are still open. */
final class Connection {
  private final Tools tools;
  private final Map<String, CompletableFuture<?>> open = new ConcurrentHashMap<>();
  private volatile JsonNode capabilities = Json.createObject();

  Connection(Tools tools) {
    this.tools = tools;
  }

  /** Serves messages whose answers, prompts and progress go to this client. */
  Peer.Handler handler(Client client) {
    return new Peer.Handler() {
      @Override
      public CompletableFuture<JsonNode> handleRequest(JsonNode id, String method, JsonNode params) {
        boolean stateless = Revisions.named(params) != null || method.equals("server/discover");
        CompletableFuture<ObjectNode> reply =
            stateless ? serveStateless(method, params, client) : serve(method, params, client);
        open.put(id.toString(), reply);
        return reply
            .whenComplete((result, failure) -> open.remove(id.toString(), reply))
            .thenApply(result -> stateless ? Revisions.stateless(result) : result);
      }

      @Override
      public void handleNotification(String method, JsonNode params) {
        CompletableFuture<?> reply = open.get(params.path("requestId").toString());
        if (method.equals("notifications/cancelled") && reply != null) {
          reply.cancel(false);
        } else if (method.equals("notifications/roots/list_changed")) {
          tools.workspace().forgetRoots();
        }
      }
    };
  }

  void cancelAll() {
    open.values().forEach(reply -> reply.cancel(false));
  }

  private CompletableFuture<ObjectNode> serve(String method, JsonNode params, Client client) {
    return switch (method) {
      case "initialize" -> {
        capabilities = params.path("capabilities");
        yield completedFuture(Revisions.initialize(params));
      }
      case "ping" -> completedFuture(Json.createObject());
      case "tools/list" -> completedFuture(tools.list(false));
      case "tools/call" -> tools.call(new Request(params, capabilities, false, client));
      default -> throw unknown(method);
    };
  }

  private CompletableFuture<ObjectNode> serveStateless(
      String method, JsonNode params, Client client) {
    Revisions.checkStateless(params);
    JsonNode declared = params.path("_meta").path(Revisions.CLIENT_CAPABILITIES);
    return switch (method) {
      case "server/discover" -> completedFuture(Revisions.discover());
      case "tools/list" -> completedFuture(Revisions.cacheable(tools.list(true)));
      case "tools/call" -> tools.call(new Request(params, declared, true, client));
      default -> throw unknown(method);
    };
  }

  private static RpcException unknown(String method) {
    return new RpcException(RpcException.METHOD_NOT_FOUND, "There is no method " + method + ".");
  }
}
