package dev.skyrepl.helper.x11;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.x11.Keymap.Stroke;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Events that are addressed to a window. Each carries its own modifiers and layout, and the server
 * keeps no state for them, so the person's lock keys neither matter nor change.
 */
final class WindowEvents implements Channel {
  private static final int GROUP_SHIFT = 13;
  private static final int SAME_SCREEN = 1;

  private final X11Windows windows;
  private final NativeWindow window;
  private @Nullable NativeWindow hovered;
  private Spot spot;
  private int buttons;

  WindowEvents(X11Windows windows, NativeWindow window) {
    this.windows = windows;
    this.window = window;
    spot = new Spot(window.bounds().x(), window.bounds().y());
  }

  /** Tells a window that it has gained or lost the focus, which stays where it is. */
  static void tellFocus(Connection x, long window, boolean gained) {
    int nonlinear = 3;
    x.event((int) window, 0, gained ? Events.FOCUS_IN : Events.FOCUS_OUT, nonlinear)
        .u32((int) window, 0, 0, 0, 0, 0, 0)
        .send();
    x.flush();
  }

  @Override
  public void moveTo(NativeWindow surface, Spot to, int modifiers) {
    // Apps drop or pair up events whose times are not the server's.
    int time = windows.events.catchUp();
    spot = to;
    if (buttons == 0 && (hovered == null || hovered.id() != surface.id())) {
      hovered = surface;
      int sameScreenAndFocus = 3;
      start(surface, Events.ENTER_NOTIFY, 0, time, modifiers).u8(0, sameScreenAndFocus).send();
    }
    pointerEvent(Events.MOTION_NOTIFY, 0, time, modifiers);
  }

  @Override
  public void button(int button, boolean down, int modifiers) {
    int type = down ? Events.BUTTON_PRESS : Events.BUTTON_RELEASE;
    pointerEvent(type, button, windows.events.catchUp(), modifiers);
    buttons = down && button <= 5 ? 1 << (7 + button) : 0;
  }

  @Override
  public void keys(List<Stroke> strokes) {
    int time = windows.events.catchUp();
    for (Stroke stroke : strokes) {
      int state = stroke.modifiers() | stroke.group() << GROUP_SHIFT;
      start(window, Events.KEY_PRESS, stroke.keycode(), time, state).u8(SAME_SCREEN, 0).send();
      start(window, Events.KEY_RELEASE, stroke.keycode(), time, state).u8(SAME_SCREEN, 0).send();
    }
    windows.x.flush();
  }

  private void pointerEvent(int type, int detail, int time, int modifiers) {
    start(requireNonNull(hovered), type, detail, time, modifiers | buttons)
        .u8(SAME_SCREEN, 0)
        .send();
    windows.x.flush();
  }

  private Request start(NativeWindow to, int type, int detail, int time, int state) {
    int id = (int) to.id();
    return windows
        .x
        .event(id, 0, type, detail)
        .u32(time, windows.x.root, id, 0)
        .u16(spot.x(), spot.y(), spot.x() - to.bounds().x(), spot.y() - to.bounds().y(), state);
  }
}
