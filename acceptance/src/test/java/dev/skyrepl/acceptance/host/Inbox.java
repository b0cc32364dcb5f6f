package dev.skyrepl.acceptance.host;

import dev.skyrepl.acceptance.fixture.WindowFinder;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;

/** Things that have arrived, each of which a test takes once, in whatever order it needs them. */
final class Inbox<T> {
  private final Queue<T> waiting = new ConcurrentLinkedQueue<>();

  void add(T item) {
    waiting.add(item);
  }

  T take(String what, Predicate<T> wanted) {
    try {
      T item =
          WindowFinder.awaitCondition()
              .until(() -> waiting.stream().filter(wanted).findFirst(), Optional::isPresent)
              .orElseThrow();
      waiting.remove(item);
      return item;
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("No " + what + " came. These did: " + waiting, e);
    }
  }
}
