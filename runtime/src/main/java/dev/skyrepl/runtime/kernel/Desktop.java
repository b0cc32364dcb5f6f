package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.api.Method;
import java.util.concurrent.CompletableFuture;

/** Where {@code sky} calls go. */
@FunctionalInterface
public interface Desktop {
  /**
   * Starts a call without blocking. The future fails with a {@code SkyException}. Once the call is
   * cancelled it must still complete, but only after input has stopped.
   */
  CompletableFuture<JsonNode> invoke(Method method, JsonNode args, Call call);
}
