package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.Hand;
import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Route;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Rect;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Clicks, hovers and drags for one session. */
final class Pointing {

  private static final Duration TO_LET_GO = Duration.ofMillis(500);
  private static final Duration LONGEST_RESERVATION = Duration.ofSeconds(1);

  private final X11Session session;
  private boolean movedSecond;

  Pointing(X11Session session) {
    this.session = session;
  }

  /** Refuses while another app's menu or drag would get the seat's input. */
  static void requireFree(X11Session session, Seat seat) {
    if (!session.await(X11Session.TO_COMPLY, session.call, () -> !seat.isGrabbed())) {
      throw new SkyException(
          ErrorCode.BACKGROUND_UNAVAILABLE,
          "An open menu or a drag in another window holds the pointer and would get the input."
              + " Try again once it has ended.");
    }
  }

  void hover(Route route, Spot spot) {
    at(route, spot, 0, () -> {});
  }

  void click(Route route, Spot spot, int button, int count, int modifiers) {
    pressing(
        route,
        spot,
        modifiers,
        () ->
            Hand.repeat(
                count,
                session.input.windows.changes,
                session.call,
                () -> tap(route, button, modifiers)));
  }

  /** Each notch is a click of the wheel's button. */
  void wheel(Route route, Spot spot, int button, int notches) {
    if (notches > 0) {
      pressing(
          route,
          spot,
          0,
          () -> IntStream.range(0, notches).forEach(notch -> tap(route, button, 0)));
    }
  }

  private void tap(Route route, int button, int modifiers) {
    session.channel(route).button(button, true, modifiers);
    session.channel(route).button(button, false, modifiers);
  }

  private void pressing(Route route, Spot spot, int modifiers, Runnable presses) {
    try {
      at(route, spot, modifiers, presses);
    } finally {
      letGo(route);
    }
  }

  void drag(Route route, Spot from, Supplier<Spot> to, int modifiers) {
    Channel channel = session.channel(route);
    Spot first = to.get();
    // A drag source looks for its drop target by itself, and must not find the covering window.
    reach(session.input.windows.x, surfaceAt(first), first);
    boolean pressed = false;
    boolean arrived = false;
    try {
      try (Call.Registration unused = shieldPerson(route)) {
        at(route, from, modifiers, () -> channel.button(1, true, modifiers));
        pressed = true;
        session.awaitRead(LONGEST_RESERVATION);
      }
      pace();
      Hand.dragTo(
          from,
          first,
          to,
          next -> {
            session.input.holes.cut(session.input.windows.x, session.window, next);
            session.send(() -> channel.moveTo(session.window, next, modifiers));
            pace();
          });
      arrived = true;
    } finally {
      if (pressed) {
        if (!arrived) {
          channel.moveTo(session.window, from, modifiers);
        }
        channel.button(1, false, modifiers);
        letGo(route);
      }
    }
  }

  /**
   * Chromium grabs every pointer on a press, and ends the drag on any event from the person's. One
   * that is over the window is left alone, since its return would be such an event.
   */
  private Call.Registration shieldPerson(Route route) {
    Seat person = session.input.person;
    return route == Route.WINDOW_EVENTS && !person.isOver(session.window)
        ? person.reserve()
        : () -> {};
  }

  /** Closes the holes. The second pointer leaves first, so that it hovers over nothing else. */
  void finish(boolean park) {
    if (movedSecond && park) {
      session.input.second().park();
    }
    session.input.holes.mend();
  }

  private void pace() {
    if (!session.awaitRead(X11Session.TO_COMPLY)) {
      throw new SkyException(ErrorCode.NOT_RESPONDING, "The app stopped responding in mid-drag.");
    }
    session.await(Hand.FRAME, session.call, () -> false);
  }

  /** Moves there and does the rest, with no chance for another window to come between. */
  private void at(Route route, Spot spot, int modifiers, Runnable rest) {
    NativeWindow surface = surfaceAt(spot);
    Runnable events =
        () -> {
          session.channel(route).moveTo(surface, spot, modifiers);
          rest.run();
        };
    Seat seat = session.seat(route);
    if (seat == null) {
      // Chromium grabs the pointer on a press. If the person's then enters before our release, the
      // page sees no click.
      session.input.windows.x.exclusively(() -> session.send(events));
      return;
    }
    if (session.input.windows.popupsOf(session.window).isEmpty()) {
      requireFree(session, seat);
    }
    movedSecond |= route == Route.SECOND_DEVICE;
    seat.x.exclusively(
        () -> {
          reach(seat.x, surface, spot);
          session.send(events);
        });
  }

  private void reach(Connection via, NativeWindow surface, Spot spot) {
    ByteBuffer screen = via.request(Op.GET_GEOMETRY).u32(via.root).ask().require();
    if (!new Rect(0, 0, screen.getShort(16), screen.getShort(18)).contains(spot.x(), spot.y())) {
      throw new SkyException(
          ErrorCode.UNSUPPORTED,
          "That part of the window lies off the screen. Move it with set_window_frame.");
    }
    if (!session.input.holes.cut(via, surface, spot)) {
      throw new SkyException(
          ErrorCode.STALE, "The window has moved or takes no input there. Observe it again.");
    }
  }

  private NativeWindow surfaceAt(Spot spot) {
    X11Windows windows = session.input.windows;
    return Stream.concat(
            windows.popupsOf(session.window).reversed().stream(),
            windows.find(session.window.id()).stream())
        .filter(surface -> surface.bounds().contains(spot.x(), spot.y()))
        .findFirst()
        .orElseThrow(
            () ->
                new SkyException(
                    ErrorCode.STALE,
                    "The point is outside the window and its menus. Observe it again."));
  }

  private void letGo(Route route) {
    Seat seat = session.seat(route);
    if (seat != null) {
      try (Call uncancelled = Call.withTimeout(TO_LET_GO)) {
        session.await(TO_LET_GO, uncancelled, () -> !seat.holdsButton());
      }
      seat.letGo();
    }
  }
}
