package dev.skyrepl.runtime.kernel;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Notices a cell that fills the heap, before any of the server's threads runs out of memory. All
 * figures are shares of the heap's cap.
 */
final class HeapGuard {
  static final String REASON =
      "it ran out of memory (the heap is capped at "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB; setting large variables to null frees them)";

  /** How much may be live. */
  private static final double LIMIT = 0.55;

  /** How much more, garbage included, makes a collection worth its pause. */
  private static final double SLACK = 0.08;

  /** What a cell may add once variables hold more than the limit, so that it can free them. */
  private static final double HEADROOM = 0.02;

  private static final double EXHAUSTED = 0.88;

  private double lastLive;
  private double limit = LIMIT;

  /** Room for stopping a cell when there is no other. */
  private final AtomicReference<@Nullable Object> reserve = new AtomicReference<>();

  void releaseReserve() {
    reserve.set(null);
  }

  void noteStart() {
    if (reserve.get() == null) {
      reserve.set(new byte[1 << 20]);
    }
    lastLive = Math.min(lastLive, used());
    limit = Math.max(LIMIT, lastLive + HEADROOM);
  }

  boolean isFilling() {
    // The slack shrinks with the free space, so that the server's threads keep most of that.
    return used() > limit + Math.min(SLACK, (1 - limit) / 4) && live() > limit;
  }

  /** Whether what a stopped cell left in its variables starves the server. */
  boolean isExhausted() {
    return used() > LIMIT + SLACK && live() > EXHAUSTED;
  }

  private double live() {
    System.gc();
    lastLive = used();
    return lastLive;
  }

  private static double used() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
  }
}
