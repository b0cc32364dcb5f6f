package dev.skyrepl.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class CallTest {
  private static final Duration LONG_TIMEOUT = Duration.ofHours(1);

  @Test
  void cancellationPropagatesFirstReasonToChildrenOnly() {
    Call parent = Call.withTimeout(LONG_TIMEOUT);
    Call child = parent.createChild(LONG_TIMEOUT);
    parent.createChild(LONG_TIMEOUT).cancel("a sibling was cancelled");
    assertThat(parent.isCancelled()).isFalse();

    child.markSent(Sent.YES);
    parent.cancel("the turn ended");
    parent.cancel("a second cancellation arrived");

    assertThatThrownBy(child::checkCancelled)
        .isInstanceOfSatisfying(
            SkyException.class, e -> assertThat(e.getSent()).isEqualTo(Sent.YES))
        .hasMessage("Stopped because the turn ended.");
    assertThat(parent.createChild(LONG_TIMEOUT).isCancelled()).isTrue();
  }

  @Test
  void closedListenerAndClosedChildIgnoreCancellation() {
    Call parent = Call.withTimeout(LONG_TIMEOUT);
    AtomicBoolean listenerCalled = new AtomicBoolean();
    parent.addCancelListener(() -> listenerCalled.set(true)).close();
    Call child = parent.createChild(LONG_TIMEOUT);
    child.close();

    parent.cancel("the turn ended");

    assertThat(listenerCalled).isFalse();
    assertThat(child.isCancelled()).isFalse();
  }

  @Test
  void childDeadlineIsCappedByParent() {
    assertThat(Call.withTimeout(Duration.ZERO).createChild(LONG_TIMEOUT).isExpired()).isTrue();
  }

  @Test
  void pausingChildSuspendsParentDeadline() {
    Call parent = Call.withTimeout(LONG_TIMEOUT);
    Duration remainingWhilePaused;
    try (Call.Registration unused = parent.createChild(LONG_TIMEOUT).pauseClock()) {
      remainingWhilePaused = parent.getRemainingTime();
      assertThat(parent.getRemainingTime()).isEqualTo(remainingWhilePaused);
    }
    org.awaitility.Awaitility.await()
        .until(() -> parent.getRemainingTime().compareTo(remainingWhilePaused) < 0);
  }
}
