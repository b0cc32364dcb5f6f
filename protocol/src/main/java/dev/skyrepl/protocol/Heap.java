package dev.skyrepl.protocol;

/**
 * Keeps a JVM's heap near what is live. Screenshots outlive young collections, and JDK 25's serial
 * collector would grow the heap to its cap before it looked at them again.
 */
public final class Heap {
  private static final long LEAST_SLACK = 40 << 20;

  private static long live; // Guarded by the class.

  private Heap() {}

  /** Collects once there may be more garbage than live data. Call it between pieces of work. */
  public static synchronized void trim() {
    if (used() - live > Math.max(live, LEAST_SLACK)) {
      System.gc();
      live = used();
    }
    live = Math.min(live, used());
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
