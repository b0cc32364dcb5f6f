package dev.skyrepl.protocol.rpc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.skyrepl.protocol.Json;
import java.io.EOFException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A transport-independent JSON-RPC endpoint. */
public final class Dispatcher {
  private static final int MAX_BATCH_SIZE = 100;

  private final AtomicLong nextId = new AtomicLong(1);
  private final Map<Long, CompletableFuture<JsonNode>> pendingReplies = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Sends a request to {@code sink}. Cancel the reply future to stop waiting for it. */
  public Peer.PendingRequest sendRequest(MessageSink sink, String method, JsonNode params) {
    long id = nextId.getAndIncrement();
    CompletableFuture<JsonNode> reply = new CompletableFuture<>();
    pendingReplies.put(id, reply);
    var unused = reply.whenComplete((result, failure) -> pendingReplies.remove(id));
    if (closed || !sink.sendMessage(RpcMessages.createRequest(id, method, params))) {
      failWithEof(reply);
    }
    return new Peer.PendingRequest(id, reply);
  }

  /** Fails all pending and future outgoing requests. */
  public void shutdown() {
    closed = true;
    pendingReplies.values().forEach(Dispatcher::failWithEof);
  }

  /** Handles a message or a batch and returns the response, if any. The future never fails. */
  public CompletableFuture<Optional<JsonNode>> receiveMessage(
      JsonNode message, Peer.Handler handler) {
    if (!message.isArray()) {
      return receiveSingleMessage(message, handler);
    }
    if (message.isEmpty() || message.size() > MAX_BATCH_SIZE) {
      return rejectMessage(message, "A batch must contain 1 to " + MAX_BATCH_SIZE + " messages.");
    }
    var responses =
        message.valueStream().map(batchItem -> receiveSingleMessage(batchItem, handler)).toList();
    return CompletableFuture.allOf(responses.toArray(CompletableFuture[]::new))
        .thenApply(
            unused -> {
              ArrayNode batch = Json.MAPPER.createArrayNode();
              responses.forEach(response -> response.join().ifPresent(batch::add));
              return batch.isEmpty() ? Optional.empty() : Optional.of(batch);
            });
  }

  private CompletableFuture<Optional<JsonNode>> receiveSingleMessage(
      JsonNode message, Peer.Handler handler) {
    JsonNode id = message.path("id");
    JsonNode method = message.path("method");
    JsonNode params = message.path("params");
    if (method.isMissingNode() && (message.has("result") || message.has("error"))) {
      completeRequest(message);
      return CompletableFuture.completedFuture(Optional.empty());
    } else if (!message.path("jsonrpc").asText().equals("2.0")) {
      return rejectMessage(message, "A message must be an object with \"jsonrpc\": \"2.0\".");
    } else if (!method.isTextual()) {
      return rejectMessage(message, "A request needs a method, as a string.");
    } else if (params.isValueNode() && !params.isNull()) {
      return rejectMessage(message, "The params must be an object or an array.");
    } else if (id.isMissingNode()) {
      dispatchNotification(method.asText(), params, handler);
      return CompletableFuture.completedFuture(Optional.empty());
    } else if (!RpcMessages.isValidId(id)) {
      return rejectMessage(message, "An id must be a string or a number.");
    }
    return CompletableFuture.completedFuture(params)
        .thenCompose(requestParams -> handler.handleRequest(id, method.asText(), requestParams))
        .thenApply(result -> Optional.<JsonNode>of(RpcMessages.createResult(id, result)))
        .exceptionally(
            failure -> toErrorResponse(id, requireNonNullElse(failure.getCause(), failure)));
  }

  private static Optional<JsonNode> toErrorResponse(JsonNode id, Throwable failure) {
    return switch (failure) {
      case CancellationException cancellation -> Optional.empty();
      case RpcException rpcError -> Optional.of(RpcMessages.createError(id, rpcError));
      default ->
          toErrorResponse(id, new RpcException(RpcException.INTERNAL_ERROR, failure.toString()));
    };
  }

  /** Logs a handler's exception: a notification has no response and must not end the connection. */
  private static void dispatchNotification(String method, JsonNode params, Peer.Handler handler) {
    try {
      handler.handleNotification(method, params);
    } catch (RuntimeException e) {
      System.err.println("sky-repl: the notification " + method + " was dropped: " + e);
    }
  }

  private void completeRequest(JsonNode message) {
    CompletableFuture<JsonNode> reply = pendingReplies.get(message.path("id").asLong());
    if (reply == null) {
      return;
    }
    JsonNode error = message.path("error");
    if (error.isObject()) {
      reply.completeExceptionally(
          new RpcException(
              error.path("code").asInt(), error.path("message").asText(), error.path("data")));
    } else {
      reply.complete(message.path("result"));
    }
  }

  private static CompletableFuture<Optional<JsonNode>> rejectMessage(
      JsonNode message, String reason) {
    RpcException error = new RpcException(RpcException.INVALID_REQUEST, reason);
    return CompletableFuture.completedFuture(toErrorResponse(message.path("id"), error));
  }

  private static void failWithEof(CompletableFuture<JsonNode> reply) {
    reply.completeExceptionally(new EOFException("the connection ended"));
  }
}
