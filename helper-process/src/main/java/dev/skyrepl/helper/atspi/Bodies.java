package dev.skyrepl.helper.atspi;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayList;
import java.util.List;

/** Finds a Wayland window's body: its extents without the shadow, which GTK 3 counts in. */
final class Bodies {
  private Bodies() {}

  /** A window with a shadow has a title bar of its own making, which spans the top of its body. */
  static Rect of(Exchange exchange, Ref frame, Rect extents) {
    if (exchange.toolkit() != Toolkit.GTK3) {
      return extents;
    }
    List<Rect> parts = new ArrayList<>();
    exchange.ask(
        frame,
        Atspi.CHILDREN,
        children ->
            Ref.readAll(children)
                .forEach(
                    child ->
                        exchange.ask(
                            child,
                            Atspi.EXTENTS,
                            body -> parts.add(Atspi.readRect(body)),
                            Atspi.SCREEN)));
    exchange.run();
    parts.removeIf(part -> part.area() <= 1 || !extents.intersection(part).equals(part));
    Rect all = parts.stream().reduce(Rect.EMPTY, Rect::union);
    boolean titled =
        parts.size() > 1
            && parts.stream().anyMatch(part -> part.y() == all.y() && part.width() == all.width());
    return titled ? all : extents;
  }
}
