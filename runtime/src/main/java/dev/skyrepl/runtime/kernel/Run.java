package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of JavaScript: a cell, or the timers that fire between cells. It is the gate to the
 * desktop, which is open to a cell's own code from its start until it throws, ends or is stopped.
 */
final class Run {
  private record SkyCall(Method method, Call call, CompletableFuture<JsonNode> result) {}

  private final int id;
  private final Cell cell;
  private final Call call;
  private final Output output;
  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  // Guarded by this, which is also held while a call is handed to the desktop.
  private final Set<SkyCall> undelivered = new LinkedHashSet<>();
  private @Nullable String stopReason;
  private String stopActivity = "";
  private boolean threw;
  private boolean ended;

  /** What the JavaScript thread waits for besides sky calls; null while it computes. */
  private volatile @Nullable String waitingFor;

  private Run(int id, Cell cell, Call call, Output output) {
    this.id = id;
    this.cell = cell;
    this.call = call;
    this.output = output;
  }

  static Run ofCell(int id, Cell cell, Output output) {
    return new Run(id, cell, cell.call(), output);
  }

  static Run betweenCells(Cell last, Call call, Output output) {
    return new Run(0, last, call, output);
  }

  int id() {
    return id;
  }

  boolean isCell() {
    return id != 0;
  }

  /** Between cells, the last one. */
  Cell cell() {
    return cell;
  }

  Call call() {
    return call;
  }

  Output output() {
    return output;
  }

  /**
   * Starts a desktop call for code of the cell {@code owner}. Its outcome is handed to {@code
   * deliver} on the JavaScript thread, unless the run is stopped first.
   */
  synchronized void invoke(
      int owner,
      Desktop desktop,
      Method method,
      JsonNode args,
      Consumer<CompletableFuture<JsonNode>> deliver) {
    if (owner != id || !isCell() || ended || threw || stopReason != null || call.isCancelled()) {
      throw new SkyException(
          ErrorCode.CANCELLED,
          "sky."
              + method.getWireName()
              + " was called by code of a cell that has ended. Nothing was sent. Await the work in"
              + " the cell that starts it.");
    }
    Call child = call.createChild(call.getRemainingTime().plusDays(1));
    SkyCall started = new SkyCall(method, child, desktop.invoke(method, args, child));
    undelivered.add(started);
    var unused =
        started.result.whenComplete(
            (result, failure) ->
                tasks.add(
                    () -> {
                      forget(started);
                      deliver.accept(started.result);
                    }));
  }

  private synchronized void forget(SkyCall finished) {
    finished.call.close();
    undelivered.remove(finished);
  }

  synchronized boolean hasCalls() {
    return !undelivered.isEmpty();
  }

  /** Blocks the JavaScript thread until there is a task, or for at most so long. */
  @Nullable Runnable nextTask(long nanos, String awaited) {
    waitingFor = nanos > 0 && tasks.isEmpty() ? awaited : null;
    try {
      return tasks.poll(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      // Only a stop interrupts this thread, and the caller looks for that next.
      return null;
    } finally {
      waitingFor = null;
    }
  }

  void markThrown() {
    synchronized (this) {
      threw = true;
    }
    cancelCalls("the cell threw an error");
  }

  /** Returns false if a stop came first. After true, a stop has no effect. */
  synchronized boolean end() {
    ended = stopReason == null;
    return ended;
  }

  /** Closes the gate. The first reason wins; it completes "stopped because ...". */
  void stop(String reason) {
    synchronized (this) {
      if (ended || stopReason != null) {
        return;
      }
      stopReason = reason;
      stopActivity = activity();
    }
    cancelCalls(reason);
    tasks.add(() -> {});
    stopped.complete(null);
  }

  CompletableFuture<Void> stopped() {
    return stopped;
  }

  synchronized boolean isStopped() {
    return stopReason != null;
  }

  /** Blocks until no call of this run can send input any more. */
  void awaitCalls() {
    for (SkyCall pending : pendingCalls()) {
      String failure =
          pending.result.handle((result, thrown) -> describeCutOff(pending, thrown)).join();
      synchronized (this) {
        stopActivity += failure;
      }
      forget(pending);
    }
  }

  /** Passes on what a call that had sent input says of how far it got. */
  private static String describeCutOff(SkyCall pending, @Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    return cause instanceof SkyException refusal && refusal.getSent() != Sent.NO
        ? "\nsky.%s (sent: %s): %s"
            .formatted(pending.method.getWireName(), refusal.getSent().getWireName(), refusal.getMessage())
        : "";
  }

  synchronized CellResult.Outcome outcome() {
    if (stopReason != null) {
      return CellResult.Outcome.STOPPED;
    }
    return threw ? CellResult.Outcome.THREW : CellResult.Outcome.OK;
  }

  synchronized String describeStop() {
    if (!isCell()) {
      return "A timer of an earlier cell was stopped, because " + stopReason + ".";
    }
    String input =
        switch (call.getSent()) {
          case NO -> "";
          case YES, UNKNOWN -> "\nIt may have sent input: observe before you repeat an action.";
        };
    return "Error: The cell was stopped, because " + stopReason + ".\n" + stopActivity + input;
  }

  private String activity() {
    String awaited = waitingFor;
    if (undelivered.isEmpty()) {
      return awaited == null ? "It was running JavaScript." : "It was waiting for " + awaited + ".";
    }
    String methods =
        undelivered.stream()
            .map(pending -> "sky." + pending.method.getWireName())
            .distinct()
            .collect(Collectors.joining(", "));
    return undelivered.iterator().next().call.getLogLines().stream()
        .map(line -> "\n  " + line)
        .collect(Collectors.joining("", "It was waiting for " + methods + ".", ""));
  }

  private void cancelCalls(String reason) {
    pendingCalls().forEach(pending -> pending.call.cancel(reason));
  }

  private synchronized List<SkyCall> pendingCalls() {
    return List.copyOf(undelivered);
  }
}
