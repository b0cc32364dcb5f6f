package dev.skyrepl.helper.wayland;

import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Notes;
import dev.skyrepl.helper.x11.X11Input;
import dev.skyrepl.helper.x11.X11Windows;
import dev.skyrepl.protocol.SkyException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The session's X server, joined on first need, since compositors start it for its first client.
 */
public final class Xwayland {
  private final @Nullable String display;
  private final Changes changes;
  private final Notes notes;

  // Guarded by this.
  private boolean tried;
  private @Nullable X11Windows windows;
  private @Nullable X11Input input;

  public Xwayland(@Nullable String display, Changes changes, Notes notes) {
    this.display = display;
    this.changes = changes;
    this.notes = notes;
  }

  /** Its windows, front first. None where there is no server. */
  public List<NativeWindow> list() {
    return windows().map(X11Windows::list).orElse(List.of());
  }

  synchronized Optional<X11Windows> windows() {
    if (!tried) {
      tried = true;
      try {
        windows = new X11Windows(display, changes);
        input = new X11Input(windows, notes);
      } catch (SkyException e) {
        windows = null;
      }
    }
    return joined();
  }

  /** The same, unless no window has needed it yet. */
  synchronized Optional<X11Windows> joined() {
    return Optional.ofNullable(windows);
  }

  synchronized Optional<X11Input> input() {
    return Optional.ofNullable(input);
  }
}
