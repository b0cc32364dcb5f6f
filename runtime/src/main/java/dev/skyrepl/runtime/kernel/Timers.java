package dev.skyrepl.runtime.kernel;

import dev.skyrepl.protocol.Call;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The pending timers, each tied to the cell that set it. Used by one thread at a time. */
final class Timers {
  /** The cell whose code set a timer. */
  record Owner(int cell, Call call) {}

  /**
   * Timers fire in the order of {@code dueNanos}, and never before their whole delay has passed.
   */
  record Timer(long id, long dueNanos, long notBeforeNanos, Owner owner, Value callback) {}

  private final long origin = System.nanoTime();
  private final NavigableSet<Timer> byDue =
      new TreeSet<>(Comparator.comparingLong(Timer::dueNanos).thenComparingLong(Timer::id));
  private final Map<Long, Timer> byId = new HashMap<>();
  private final Set<Long> unreferenced = new HashSet<>();
  private long lastId;

  /** Like Node's loop time: timers set in one task fire in the order of their delays. */
  private long taskStartNanos = -1;

  void beginTask() {
    taskStartNanos = -1;
  }

  long add(Owner owner, double delayMillis, Value callback) {
    if (taskStartNanos < 0) {
      taskStartNanos = now();
    }
    long delay = (long) (delayMillis * 1e6);
    Timer timer = new Timer(++lastId, taskStartNanos + delay, now() + delay, owner, callback);
    byDue.add(timer);
    byId.put(timer.id, timer);

    return timer.id;
  }

  void remove(long id) {
    Timer timer = byId.remove(id);
    if (timer != null) {
      byDue.remove(timer);
      unreferenced.remove(id);
    }
  }

  void setReferenced(long id, boolean referenced) {
    if (referenced) {
      unreferenced.remove(id);
    } else if (byId.containsKey(id)) {
      unreferenced.add(id);
    }
  }

  void removeAllOf(int cell) {
    byDue.stream()
        .filter(timer -> timer.owner.cell == cell)
        .toList()
        .forEach(timer -> remove(timer.id));
  }

  /** Whether the cell has a timer that would keep a Node process alive. */
  boolean keepAlive(int cell) {
    return byDue.stream()
        .anyMatch(timer -> timer.owner.cell == cell && !unreferenced.contains(timer.id));
  }

  long nanosToNext() {
    while (!byDue.isEmpty() && byDue.first().owner.call.isCancelled()) {
      remove(byDue.first().id);
    }
    return byDue.isEmpty() ? Long.MAX_VALUE : Math.max(0, byDue.first().notBeforeNanos - now());
  }

  @Nullable Timer takeDue() {
    if (nanosToNext() > 0) {
      return null;
    }
    Timer due = byDue.first();
    remove(due.id);
    return due;
  }

  private long now() {
    return System.nanoTime() - origin;
  }
}
