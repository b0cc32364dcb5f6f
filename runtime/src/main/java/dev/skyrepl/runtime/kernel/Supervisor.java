package dev.skyrepl.runtime.kernel;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the JavaScript thread from outside: stops a run that is cancelled, overdue or filling the
 * heap, and replaces an engine that will not stop. Used by the kernel's thread alone.
 */
final class Supervisor implements AutoCloseable {
  private static final Duration CHECK_EVERY = Duration.ofMillis(10);
  private static final Duration TIMER_BUDGET = Duration.ofSeconds(2);
  private static final Duration STOP_BUDGET = Duration.ofSeconds(3);
  private static final String LOST =
      "The JavaScript context was replaced, so all variables and imports are lost.";

  private final Supplier<Engine> engines;
  private final KernelOptions options;
  private final HeapGuard heap = new HeapGuard();
  private @Nullable Engine engine;
  private @Nullable Cell lastCell;
  private int cellCount;

  /** Collects for the next result, which includes what timers write between cells. */
  private Output output;

  Supervisor(Supplier<Engine> engines, KernelOptions options) {
    this.engines = engines;
    this.options = options;
    this.output = new Output(options.tmpDir());
  }

  static CellResult notRun(Call call) {
    String text = "Error: The cell was not run, because " + call.cancelReason() + ".";
    return new CellResult(CellResult.Outcome.STOPPED, text, List.of(), Json.object());
  }

  void start() {
    engine = engines.get();
  }

  long nanosToNextTimer() {
    return engine().nanosToNextTimer();
  }

  CellResult run(Cell cell, Call.Registration pause) throws InterruptedException {
    try (pause) {
      CompletableFuture<?> cancelled = new CompletableFuture<>();
      Call.Registration link = cell.call().onCancel(() -> cancelled.complete(null));
      awaitDone(CompletableFuture.anyOf(engine().started(), cancelled), Duration.ofDays(1));
      link.close();
    }
    if (cell.call().isCancelled()) {
      return notRun(cell.call());
    }
    lastCell = cell;
    output.streamTo(cell.stream());
    Run run = Run.ofCell(++cellCount, cell, output);
    supervise(run);
    CellResult result = output.toResult(run.outcome());
    output = new Output(options.tmpDir());
    return result;
  }

  /** Runs the timers that fall due while no cell does. */
  void fireTimers() throws InterruptedException {
    supervise(Run.betweenCells(requireNonNull(lastCell), Call.withTimeout(TIMER_BUDGET), output));
  }

  void reset() {
    close();
    output = new Output(options.tmpDir());
    start();
  }

  @Override
  public void close() {
    engine().close();
    output.closeFile();
  }

  private void supervise(Run run) throws InterruptedException {
    Duration allowed = run.call().remaining();
    heap.noteStart();
    Call.Registration link =
        run.call().onCancel(() -> run.stop(requireNonNull(run.call().cancelReason())));
    CompletableFuture<?> ended = engine().execute(run);
    CompletableFuture<?> endedOrStopped = CompletableFuture.anyOf(ended, run.stopped());
    try {
      while (!awaitDone(endedOrStopped, CHECK_EVERY)) {
        if (run.call().isExpired()) {
          run.stop(overdue(run, allowed));
        } else if (heap.isFilling()) {
          run.stop(HeapGuard.REASON);
        }
      }
    } catch (OutOfMemoryError e) {
      // The cell took the last of the heap between two checks.
      heap.releaseReserve();
      run.stop(HeapGuard.REASON);
    }
    boolean halted = halt(ended);
    link.close();
    if (ended.isCompletedExceptionally()) {
      run.stop("the JavaScript engine failed (" + ended.exceptionNow() + ")");
    }
    run.awaitCalls();
    boolean full = run.isStopped() && heap.isExhausted();
    boolean lost = !halted || full || ended.isCompletedExceptionally();
    if (lost) {
      close();
      start();
    }
    if (run.isStopped()) {
      String cause =
          !halted
              ? "It was inside a built-in that cannot be interrupted. "
              : full ? "Its variables left no memory to go on with. " : "";
      output.report(run.describeStop() + "\n" + cause + (lost ? LOST : "Variables are kept."));
    }
  }

  private static String overdue(Run run, Duration allowed) {
    // The clock has run a little before the kernel first sees it.
    long millis = Math.round(allowed.toNanos() / 1e7) * 10;
    return run.isCell()
        ? "it timed out after about " + millis + " ms (timeout_ms sets the limit)"
        : "it ran for " + millis + " ms between cells";
  }

  /** Interrupts again and again, since each interrupt may only reach a finally block. */
  private boolean halt(CompletableFuture<?> ended) throws InterruptedException {
    Call patience = Call.withTimeout(STOP_BUDGET);
    while (!awaitDone(ended, Duration.ofMillis(2))) {
      if (patience.isExpired()) {
        return false;
      }
      engine().interrupt(patience.remaining());
    }
    return true;
  }

  private Engine engine() {
    return requireNonNull(engine);
  }

  private static boolean awaitDone(CompletableFuture<?> future, Duration limit)
      throws InterruptedException {
    try {
      future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return future.isDone();
    }
  }
}
