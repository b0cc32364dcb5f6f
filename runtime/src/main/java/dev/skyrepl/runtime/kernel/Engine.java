package dev.skyrepl.runtime.kernel;

import dev.skyrepl.runtime.kernel.module.ModuleSearchPath;
import dev.skyrepl.runtime.kernel.node.FileAccessOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.graalvm.polyglot.PolyglotException;

/** The JavaScript thread and its event loop. A reset replaces the whole engine. */
final class Engine implements AutoCloseable {
  private static final long STACK_BYTES = 16L << 20;

  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("javascript").daemon().stackSize(STACK_BYTES).factory());
  private final TimerQueue timerQueue = new TimerQueue();
  private final CompletableFuture<Realm> realm;

  Engine(FileAccessOptions options, DesktopInvoker desktop, ModuleSearchPath moduleDirectories) {
    realm =
        CompletableFuture.supplyAsync(
            () -> new Realm(options, desktop, moduleDirectories, timerQueue), executor);
  }

  CompletableFuture<?> getStartupFuture() {
    return realm;
  }

  /** Starts {@code execution}. The future fails only if the engine is no longer usable. */
  CompletableFuture<?> execute(Execution execution) {
    return realm.thenAcceptAsync(startedRealm -> runEventLoop(startedRealm, execution), executor);
  }

  /** Must be called between executions, while the JavaScript thread is idle. */
  long getNanosToNextTimer() {
    return timerQueue.getNanosToNextTimer();
  }

  void interrupt(Duration timeout) {
    if (realm.state() == Future.State.SUCCESS) {
      realm.join().interrupt(timeout);
    }
  }

  /** Closes the context asynchronously: a thread blocked in a built-in closes it on return. */
  @Override
  public void close() {
    executor.execute(this::closeRealm);
    executor.shutdown();
  }

  private void closeRealm() {
    if (realm.state() == Future.State.SUCCESS) {
      realm.join().close();
    }
  }

  private void runEventLoop(Realm realm, Execution execution) {
    realm.beginExecution(execution);
    timerQueue.beginTask();
    if (execution.isCell()) {
      runCell(realm, execution);
    } else {
      fireTimer(realm, execution);
    }
    if (!execution.tryFinish()) {
      timerQueue.removeCellTimers(execution.getId());
      // Promise jobs that are still queued must not run as part of the next cell.
      while (!tryRunTask(realm, execution, realm::drainJobs)) {
        Thread.onSpinWait();
      }
    }
    realm.endExecution();
  }

  private void runCell(Realm realm, Execution execution) {
    tryRunTask(realm, execution, realm::startCell);
    while (!execution.isStopped() && !isExecutionComplete(realm, execution)) {
      long timeoutNanos = timerQueue.getNanosToNextTimer();
      boolean hasTimer = timerQueue.hasReferencedTimer(execution.getId());
      String waitReason = hasTimer ? "a timer" : "a promise that no pending operation can settle";
      Runnable task = execution.pollTask(timeoutNanos, waitReason);
      if (task != null && !execution.isStopped()) {
        timerQueue.beginTask();
        tryRunTask(realm, execution, task);
      }
      fireTimer(realm, execution);
    }
    if (!execution.isStopped()) {
      tryRunTask(realm, execution, realm::finishCell);
    }
  }

  private boolean isExecutionComplete(Realm realm, Execution execution) {
    if (execution.hasPendingCalls() || !realm.isCellSettled()) {
      return false;
    }
    return execution.getCell().mode() != Cell.Mode.SCRIPT
        || execution.getOutcome() == CellResult.Outcome.THREW
        || !timerQueue.hasReferencedTimer(execution.getId());
  }

  private void fireTimer(Realm realm, Execution execution) {
    TimerQueue.Timer expiredTimer = execution.isStopped() ? null : timerQueue.pollExpiredTimer();
    if (expiredTimer != null) {
      timerQueue.beginTask();
      tryRunTask(realm, execution, () -> realm.fireTimer(expiredTimer));
      if (execution.isStopped()) {
        timerQueue.removeCellTimers(expiredTimer.owner().cellId());
      }
    }
  }

  /** Runs {@code task} and the promise jobs that it enqueues. Returns false if it was aborted. */
  private static boolean tryRunTask(Realm realm, Execution execution, Runnable task) {
    try {
      task.run();
      return true;
    } catch (OutOfMemoryError e) {
      execution.stop(HeapMonitor.STOP_REASON);
    } catch (PolyglotException e) {
      // A stack overflow also counts as exhaustion, but GraalJS converts it to a guest RangeError.
      if (e.isResourceExhausted() && (e.isHostException() || e.getGuestObject() == null)) {
        execution.stop(HeapMonitor.STOP_REASON);
      } else if (!execution.isStopped()) {
        realm.failCell("Uncaught " + e.getMessage());
      }
    } catch (RuntimeException e) {
      realm.failCell("Error: sky-repl failed on this cell (" + e + "). Variables are kept.");
    }
    return false;
  }
}
