package dev.skyrepl.runtime.turn;

import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.hooks.TurnControl;
import dev.skyrepl.protocol.Call;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The work of one server, by turn. The tool, the endpoint and the commands all end it here. */
public final class Turns implements TurnControl {
  private static final int REMEMBERED = 1000;
  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  /** A named turn, or whatever a connection that names none is doing. */
  private static final class Turn {
    final Origin origin;
    long stopsBefore;
    boolean over;
    boolean interrupted;

    Turn(Origin origin, long stopsBefore) {
      this.origin = origin;
      this.stopsBefore = stopsBefore;
    }
  }

  private final @Nullable String hostSession;

  // Guarded by this. Calls are cancelled outside the lock.
  private final Set<TurnTask> works = new LinkedHashSet<>();
  private final LinkedHashMap<Object, Turn> turns = new LinkedHashMap<>(16, 0.75f, true);
  private long stops;
  private boolean resumed;

  /**
   * Makes the record of one server's turns.
   *
   * @param hostSession the session that the host named when it started the server, if it did
   */
  public Turns(@Nullable String hostSession) {
    this.hostSession = hostSession;
  }

  /** Registers a tool call. One that comes after its turn's interrupt is cancelled already. */
  public synchronized TurnTask begin(Origin origin) {
    Turn turn = turnOf(origin);
    if (turn.over && origin.turn() == null) {
      turn.stopsBefore = stops;
    }
    turn.over = false;
    Call call = Call.withTimeout(FOR_EVER);
    if (turn.interrupted) {
      call.cancel("its turn had been interrupted");
    }
    long stopsBefore = turn.stopsBefore;
    TurnTask work = new TurnTask(origin, call, () -> isStoppedSince(stopsBefore));
    works.add(work);
    if (works.size() > REMEMBERED) {
      works.stream().filter(TurnTask::isFinished).findFirst().ifPresent(works::remove);
    }
    return work;
  }

  /** The door of the {@code turn_ended} tool, which speaks for the connection that it came on. */
  public CompletableFuture<Void> end(HookEvent event, Object connection) {
    synchronized (this) {
      turnOf(Origin.of(connection));
    }
    return end(event, origin -> origin.isEndedBy(event, origin.connection().equals(connection)));
  }

  @Override
  public CompletableFuture<Void> end(HookEvent event, boolean addressed) {
    boolean ours =
        (hostSession == null || event.session() == null)
            ? addressed
            : hostSession.equals(event.session());
    return end(event, origin -> origin.isEndedBy(event, ours));
  }

  @Override
  public CompletableFuture<Void> stop() {
    synchronized (this) {
      stops++;
      resumed = false;
    }
    return cancel(origin -> true, "the person ran `sky-repl stop`");
  }

  @Override
  public synchronized void resume() {
    resumed = true;
  }

  /** Cancels the work that matches, and completes once no more of its input can follow. */
  public CompletableFuture<Void> cancel(Predicate<Origin> which, String reason) {
    List<TurnTask> ending;
    synchronized (this) {
      ending = works.stream().filter(work -> which.test(work.origin())).toList();
    }
    // Newest first, so that no queued cell starts when the one before it stops.
    var still = ending.reversed().stream().map(work -> work.cancel(reason));
    // They stay listed until then, so that a second hook waits as long as the first.
    return CompletableFuture.allOf(still.toArray(CompletableFuture[]::new))
        .thenRun(() -> forget(ending));
  }

  private CompletableFuture<Void> end(HookEvent event, Predicate<Origin> which) {
    boolean interrupt = event.kind() == HookEvent.Kind.INTERRUPT;
    synchronized (this) {
      if (event.turn() != null) {
        // The hook may overtake the turn's first call.
        turnOf(new Origin(this, event.session(), null, event.turn()));
      }
      for (Turn turn : turns.values()) {
        if (which.test(turn.origin)) {
          turn.interrupted |= interrupt && turn.origin.turn() != null;
          turn.over = true;
        }
      }
    }
    return cancel(which, interrupt ? "the turn was interrupted" : "the turn ended");
  }

  private Turn turnOf(Origin origin) {
    // A connection that names no turns is in its first until a hook says otherwise.
    Turn turn =
        origin.turn() == null
            ? turns.computeIfAbsent(origin.connection(), key -> new Turn(origin, 0))
            : turns.computeIfAbsent(origin.turn(), key -> new Turn(origin, stops));
    if (turns.size() > REMEMBERED) {
      turns.pollFirstEntry();
    }
    return turn;
  }

  private synchronized boolean isStoppedSince(long stopsBefore) {
    return !resumed && stops > stopsBefore;
  }

  private synchronized void forget(List<TurnTask> ended) {
    ended.forEach(works::remove);
  }
}
