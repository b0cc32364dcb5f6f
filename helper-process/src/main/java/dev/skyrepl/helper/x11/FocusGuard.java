package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.NativeWindow;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives the focus back when an app that we drive in the background takes it, as with a new dialog.
 * From the moment that a window is being made, the person's keys are held in the server's queue, so
 * that none falls into the dialog before the focus is back.
 */
final class FocusGuard {
  private static final Duration LONGEST_HOLD = Duration.ofMillis(300);

  /** How long after an action a new window is still taken for its effect. */
  private static final Duration AFTERMATH = Duration.ofSeconds(3);

  private final X11Windows windows;
  private final WindowManager manager;
  private final int hideout;
  private final ScheduledExecutorService timer;

  /** Read by the event thread, which must never wait for this object's lock. */
  private volatile boolean armed;

  // Guarded by this.
  private @Nullable NativeWindow theirs;
  private @Nullable NativeWindow target;
  private boolean acting;
  private boolean reclaiming;
  private final Set<Long> known = new HashSet<>();
  private @Nullable Future<?> disarming;
  private @Nullable Future<?> releasing;

  FocusGuard(
      X11Windows windows, WindowManager manager, int hideout, ScheduledExecutorService timer) {
    this.hideout = hideout;
    this.windows = windows;
    this.manager = manager;
    this.timer = timer;
    Events events = windows.events;
    events.on(Events.CREATE_NOTIFY, event -> onNewWindow(event.get(22) != 0));
    events.on(Events.REPARENT_NOTIFY, event -> onNewWindow(event.get(20) != 0));
    events.on(
        Events.PROPERTY_NOTIFY,
        event -> {
          if (armed && event.getInt(8) == windows.x.atom(Atom._NET_ACTIVE_WINDOW)) {
            timer.execute(this::review);
          }
        });
  }

  /**
   * Guards the focus against the window's app, unless the person is working in this window.
   *
   * @param window null to guard it against every new window, as during a launch
   */
  synchronized void begin(@Nullable NativeWindow window) {
    if (armed) {
      review();
    }
    List<NativeWindow> all = windows.list();
    // The focus passes through no window on its way from one to another.
    if (!reclaiming && (!armed || all.stream().anyMatch(NativeWindow::focused))) {
      theirs =
          all.stream()
              .filter(each -> each.focused() && (window == null || !isFamily(each, window)))
              .findAny()
              .orElse(null);
    }
    target = window;
    known.clear();
    all.forEach(each -> known.add(each.id()));
    acting = true;
    armed = theirs != null;
    cancel(disarming);
  }

  /** Whether the focus has been asked back and has yet to arrive. */
  synchronized boolean isReclaiming() {
    if (armed) {
      review();
    }
    return reclaiming;
  }

  synchronized void end() {
    acting = false;
    disarming = timer.schedule(this::disarm, AFTERMATH.toMillis(), TimeUnit.MILLISECONDS);
  }

  synchronized void disarm() {
    armed = false;
    reclaiming = false;
    release();
  }

  private void onNewWindow(boolean unmanaged) {
    if (armed && !unmanaged) {
      timer.execute(this::hold);
    }
  }

  private synchronized void hold() {
    if (!armed || reclaiming) {
      return;
    }
    Connection x = windows.x;
    int asynchronous = 1;
    int synchronous = 0;
    // A grab on the focused window itself sends it no focus events.
    x.request(Op.GRAB_KEYBOARD).u32(x.focus(), 0).u8(asynchronous, synchronous, 0, 0).ask().get();
    releaseSoon();
  }

  private synchronized void review() {
    NativeWindow focused =
        windows.list().stream().filter(NativeWindow::focused).findAny().orElse(null);
    if (!armed || theirs == null || focused == null) {
      return;
    }
    if (focused.id() != theirs.id() && intrudes(focused)) {
      if (!reclaiming) {
        hold();
        reclaiming = true;
        remind(theirs);
        manager.activate(theirs);
        releaseSoon();
      }
    } else {
      theirs = focused;
      if (reclaiming) {
        release();
      }
    }
  }

  /**
   * A window manager also believes a second keyboard's focus events. The person's focus has then
   * not moved, and must be seen to arrive again.
   */
  private void remind(NativeWindow window) {
    Connection x = windows.x;
    int focus = x.focus();
    if (x.lineage(focus).contains((int) window.id())) {
      int revertToParent = 2;
      x.request(Op.SET_INPUT_FOCUS, revertToParent).u32(hideout, 0).send();
      x.request(Op.SET_INPUT_FOCUS, revertToParent).u32(focus, 0).send();
    }
  }

  private synchronized boolean intrudes(NativeWindow focused) {
    boolean isNew = !known.contains(focused.id());
    return target == null
        ? isNew
        : (isNew || acting) && (focused.pid() == target.pid() || isFamily(focused, target));
  }

  private static boolean isFamily(NativeWindow one, NativeWindow other) {
    return one.id() == other.id() || one.id() == other.ownerId() || one.ownerId() == other.id();
  }

  private void releaseSoon() {
    cancel(releasing);
    releasing = timer.schedule(this::release, LONGEST_HOLD.toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized void release() {
    reclaiming = false;
    if (releasing != null) {
      cancel(releasing);
      releasing = null;
      windows.x.request(Op.UNGRAB_KEYBOARD).u32(0).send();
      windows.x.flush();
      windows.changes.signal();
    }
  }

  private static void cancel(@Nullable Future<?> task) {
    if (task != null) {
      task.cancel(false);
    }
  }
}
