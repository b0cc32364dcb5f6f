package dev.skyrepl.runtime.session;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.runtime.turn.CallOrigin;
import dev.skyrepl.runtime.turn.TurnRegistry;
import dev.skyrepl.runtime.turn.TurnTask;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's kernels and consent state. Thread-safe. */
public final class Session {
  private static final int MAX_KERNELS = 16;

  private final TurnRegistry turnRegistry;
  private final LazyControlEndpoint endpoint;
  private final Supplier<KernelExecutor> executorFactory;

  // Guarded by this.
  private final Map<String, KernelExecutor> kernelExecutors = new LinkedHashMap<>(16, 0.75f, true);
  private final Set<String> evictedKeys = new HashSet<>();
  private @Nullable KernelExecutor prewarmedExecutor;
  private long lastUsedNanos = System.nanoTime();

  Session(
      TurnRegistry turnRegistry,
      LazyControlEndpoint endpoint,
      Supplier<KernelExecutor> executorFactory) {
    this.turnRegistry = turnRegistry;
    this.endpoint = endpoint;
    this.executorFactory = executorFactory;
  }

  /** Registers a tool call under the turn that its {@code _meta} identifies. */
  public TurnTask beginTask(JsonNode meta) {
    synchronized (this) {
      lastUsedNanos = System.nanoTime();
    }
    var unused = endpoint.ensureOpen();
    return turnRegistry.beginTask(CallOrigin.of(this, meta));
  }

  /** Registers a user-initiated task in a new turn, so that an earlier stop does not block it. */
  public TurnTask beginTaskInNewTurn() {
    var unused = endpoint.ensureOpen();
    return turnRegistry.beginTask(new CallOrigin(this, null, null, UUID.randomUUID().toString()));
  }

  /** Returns the executor for {@code key}. At {@code MAX_KERNELS}, evicts the LRU idle kernel. */
  public synchronized KernelExecutor getKernelExecutor(String key) {
    if (kernelExecutors.size() >= MAX_KERNELS && !kernelExecutors.containsKey(key)) {
      String message = "A client may have " + MAX_KERNELS + " kernels, and all are busy.";
      String oldestKey =
          kernelExecutors.entrySet().stream()
              .filter(entry -> entry.getValue().isIdle())
              .map(Map.Entry::getKey)
              .findFirst()
              .orElseThrow(() -> new SkyException(ErrorCode.INVALID_ARGUMENT, message));
      evictedKeys.add(oldestKey);
      var unused = requireNonNull(kernelExecutors.remove(oldestKey)).close();
    }
    KernelExecutor executor =
        kernelExecutors.computeIfAbsent(key, absentKey -> takeOrCreateExecutor());
    if (evictedKeys.remove(key)) {
      executor.addNotice(
          "This kernel's earlier variables are lost: it was the least recently used of more than %d."
              .formatted(MAX_KERNELS));
    }
    return executor;
  }

  /** Opens the control endpoint and, if {@code startKernel}, starts a kernel in the background. */
  public synchronized void warmUp(boolean startKernel) {
    if (startKernel && kernelExecutors.isEmpty()) {
      prewarmedExecutor = executorFactory.get();
      prewarmedExecutor.warmUp();
    }
    var unused = endpoint.ensureOpen();
  }

  /** Ends the turn of {@code event}. The future completes when the turn's input has stopped. */
  public CompletableFuture<Void> endTurn(HookEvent event) {
    return turnRegistry.endTurn(event, this);
  }

  /** Cancels this session's tasks. The future completes when all of them have finished. */
  public CompletableFuture<Void> close(String reason) {
    var unused = turnRegistry.cancelTasks(origin -> origin.connection().equals(this), reason);
    return CompletableFuture.allOf(
        listExecutors().stream().map(KernelExecutor::close).toArray(CompletableFuture[]::new));
  }

  /** Returns true if there are no kernels, or all are idle and unused for {@code idleDuration}. */
  public synchronized boolean isIdleFor(Duration idleDuration) {
    return kernelExecutors.isEmpty()
        || (System.nanoTime() - lastUsedNanos > idleDuration.toNanos()
            && listExecutors().stream().allMatch(KernelExecutor::isIdle));
  }

  private synchronized KernelExecutor takeOrCreateExecutor() {
    KernelExecutor executor = prewarmedExecutor == null ? executorFactory.get() : prewarmedExecutor;
    prewarmedExecutor = null;
    return executor;
  }

  private synchronized List<KernelExecutor> listExecutors() {
    return List.copyOf(kernelExecutors.values());
  }
}
