package dev.skyrepl.runtime.helper;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.pipe.HelperProtocol;
import dev.skyrepl.protocol.rpc.Peer;
import dev.skyrepl.protocol.rpc.RpcException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One helper process and its JSON-RPC connection, from startup to exit. */
final class HelperProcess implements Peer.Handler {
  private static final Executor PING_DELAY_EXECUTOR =
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

  private final Process process;
  private final AsyncOutputStream pipe;
  private final Peer peer;
  private final Map<String, String> recoveryRecords;
  private final HelperTimeouts timeouts;
  private final CompletableFuture<Boolean> readyFuture;
  private final CompletableFuture<String> exitFuture = new CompletableFuture<>();
  private final AtomicReference<@Nullable String> killReason = new AtomicReference<>();
  private final AtomicInteger pendingRequestCount = new AtomicInteger();
  private final AtomicBoolean pingScheduled = new AtomicBoolean();
  private volatile boolean closeRequested;

  /** Sends {@code recoveryRecords} to the helper, and updates them from its notifications. */
  HelperProcess(Process process, Map<String, String> recoveryRecords, HelperTimeouts timeouts) {
    this.process = process;
    this.recoveryRecords = recoveryRecords;
    this.timeouts = timeouts;
    this.pipe = new AsyncOutputStream(process.getOutputStream());
    this.peer = new Peer(pipe);
    var startParams = new HelperProtocol.StartParams(Map.copyOf(recoveryRecords));
    var startReply = peer.sendRequest(HelperProtocol.START, Json.toTree(startParams)).reply();
    // An error reply counts as ready: a helper without a desktop repeats the error for each call.
    this.readyFuture = startReply.handle((result, failure) -> !(failure instanceof IOException));
    killOnTimeout(readyFuture, timeouts.startupTimeout(), "timed out during startup");
    Thread.ofPlatform().name("helper-reader").daemon().start(this::runReadLoop);
  }

  /** Completes with true after startup and recovery, or with false if the helper exits first. */
  CompletableFuture<Boolean> getReadyFuture() {
    return readyFuture;
  }

  /** Completes after exit and the last recovery record, with text to follow "The helper ...". */
  CompletableFuture<String> getExitFuture() {
    return exitFuture;
  }

  boolean isAlive() {
    return killReason.get() == null && process.isAlive();
  }

  Peer.PendingRequest sendRequest(String requestName, HelperProtocol.Request request) {
    Peer.PendingRequest pendingRequest = peer.sendRequest(requestName, Json.toTree(request));
    pendingRequestCount.incrementAndGet();
    CompletableFuture<JsonNode> reply = pendingRequest.reply();
    var unused = reply.whenComplete((result, failure) -> pendingRequestCount.decrementAndGet());
    schedulePing();
    return pendingRequest;
  }

  void cancelRequest(Peer.PendingRequest pendingRequest, String reason, Duration cancelTimeout) {
    var cancelParams = new HelperProtocol.CancelParams(pendingRequest.id(), reason);
    peer.sendNotification(HelperProtocol.CANCEL, Json.toTree(cancelParams));
    killOnTimeout(pendingRequest.reply(), cancelTimeout, "did not stop after cancellation");
  }

  /** Closes the pipe, so that the helper releases its resources, and waits for it to exit. */
  void close() {
    closeRequested = true;
    pipe.close();
    killOnTimeout(exitFuture, timeouts.exitTimeout(), "did not exit after its pipe was closed");
    exitFuture.join();
  }

  @Override
  public CompletableFuture<JsonNode> handleRequest(JsonNode id, String method, JsonNode params) {
    throw new RpcException(RpcException.METHOD_NOT_FOUND, "No method " + method);
  }

  @Override
  public void handleNotification(String method, JsonNode params) {
    if (method.equals(HelperProtocol.RECOVERY_RECORD)) {
      var recoveryRecord = Json.fromTree(params, HelperProtocol.RecoveryRecord.class);
      recoveryRecords.compute(recoveryRecord.key(), (key, previousValue) -> recoveryRecord.value());
    }
  }

  /** Schedules a ping only while requests are pending, so that an idle server uses no CPU. */
  private void schedulePing() {
    if (pendingRequestCount.get() > 0 && !pingScheduled.getAndSet(true)) {
      PING_DELAY_EXECUTOR.execute(this::sendPing);
    }
  }

  private void sendPing() {
    var pingReply = peer.sendRequest(HelperProtocol.PING, Json.createObject()).reply();
    killOnTimeout(pingReply, timeouts.pingTimeout(), "stopped responding");
    var unused =
        pingReply.thenRun(
            () -> {
              pingScheduled.set(false);
              schedulePing();
            });
  }

  private void killOnTimeout(CompletableFuture<?> future, Duration timeout, String reason) {
    runOnTimeout(future, timeout, () -> kill(reason));
  }

  /** Runs {@code action} on a timer thread, unless {@code future} completes in {@code timeout}. */
  static void runOnTimeout(CompletableFuture<?> future, Duration timeout, Runnable action) {
    var unused =
        future
            .handle((result, failure) -> false)
            .completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS)
            .thenAccept(
                expired -> {
                  if (expired) {
                    action.run();
                  }
                });
  }

  /** Kills the helper. {@code reason} is a predicate that follows "The helper ..." in errors. */
  void kill(String reason) {
    if (killReason.compareAndSet(null, reason)) {
      // Process.destroyForcibly would close the pipe and discard unread recovery records.
      process.toHandle().destroyForcibly();
    }
  }

  private void runReadLoop() {
    try {
      peer.serveRequests(process.getInputStream(), this);
    } catch (IOException e) {
      killReason.compareAndSet(null, "could not be read (" + e.getMessage() + ")");
    } finally {
      pipe.close();
      // The helper closes its pipe after cleanup, but before it writes an AOT cache.
      Duration exitTimeout =
          closeRequested && !HelperLauncher.isRecordingAotCache()
              ? Duration.ZERO
              : timeouts.exitTimeout();
      killOnTimeout(process.onExit(), exitTimeout, "closed its pipe");
      int exitStatus = process.onExit().join().exitValue();
      exitFuture.complete(requireNonNullElse(killReason.get(), "exited with status " + exitStatus));
    }
  }
}
