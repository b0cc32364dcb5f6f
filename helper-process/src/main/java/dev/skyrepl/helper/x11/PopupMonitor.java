package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.xkb.Keymap;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Detects popups whose grab the {@link GrabBlocker} refused, and closes those that it missed. */
final class PopupMonitor {
  private static final int ESCAPE_KEYSYM = 0xff1b;
  private static final int GRAB_WINDOW_POSITION = -100;

  private final X11Windows windows;
  private final Seat seat;
  private final PointerGrab pointerGrab;
  private final Set<Integer> grabWindows = ConcurrentHashMap.newKeySet();
  private final Set<Integer> neverMapped = ConcurrentHashMap.newKeySet();
  private final Set<Integer> mapped = ConcurrentHashMap.newKeySet();
  private final Set<Integer> withdrawn = ConcurrentHashMap.newKeySet();
  private volatile boolean recording;

  /** The popup that was last sent Escape. */
  private long escapedPopupId;

  PopupMonitor(X11Windows windows, Seat seat, PointerGrab pointerGrab, Runnable onPopupMapped) {
    this.windows = windows;
    this.seat = seat;
    this.pointerGrab = pointerGrab;
    windows.events.on(
        Events.CREATE_NOTIFY,
        event -> {
          if (recording && event.get(22) != 0) {
            neverMapped.add(event.getInt(8));
            if (isGrabWindow(event)) {
              grabWindows.add(event.getInt(8));
            }
          }
        });
    windows.events.on(
        Events.MAP_NOTIFY,
        event -> {
          if (isOverrideRedirect(event)) {
            neverMapped.remove(event.getInt(8));
            if (recording) {
              mapped.add(event.getInt(8));
            }
            onPopupMapped.run();
          }
        });
    windows.events.on(
        Events.UNMAP_NOTIFY,
        event -> {
          if (mapped.remove(event.getInt(8))) {
            withdrawn.add(event.getInt(8));
          }
        });
  }

  void startRecording() {
    grabWindows.clear();
    neverMapped.clear();
    mapped.clear();
    withdrawn.clear();
    recording = true;
  }

  void stopRecording() {
    recording = false;
  }

  /**
   * Returns true if the window's app has mapped and unmapped a popup since {@link #startRecording}.
   * GTK maps the window that it grabs on, and unmaps it if the grab fails.
   */
  boolean wasPopupWithdrawn(NativeWindow window) {
    return containsWindowOf(withdrawn, window, id -> true);
  }

  /** The same for the off-screen window on which GTK 2, GTK 3 and Chromium try their grabs. */
  boolean wasGrabWindowWithdrawn(NativeWindow window) {
    return containsWindowOf(withdrawn, window, grabWindows::contains);
  }

  /** The same for a popup that was created but not shown, as the icon of a failed GTK drag is. */
  boolean wasPopupLeftUnmapped(NativeWindow window) {
    // GTK's selection owner is never mapped either, and has the position of a grab window.
    return containsWindowOf(neverMapped, window, id -> !grabWindows.contains(id));
  }

  private boolean containsWindowOf(
      Set<Integer> ids, NativeWindow window, Predicate<Integer> filter) {
    windows.events.catchUp();
    return ids.stream()
        .filter(filter)
        .anyMatch(id -> Connection.pid(windows.x.askPid(id)) == window.pid());
  }

  /**
   * Closes a popup of an unfocused window if it has grabbed the user's devices. The first call
   * sends Escape. GTK 4 ignores that, so the second unmaps the popup, which ends its grab. Call
   * only while the {@link GrabBlocker} is inactive.
   *
   * @param probeKeyboard also test for a grab of the keyboard alone. That sends focus events to the
   *     user's window
   */
  void closeIfGrabbing(NativeWindow window, boolean probeKeyboard) {
    Connection x = windows.x;
    List<NativeWindow> popups = windows.popupsOf(window);
    if (popups.isEmpty()
        || windows.list().stream().anyMatch(each -> each.focused() && each.pid() == window.pid())
        || windows.list().stream()
            .anyMatch(each -> each.pid() != window.pid() && !windows.popupsOf(each).isEmpty())) {
      return;
    }
    AtomicBoolean grabbed = new AtomicBoolean();
    x.exclusively(() -> grabbed.set(!seat.holdsButton() && pointerGrab.isHeldByAnotherClient()));
    if (!grabbed.get() && !(probeKeyboard && windows.popupHasKeyboard())) {
      return;
    }
    long popupId = popups.getLast().id();
    Keymap.Stroke escape = Keymap.ofDevice(x.xcb, Seat.CORE_KEYBOARD).stroke(ESCAPE_KEYSYM);
    if (popupId != escapedPopupId && escape != null) {
      escapedPopupId = popupId;
      new WindowEvents(windows, window).keys(List.of(escape));
    } else {
      escapedPopupId = 0;
      x.request(Op.UNMAP_WINDOW).u32((int) popupId).send();
      x.flush();
    }
  }

  private static boolean isGrabWindow(ByteBuffer createNotify) {
    return createNotify.getShort(12) == GRAB_WINDOW_POSITION
        && createNotify.getShort(14) == GRAB_WINDOW_POSITION;
  }

  private boolean isOverrideRedirect(ByteBuffer mapNotify) {
    return mapNotify.getInt(4) == windows.x.root && mapNotify.get(12) != 0;
  }
}
