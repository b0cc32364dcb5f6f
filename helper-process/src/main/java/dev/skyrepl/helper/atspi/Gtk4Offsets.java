package dev.skyrepl.helper.atspi;

import dev.skyrepl.protocol.api.Rect;
import java.util.LinkedHashMap;
import java.util.function.Function;

/**
 * Corrects the positions that GTK 4.14 and later report for one app. Thread-safe.
 *
 * <p>GTK sums each widget's offset from its parent's content box, so it omits the border and
 * padding of every ancestor. It also counts the offset of a stack's page twice. Neither quantity is
 * exposed, so both are inferred from how the children fill their parent.
 */
final class Gtk4Offsets {
  /** In the toolkit's units. More free space than this around the children is not padding. */
  private static final int MAX_PADDING = 16;

  private static final int MAX_ENTRY_COUNT = 20_000;

  private record Offset(int x, int y) {
    static final Offset ZERO = new Offset(0, 0);
  }

  // Guarded by this. The correction of each element in the last tree that included it.
  private final LinkedHashMap<Ref, Offset> offsets = new LinkedHashMap<>();

  /**
   * Corrects the extents below {@code root}. {@code getClip} gives the clip of a draft's children.
   */
  synchronized void correctTree(Draft root, Function<Draft, Rect> getClip) {
    correctSubtree(root, Offset.ZERO, Offset.ZERO, getClip);
  }

  /** Corrects an element that was read without its ancestors. */
  synchronized void correctElement(Draft draft) {
    move(draft, offsets.getOrDefault(draft.ref, Offset.ZERO));
  }

  /** {@code position} is the reported offset of {@code draft} from its parent. */
  private void correctSubtree(
      Draft draft, Offset correction, Offset position, Function<Draft, Rect> getClip) {
    Rect reported = draft.extents;
    Offset inset = inferInset(draft, position);
    move(draft, correction);
    offsets.putLast(draft.ref, correction);
    if (offsets.size() > MAX_ENTRY_COUNT) {
      offsets.pollFirstEntry();
    }
    for (Draft child : draft.children) {
      // A popover has been positioned by its own window, and has its own clip.
      if (child.isPopover) {
        correctSubtree(child, Offset.ZERO, Offset.ZERO, getClip);
        continue;
      }
      child.clip = getClip.apply(draft);
      correctSubtree(
          child,
          new Offset(correction.x + inset.x, correction.y + inset.y),
          new Offset(child.extents.x() - reported.x(), child.extents.y() - reported.y()),
          getClip);
    }
  }

  /** Returns the distance by which the children of {@code parent} are misreported. */
  private static Offset inferInset(Draft parent, Offset position) {
    Rect outer = parent.extents;
    Rect inner =
        parent.children.stream()
            .filter(child -> child.fate != Draft.Fate.OMITTED && !child.isPopover)
            .map(child -> child.extents)
            .reduce(Rect.EMPTY, Rect::union);
    if (outer.isEmpty() || inner.isEmpty()) {
      return Offset.ZERO;
    }
    if (inner.equals(outer.moved(position.x, position.y))) {
      return new Offset(-position.x, -position.y);
    }
    // Free space on one axis alone is more likely alignment, so the padding is taken as uniform.
    int padding = Math.min(outer.centerX() - inner.centerX(), outer.centerY() - inner.centerY());
    return padding > 0
            && padding <= MAX_PADDING * parent.geometry.scale()
            && inner.width() < outer.width()
            && inner.height() < outer.height()
        ? new Offset(padding, padding)
        : Offset.ZERO;
  }

  private static void move(Draft draft, Offset offset) {
    if (!draft.extents.isEmpty()) {
      draft.extents = draft.extents.moved(offset.x, offset.y);
    }
  }
}
