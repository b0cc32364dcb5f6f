package dev.skyrepl.protocol;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The deadline, cancellation signal and log of one call. Timeouts, MCP cancellation, hooks and
 * Ctrl-C all invoke {@link #cancel}. Thread-safe.
 */
public final class Call implements AutoCloseable {
  /** A handle whose {@code close} reverts a registration. Closing is idempotent. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private static final int MAX_LOG_LINES = 12;

  private final Clock clock;
  private final @Nullable Call parent;
  private final Registration parentRegistration;
  private final AtomicInteger nativeCallCount = new AtomicInteger();

  // Guarded by this. Listeners run outside the lock.
  private final List<Runnable> cancelListeners = new ArrayList<>();
  private final Deque<String> logLines = new ArrayDeque<>();
  private long deadlineNanos;
  private int pauseCount;
  private long pausedAtNanos;

  private volatile @Nullable String cancelReason;
  private volatile Sent sent = Sent.NO;

  private Call(Clock clock, @Nullable Call parent, Duration timeout) {
    this.clock = clock;
    this.parent = parent;
    this.deadlineNanos = clock.getNanos() + timeout.toNanos();
    this.parentRegistration =
        parent == null
            ? () -> {}
            : parent.addCancelListener(() -> cancel(requireNonNull(parent.cancelReason)));
  }

  public static Call withTimeout(Duration timeout) {
    return withTimeout(timeout, Clock.SYSTEM);
  }

  public static Call withTimeout(Duration timeout, Clock clock) {
    return new Call(clock, null, timeout);
  }

  public Clock getClock() {
    return clock;
  }

  /** Creates a child that inherits cancellation and this deadline. The caller closes it. */
  public Call createChild(Duration timeout) {
    return new Call(clock, this, timeout);
  }

  /** Cancels the call. Only the first {@code reason} is stored, for "Stopped because ...". */
  public void cancel(String reason) {
    List<Runnable> pendingListeners;
    synchronized (this) {
      if (cancelReason != null) {
        return;
      }
      cancelReason = reason;
      pendingListeners = List.copyOf(cancelListeners);
      cancelListeners.clear();
    }
    pendingListeners.forEach(Runnable::run);
  }

  /** Returns the cancellation reason, or null if the call is not cancelled. */
  public @Nullable String getCancelReason() {
    return cancelReason;
  }

  public boolean isCancelled() {
    return cancelReason != null;
  }

  /** Throws {@code cancelled} if the call is cancelled. */
  public void checkCancelled() {
    String reason = cancelReason;
    if (reason != null) {
      throw new SkyException(ErrorCode.CANCELLED, sent, "Stopped because " + reason + ".");
    }
  }

  /** Runs {@code listener} on the cancelling thread, or immediately if already cancelled. */
  public Registration addCancelListener(Runnable listener) {
    synchronized (this) {
      if (cancelReason == null) {
        cancelListeners.add(listener);
        return () -> {
          synchronized (this) {
            cancelListeners.remove(listener);
          }
        };
      }
    }
    listener.run();
    return () -> {};
  }

  /** Returns the time until the deadline, at least zero. Expiry does not cancel the call. */
  public Duration getRemainingTime() {
    long remainingNanos;
    synchronized (this) {
      remainingNanos =
          Math.max(0, deadlineNanos - (pauseCount > 0 ? pausedAtNanos : clock.getNanos()));
    }
    long parentNanos = parent == null ? Long.MAX_VALUE : parent.getRemainingTime().toNanos();
    return Duration.ofNanos(Math.min(remainingNanos, parentNanos));
  }

  public boolean isExpired() {
    return getRemainingTime().isZero();
  }

  /** Suspends the deadline of this call and its ancestors, such as during a consent prompt. */
  public Registration pauseClock() {
    Registration parentPause = parent == null ? () -> {} : parent.pauseClock();
    synchronized (this) {
      if (pauseCount++ == 0) {
        pausedAtNanos = clock.getNanos();
      }
    }
    AtomicBoolean resumed = new AtomicBoolean();
    return () -> {
      if (!resumed.getAndSet(true)) {
        resumeClock();
        parentPause.close();
      }
    };
  }

  private synchronized void resumeClock() {
    if (--pauseCount == 0) {
      deadlineNanos += clock.getNanos() - pausedAtNanos;
    }
  }

  /** Returns whether this call has sent input to the desktop. */
  public Sent getSent() {
    return sent;
  }

  /** Sets {@code state}: {@code UNKNOWN} just before sending input, {@code YES} after it. */
  public void markSent(Sent state) {
    sent = state;
    if (parent != null) {
      parent.markSent(state);
    }
  }

  public void countNativeCall() {
    nativeCallCount.incrementAndGet();
  }

  /** Returns the number of requests to apps, a cost metric independent of system load. */
  public int getNativeCallCount() {
    return nativeCallCount.get();
  }

  /** Logs {@code line} unless it repeats the last line. Retains {@link #MAX_LOG_LINES} lines. */
  public void appendLog(String line) {
    if (parent != null) {
      parent.appendLog(line);
    }
    synchronized (this) {
      if (!line.equals(logLines.peekLast())) {
        logLines.addLast(line);
      }
      if (logLines.size() > MAX_LOG_LINES) {
        logLines.removeFirst();
      }
    }
  }

  public synchronized List<String> getLogLines() {
    return List.copyOf(logLines);
  }

  /** Detaches a finished call from its parent. */
  @Override
  public void close() {
    parentRegistration.close();
  }
}
