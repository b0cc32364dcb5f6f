package dev.skyrepl.helper.x11;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.Input;
import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Route;
import dev.skyrepl.helper.key.Chord;
import dev.skyrepl.helper.key.Modifier;
import dev.skyrepl.helper.xkb.Keymap;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Params.MouseButton;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One action's input: the focus, the routes' shared state, and giving everything back. */
final class X11Session implements Input.Session {
  /** For the window manager to move the focus, or an app to let go of something. */
  static final Duration TO_COMPLY = Duration.ofSeconds(2);

  /** Tidying up must fit in the time that a cancelled action has to answer. */
  private static final Duration TO_TIDY = Duration.ofMillis(800);

  final X11Input input;
  final NativeWindow window;
  final Call call;

  private final boolean attended;
  private final WindowEvents events;
  private final Pointing pointing;
  private final Typing typing;
  private final Set<Route> focused = EnumSet.noneOf(Route.class);
  private boolean hovering;
  private boolean diverted;
  private boolean unread;

  X11Session(X11Input input, NativeWindow window, boolean attended, Call call) {
    this.input = input;
    this.window = window;
    this.attended = attended;
    this.call = call;
    events = new WindowEvents(input.windows, window);
    pointing = new Pointing(this);
    typing = new Typing(this);
  }

  @Override
  public boolean focus(Route route) {
    call.checkCancelled();
    if (!focused.add(route)) {
      return false;
    }
    if (route == Route.FOREGROUND) {
      input.guard.disarm();
      input.unfocusSecond();
      if (attended) {
        input.attention.borrowForeground();
      }
      return activate();
    }
    if (attended && focused.size() == 1) {
      input.guard.begin(window);
    }
    boolean entered = route == Route.SECOND_DEVICE && input.secondFocus().enter((int) window.id());
    // The second keyboard's focus events are a grab's, which not every toolkit counts.
    boolean told =
        (route == Route.WINDOW_EVENTS || route == Route.SECOND_DEVICE)
            && !window.focused()
            && input.attention.tell(window);
    return entered || told;
  }

  @Override
  public void divertGrabs(Toolkit toolkit) {
    // GTK 2 loads the keymap at its first key, and stays with the keyboard that it came from.
    if (toolkit == Toolkit.GTK2) {
      events.showKeymap();
      awaitRead(TO_TIDY);
    }
    diverted = true;
    input.attention.divert(window, input.second());
  }

  @Override
  public void hover(Route route, Spot spot) {
    hovering = true;
    pointing.hover(route, spot);
  }

  @Override
  public void click(Route route, Spot spot, MouseButton button, int count, Set<Modifier> held) {
    int number =
        switch (button) {
          case LEFT -> 1;
          case MIDDLE -> 2;
          case RIGHT -> 3;
        };
    pointing.click(route, spot, number, count, Keymap.maskOf(held));
  }

  @Override
  public void wheel(Route route, Spot spot, int right, int down) {
    pointing.wheel(route, spot, down < 0 ? 4 : 5, Math.abs(down));
    pointing.wheel(route, spot, right < 0 ? 6 : 7, Math.abs(right));
  }

  @Override
  public void drag(Route route, Spot from, Supplier<Spot> to, Set<Modifier> modifiers) {
    if (route == Route.SECOND_DEVICE) {
      // A drop target scrolls by where the app's default pointer is, which must not be the
      // person's.
      input.attention.divert(window, input.second());
    }
    pointing.drag(route, from, to, Keymap.maskOf(modifiers));
  }

  @Override
  public void press(Route route, Chord chord) {
    typing.send(route, new int[] {Keymap.keysymOf(chord)}, Keymap.maskOf(chord.modifiers()));
  }

  @Override
  public int type(Route route, String text) {
    int typed = typing.send(route, text.codePoints().map(Keymap::keysymOf).toArray(), 0);
    return text.offsetByCodePoints(0, typed);
  }

  @Override
  public void paste(Route route, String text) {
    input.clipboard.borrow(text, call);
    // Toolkits keep what they know of the clipboard until they have heard of its new owner.
    awaitRead(TO_COMPLY);
    press(route, Chord.parse("ctrl+v"));
    // Were it put back sooner, a slow app would paste the person's own content.
    await(TO_COMPLY, call, () -> input.clipboard.wasReadBy(window.pid()));
  }

  @Override
  public boolean awaitRead(Duration limit) {
    try (Call wait = call.child(limit)) {
      return awaitRead(wait);
    }
  }

  private boolean awaitRead(Call wait) {
    if (input.pings.isAnsweredBy(window)) {
      unread = !input.pings.await(window, wait);
    } else if (unread && input.spareKeys.isLending()) {
      input.pings.awaitStill(window, wait);
      unread = false;
    } else {
      return true;
    }
    return !unread;
  }

  @Override
  public void close() {
    boolean menuIsOpen = false;
    try (Call tidy = Call.withTimeout(TO_TIDY)) {
      if (unread && input.spareKeys.isLending()) {
        awaitRead(tidy);
      }
      input.spareKeys.giveBack();
      input.clipboard.giveBack();
      menuIsOpen = !input.windows.popupsOf(window).isEmpty();
      pointing.finish(!menuIsOpen && !hovering);
      if (!menuIsOpen) {
        input.attention.rest().ifPresent(back -> await(TO_TIDY, tidy, () -> isFocused(back)));
      }
      if (diverted && !menuIsOpen) {
        input.secondFocus().leaveIfMoved();
      }
      if (attended && !focused.isEmpty() && !focused.contains(Route.FOREGROUND)) {
        await(TO_TIDY, tidy, () -> !input.guard.isReclaiming());
        input.guard.end();
      }
    } finally {
      input.closed(window, menuIsOpen);
    }
  }

  /** The route's devices, or null where it uses none. */
  @Nullable Seat seat(Route route) {
    return switch (route) {
      case FOREGROUND -> input.person;
      case SECOND_DEVICE -> input.second();
      case WINDOW_EVENTS -> null;
      case ACCESSIBILITY, WINDOW_MANAGER ->
          throw new IllegalArgumentException(route + " carries no input");
    };
  }

  Channel channel(Route route) {
    return requireNonNullElse(seat(route), events);
  }

  /** Runs the sending of input, unless the call has been cancelled. */
  void send(Runnable events) {
    call.checkCancelled();
    if (call.sent() == Sent.NO) {
      call.markSent(Sent.UNKNOWN);
    }
    unread = true;
    events.run();
    call.markSent(Sent.YES);
  }

  /** Waits for a state of the server that no event of ours announces. */
  boolean await(Duration limit, Call within, BooleanSupplier condition) {
    Changes changes = input.windows.changes;
    try (Call wait = within.child(limit)) {
      for (long pause = 1; ; pause = Math.min(2 * pause, 32)) {
        long mark = changes.mark();
        if (condition.getAsBoolean()) {
          return true;
        }
        if (wait.isExpired()) {
          return false;
        }
        changes.awaitAfter(mark, Duration.ofMillis(pause), wait);
      }
    }
  }

  /** Whether keys from the seat would go to the window, or to a popup of it. */
  boolean hasFocusOf(Seat seat, List<NativeWindow> popups) {
    List<Integer> lineage = seat.x.lineage(seat.x.focus());
    return Stream.concat(Stream.of(window), popups.stream())
        .anyMatch(own -> lineage.contains((int) own.id()));
  }

  /** False if the window had the focus. */
  private boolean activate() {
    List<NativeWindow> popups = input.windows.popupsOf(window);
    if (hasFocusOf(input.person, popups)) {
      return false;
    }
    input.manager.activate(window);
    if (!await(TO_COMPLY, call, () -> isFocused(window) && hasFocusOf(input.person, popups))) {
      throw new SkyException(
          ErrorCode.NOT_RESPONDING,
          "The window manager did not give the window the focus. A dialog may be holding it:"
              + " look at list_windows.");
    }
    return true;
  }

  private boolean isFocused(NativeWindow which) {
    return input.windows.find(which.id()).filter(NativeWindow::focused).isPresent();
  }
}
