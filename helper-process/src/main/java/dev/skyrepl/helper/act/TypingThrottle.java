package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Waiting;
import dev.skyrepl.protocol.Call;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Limits the keys that are sent but not yet handled to what the app handles within {@link
 * #MAX_BACKLOG_DURATION}, so that a stop can wait for them.
 */
final class TypingThrottle {
  static final int MAX_BATCH_SIZE = 50;

  private static final int INITIAL_BACKLOG = 25;
  private static final Duration MAX_BACKLOG_DURATION = Duration.ofMillis(400);

  /** A busy page handles its queued keys before it updates its tree. */
  private static final Duration PROGRESS_TIMEOUT = Duration.ofSeconds(3);

  private final Attempt attempt;
  private final long startNanos = System.nanoTime();

  /** A browser reads keys at once and queues them for the page, so its field is polled. */
  private Fields.@Nullable Before polledField;

  private int sentCount;
  private long lastSentNanos;

  /** The time that the app took to read the batches, without our own work between them. */
  private long readingNanos = 1;

  /**
   * Creates a throttle for one text.
   *
   * @param field the field as it was before the text, if all of the text goes there
   */
  TypingThrottle(Attempt attempt, Fields.@Nullable Before field) {
    this.attempt = attempt;
    Fields.Before plainField =
        field != null && !RichText.isIn(attempt, field.field()) ? field : null;
    polledField = attempt.toolkit().isBrowser() ? plainField : null;
    attempt.setDrain(
        wait -> {
          // Qt 5.15 can also reply to an AT-SPI call while keys are still queued.
          polledField = plainField;
          waitForBacklog(0, wait);
        });
  }

  void addSent(int count) {
    sentCount += count;
    lastSentNanos = System.nanoTime();
  }

  /** Call once the app has read all that was sent. Returns the size of the next batch. */
  int waitForCapacity() {
    if (sentCount == 0) {
      // Each poll of a page costs the delay of its tree, which a short text should not pay.
      return polledField == null ? INITIAL_BACKLOG : MAX_BATCH_SIZE;
    }
    readingNanos += System.nanoTime() - lastSentNanos;
    int handled = getHandledCount(attempt.call);
    if (sentCount - handled >= getMaxBacklog(handled)) {
      handled = waitForBacklog(getMaxBacklog(handled) / 2, attempt.call);
    }
    return Math.clamp(
        getMaxBacklog(handled) - (sentCount - handled),
        1,
        MAX_BATCH_SIZE - sentCount % MAX_BATCH_SIZE);
  }

  /** A polled field's rate includes the delay of its tree, so it has a lower bound. */
  private int getMaxBacklog(int handledCount) {
    long elapsedNanos = polledField == null ? readingNanos : System.nanoTime() - startNanos;
    long byRate = handledCount * MAX_BACKLOG_DURATION.toNanos() / elapsedNanos;
    return Math.clamp(byRate, polledField == null ? 1 : INITIAL_BACKLOG, Integer.MAX_VALUE);
  }

  /** Returns the number of keys handled. A field that rejects keys is not polled again. */
  private int waitForBacklog(int maxBacklog, Call call) {
    AtomicInteger handled = new AtomicInteger(getHandledCount(call));
    while (sentCount - handled.get() > maxBacklog) {
      int before = handled.get();
      if (!Waiting.until(
          attempt.desk.changes(),
          call,
          PROGRESS_TIMEOUT,
          () -> handled.updateAndGet(unused -> getHandledCount(call)) > before)) {
        polledField = null;
        return sentCount;
      }
    }
    return handled.get();
  }

  private int getHandledCount(Call call) {
    Fields.Before before = polledField;
    if (before == null) {
      return sentCount;
    }
    int keptLength = before.length() - (before.replaced().end() - before.replaced().start());
    return attempt
        .desk
        .controls()
        .length(before.field(), call)
        .map(length -> Math.clamp(length - keptLength, 0, sentCount))
        .orElse(sentCount);
  }
}
