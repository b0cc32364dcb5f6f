package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.Waiting;
import dev.skyrepl.protocol.Call;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps watched windows drawn off screen, where nothing covers them, and counts their repaints. The
 * server reports one repaint and then nothing until we ask again, so an animation costs us nothing.
 */
final class Repaints {
  private static final int REPORT_NON_EMPTY = 3;
  private static final Duration FIRST_PAINT = Duration.ofSeconds(1);
  private static final Duration BETWEEN_STROKES = Duration.ofMillis(40);
  private static final int MOST_STROKES = 6;

  private static final class Watch {
    final int damage;
    final AtomicLong count = new AtomicLong();
    final AtomicBoolean reported = new AtomicBoolean();

    /** The app has yet to draw the parts that were covered when the watch began. */
    volatile boolean exposed;

    Watch(int damage) {
      this.damage = damage;
    }
  }

  private final Connection x;
  private final Events events;
  private final Changes changes;

  /** The server frees a watch's resources with its window. */
  private final Map<Integer, Watch> watches = new ConcurrentHashMap<>();

  Repaints(Connection x, Events events, Changes changes) {
    this.x = x;
    this.events = events;
    this.changes = changes;
    x.request(Op.COMPOSITE_QUERY_VERSION).u32(0, 4).ask().require();
    x.request(Op.DAMAGE_QUERY_VERSION).u32(1, 1).ask().require();
    events.on(x.firstEvent(Op.DAMAGE_CREATE), event -> onDamage(event.getInt(4)));
    events.on(Events.DESTROY_NOTIFY, event -> watches.remove(event.getInt(8)));
    events.on(
        Events.VISIBILITY_NOTIFY,
        event -> {
          Watch watch = watches.get(event.getInt(4));
          if (watch != null && watch.count.get() == 0) {
            watch.exposed = true;
          }
        });
  }

  long count(int window) {
    return count(watch(window));
  }

  private long count(Watch watch) {
    events.catchUp();
    synchronized (watch.count) {
      if (watch.reported.getAndSet(false)) {
        watch.count.incrementAndGet();
        // The server must be listening again before the caller looks at the window.
        x.request(Op.DAMAGE_SUBTRACT).u32(watch.damage, 0, 0).send();
        x.sync();
      }
      return watch.count.get();
    }
  }

  /** Returns once the app has drawn what was hidden before the watch, or has had its chance. */
  void awaitWhole(int window, Call call) {
    Watch watch = watch(window);
    if (!watch.exposed) {
      return;
    }
    long seen = 1; // A new watch reports the whole window at once.
    for (int stroke = 0; stroke < MOST_STROKES; stroke++) {
      long before = seen;
      Duration limit = stroke == 0 ? FIRST_PAINT : BETWEEN_STROKES;
      if (!Waiting.until(changes, call, limit, () -> count(watch) > before)) {
        break;
      }
      seen = count(watch);
    }
    watch.exposed = false;
  }

  private synchronized Watch watch(int window) {
    Watch watch = watches.get(window);
    if (watch == null) {
      watch = new Watch(x.newId());
      watches.put(window, watch);
      x.request(Op.COMPOSITE_REDIRECT_WINDOW).u32(window, 0).send();
      x.request(Op.DAMAGE_CREATE).u32(watch.damage, window).u8(REPORT_NON_EMPTY, 0, 0, 0).send();
      if (x.request(Op.GET_GEOMETRY).u32(window).ask().get().isEmpty()) {
        watches.remove(window);
      }
      count(watch);
    }
    return watch;
  }

  private void onDamage(int window) {
    Watch watch = watches.get(window);
    if (watch != null) {
      watch.reported.set(true);
      changes.signal();
    }
  }
}
