package dev.skyrepl.helper.observe;

import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.WindowSystem;
import dev.skyrepl.helper.image.Canvas;
import dev.skyrepl.helper.image.Encoder;
import dev.skyrepl.helper.tree.Lines;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Takes screenshots, and remembers what each one showed. Safe for use from any thread. */
public final class Screenshots {
  private static final int MOST_REMEMBERED = 1000;
  private static final int MOST_KEPT = 6;
  private static final int WITHHELD_COLOR = 0x606060;

  /**
   * What a screenshot showed.
   *
   * @param surface a window, or one of its popups or dialogs, as it was then
   */
  public record Taken(long windowId, NativeWindow surface, double scale) {}

  /** An index to draw, and where its element lies on the screen. */
  record Mark(int index, Rect bounds) {}

  /**
   * A surface to be shown.
   *
   * @param withheld screen areas to paint over
   */
  record Layer(NativeWindow surface, List<Rect> withheld, List<Mark> marks) {}

  private record Look(Layer layer, long paints, double scale) {}

  private record Encoded(Look look, String url, int width, int height) {}

  private final WindowSystem windows;

  /** Keeps ids apart from those of an earlier helper. */
  private final String idPrefix = "s" + Long.toString(ProcessHandle.current().pid(), 36) + "-";

  // Guarded by this.
  private final LinkedHashMap<String, Taken> taken = new LinkedHashMap<>();
  private final LinkedHashMap<Long, Encoded> kept = new LinkedHashMap<>(16, 0.75f, true);
  private long count;

  public Screenshots(WindowSystem windows) {
    this.windows = windows;
  }

  /** Throws {@code stale} for an id that is unknown or too old. */
  public synchronized Taken lookUp(String id) {
    Taken found = taken.get(id);
    if (found == null) {
      throw new SkyException(
          ErrorCode.STALE,
          "There is no screenshot "
              + Lines.quote(id)
              + " any more. Take another with get_window_state.");
    }
    return found;
  }

  /** One screenshot for each layer, placed in the window's space. The first layer is the window. */
  List<Results.Screenshot> take(List<Layer> layers, boolean fresh, Call call) {
    NativeWindow window = layers.getFirst().surface;
    Space space = Space.of(window);
    List<Results.Screenshot> shots = new ArrayList<>();
    for (Layer layer : layers) {
      double scale = Math.min(space.scale(), Space.of(layer.surface).scale());
      Encoded picture;
      try {
        picture = encode(new Look(layer, windows.paintCount(layer.surface), scale), fresh, call);
      } catch (SkyException e) {
        // A popup may close at any moment.
        if (shots.isEmpty() || e.code() == ErrorCode.CANCELLED) {
          throw e;
        }
        continue;
      }
      Rect place = space.fromScreen(layer.surface.content());
      String id = remember(new Taken(window.id(), layer.surface, scale));
      shots.add(
          new Results.Screenshot(
              id, picture.url, picture.width, picture.height, place.x(), place.y(), shots.size()));
    }
    return shots;
  }

  private Encoded encode(Look look, boolean fresh, Call call) {
    NativeWindow surface = look.layer.surface;
    synchronized (this) {
      Encoded last = kept.get(surface.id());
      if (!fresh && last != null && last.look.equals(look)) {
        return last;
      }
    }
    Rect area = surface.content().moved(-surface.bounds().x(), -surface.bounds().y());
    Canvas canvas = Canvas.of(windows.capture(surface, call), area, look.scale);
    Space own = new Space(surface.content(), look.scale);
    look.layer.withheld.forEach(bounds -> canvas.fill(own.fromScreen(bounds), WITHHELD_COLOR));
    look.layer.marks.forEach(mark -> canvas.mark(own.fromScreen(mark.bounds), mark.index));
    Encoded encoded =
        new Encoded(
            look, Encoder.dataUrl(canvas), canvas.pixels().width(), canvas.pixels().height());
    synchronized (this) {
      kept.put(surface.id(), encoded);
      if (kept.size() > MOST_KEPT) {
        kept.pollFirstEntry();
      }
    }
    return encoded;
  }

  private synchronized String remember(Taken shot) {
    String id = idPrefix + ++count;
    taken.put(id, shot);
    if (taken.size() > MOST_REMEMBERED) {
      taken.pollFirstEntry();
    }
    return id;
  }
}
