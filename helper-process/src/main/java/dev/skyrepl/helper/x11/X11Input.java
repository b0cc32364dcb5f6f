package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.Input;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Notes;
import dev.skyrepl.protocol.Call;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Input on X11. Making one undoes what an earlier helper left behind. */
public final class X11Input implements Input {
  /** How long a window goes on believing that it has the focus. */
  private static final Duration ATTENTION_SPAN = Duration.ofSeconds(60);

  /** How often to look whether a menu that an action left open has closed. */
  private static final Duration MENU_WATCH = Duration.ofMillis(250);

  final X11Windows windows;
  final WindowManager manager;
  final Seat person;
  final Holes holes;
  final SpareKeys spareKeys;
  final Clipboard clipboard;
  final Pings pings;
  final Attention attention;
  final FocusGuard guard;

  private final Notes notes;
  private final ScheduledExecutorService timer;

  /** Held by an open session, and by the timer while it tidies up. */
  private final ReentrantLock lock = new ReentrantLock();

  private @Nullable SecondFocus secondFocus;
  private @Nullable Future<?> tidying;

  public X11Input(X11Windows windows, Notes notes) {
    this.windows = windows;
    this.notes = notes;
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            2, Thread.ofPlatform().name("x11-timer").daemon().factory());
    executor.setRemoveOnCancelPolicy(true);
    timer = executor;
    manager = new WindowManager(windows);
    person = Seat.ofPerson(windows.x, notes);
    if (Seat.secondWasLeftBusy(notes) || notes.inherited(SecondFocus.NOTE).isPresent()) {
      secondFocus();
    }
    holes = new Holes(windows.x, notes);
    spareKeys = new SpareKeys(windows.x, notes);
    clipboard = new Clipboard(windows);
    pings = new Pings(windows);
    attention = new Attention(windows, manager, person, notes);
    guard = new FocusGuard(windows, manager, person.hideout, timer);
  }

  @Override
  @SuppressWarnings("LockNotBeforeTry") // The session's close unlocks.
  public Session open(NativeWindow window, boolean attended, Call call) {
    lock.lock();
    if (tidying != null) {
      tidying.cancel(false);
    }
    return new X11Session(this, window, attended, call);
  }

  @Override
  public Call.Registration keepFocus() {
    guard.begin(null);
    return guard::end;
  }

  @Override
  public void close() {
    ifIdle(this::withdraw);
  }

  /** The second pointer and keyboard are made when they are first needed. */
  SecondFocus secondFocus() {
    if (secondFocus == null) {
      secondFocus = new SecondFocus(windows, Seat.second(windows.x.display, notes), notes, timer);
    }
    return secondFocus;
  }

  Seat second() {
    return secondFocus().seat;
  }

  void unfocusSecond() {
    if (secondFocus != null) {
      secondFocus.leave();
    }
  }

  private void withdraw() {
    unfocusSecond();
    attention.withdraw();
  }

  /** Ends a session. */
  void closed(NativeWindow window, boolean menuIsOpen) {
    try {
      tidyLater(window, menuIsOpen);
    } finally {
      lock.unlock();
    }
  }

  private void tidyLater(NativeWindow window, boolean menuIsOpen) {
    Runnable afterMenu =
        () -> {
          boolean stillOpen = !windows.popupsOf(window).isEmpty();
          if (!stillOpen) {
            attention.rest();
          }
          tidyLater(window, stillOpen);
        };
    tidying =
        timer.schedule(
            () -> ifIdle(menuIsOpen ? afterMenu : this::withdraw),
            (menuIsOpen ? MENU_WATCH : ATTENTION_SPAN).toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private void ifIdle(Runnable work) {
    if (lock.tryLock()) {
      try {
        work.run();
      } finally {
        lock.unlock();
      }
    }
  }
}
