package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.rpc.RpcException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** The calls of one session that wait for a stateless client to come back with an answer. */
final class ParkedCalls {
  private static final Executor AFTER_LONGEST_WAIT =
      CompletableFuture.delayedExecutor(10, TimeUnit.MINUTES);

  private record Parked(ToolCall call, String kernel) {}

  private final Map<String, Parked> byState = new ConcurrentHashMap<>();

  /** Gives a {@code requestState}, which cannot be guessed and works once. */
  String park(ToolCall call, String kernel) {
    String state = UUID.randomUUID().toString();
    byState.put(state, new Parked(call, kernel));
    AFTER_LONGEST_WAIT.execute(
        () -> {
          Parked forgotten = byState.remove(state);
          if (forgotten != null) {
            forgotten.call().cancel("its consent prompt got no answer");
          }
        });
    return state;
  }

  /**
   * A state that we do not know is an error, since to run the cell again would repeat its input.
   */
  CompletableFuture<ObjectNode> resume(Request repeat) {
    String state = repeat.params().path("requestState").asText();
    Parked parked = byState.get(state);
    if (parked == null || !parked.call().isRepeatedBy(repeat) || !byState.remove(state, parked)) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "That requestState has expired, was used already, or belongs to another call. Nothing was run.");
    }
    return parked.call().resume(repeat);
  }

  /** A client need not come back, so its next call must not wait behind a parked one. */
  void giveWayIn(String kernel) {
    for (Parked parked : byState.values()) {
      if (parked.kernel().equals(kernel)) {
        parked.call().cancel("a newer call came before its consent prompt was answered");
      }
    }
  }
}
