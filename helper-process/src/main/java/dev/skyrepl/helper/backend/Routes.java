package dev.skyrepl.helper.backend;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A backend's route table: how each kind of input reaches a toolkit. By default clicks are real
 * events wherever they can be, since an accessibility action fires 110 ms late in Qt and GTK 4, and
 * leaves GTK 3 deaf if it opens a modal dialog.
 */
public interface Routes {
  /** An element of no more pixels than this is hidden, and takes no click. */
  int DOT = 4;

  /** Something that a toolkit does only in the foreground. */
  enum Limitation {
    /** A menu opens only with a grab of the user's devices. */
    MENUS,
    /** Drag-and-drop starts only with such a grab. */
    DRAG_AND_DROP,
    /** There is no implicit grab, so the widget that got the press would not get the release. */
    DRAG_OUTSIDE_WIDGET,
    /** The wheel is read from real devices only. */
    WHEEL,
    /** A text selection is dropped. */
    SELECTION
  }

  /**
   * Why a window can take no events in the background, as a clause to follow "because". Requests to
   * its elements still reach it.
   */
  default Optional<String> obstacle(NativeWindow window, Toolkit toolkit) {
    return switch (window.visibility()) {
      case SHOWN -> Optional.empty();
      case MINIMIZED -> Optional.of("it is minimised");
      case OTHER_WORKSPACE -> Optional.of("it is on another workspace");
    };
  }

  /** Returns what the window cannot do in the background, beyond its {@link #obstacle}. */
  default Set<Limitation> getLimitations(NativeWindow window, Toolkit toolkit) {
    return Set.of();
  }

  /** Whether a field is asked to take a text that neither keys nor the clipboard can bring. */
  default boolean writesWithoutKeys(NativeWindow window, Toolkit toolkit) {
    return false;
  }

  /**
   * A link that wraps has the text around it in the middle of its bounds, and GTK 3's expander
   * takes a click only on its label. A page's element that is clipped to a few pixels may show only
   * on the border of its scrolling view.
   */
  default boolean clicksByAccessibility(Toolkit toolkit, Item item) {
    Node element = item.node();
    int thickness = Math.min(element.bounds().width(), element.bounds().height());
    return element.bounds().isEmpty()
        || (toolkit.isBrowser() && (element.role() == Role.LINK || thickness <= DOT))
        || (toolkit == Toolkit.GTK3
            && element.role() == Role.TOGGLE_BUTTON
            && (element.is(State.COLLAPSED) || element.is(State.EXPANDED)));
  }

  /**
   * Whether an option must be chosen that way, which leaves its list open. Chromium leaves the
   * options of a page's list at their old places when the list scrolls.
   */
  default boolean isMisplaced(Toolkit toolkit, Item item) {
    return toolkit == Toolkit.CHROMIUM
        && item.node().role() == Role.MENU_ITEM
        && item.ancestors().anyMatch(above -> above.node().role() == Role.COMBO_BOX);
  }

  /** Whether an element that is out of view is clicked that way too, after scrolling to it. */
  default boolean clicksByAccessibilityOnceShown(Toolkit toolkit, Item item) {
    return false;
  }

  /**
   * How long an element must have shown before it takes a click. Chromium drops those on a dialog
   * of its own for half a second, so that no page can slip one under the pointer.
   */
  default Duration deafness(Toolkit toolkit, Item item) {
    List<Role> above = item.ancestors().map(each -> each.node().role()).toList();
    boolean guarded =
        toolkit == Toolkit.CHROMIUM
            && item.node().role() == Role.BUTTON
            && (above.contains(Role.DIALOG) || above.contains(Role.ALERT))
            && !above.contains(Role.DOCUMENT);
    return Duration.ofMillis(guarded ? 550 : 0);
  }

  /** Whether to try {@link Controls#scroll} before the wheel, in the background. */
  default boolean scrollsByAccessibility(Toolkit toolkit, Node view) {
    return false;
  }

  /** Browsers skip the page's input event, Qt its textEdited signal, and Kate ignores the call. */
  default boolean editsByAccessibility(Toolkit toolkit, Node element) {
    return (toolkit == Toolkit.GTK3 || toolkit == Toolkit.GTK4)
        && (element.role() == Role.TEXT_FIELD || element.role() == Role.PASSWORD_FIELD);
  }

  /**
   * A number that is typed reaches a page's script and LibreOffice's dialogs. Swing ignores one
   * that is set.
   */
  default boolean setsNumberByAccessibility(Toolkit toolkit, Node element) {
    return element.role() != Role.SPIN_BUTTON
        || !(toolkit.isBrowser() || toolkit == Toolkit.LIBREOFFICE || toolkit == Toolkit.SWING);
  }

  /** Kate 22.12 drops a key whose character needs two UTF-16 units, so those are pasted. */
  default boolean dropsSurrogates(Toolkit toolkit) {
    return toolkit == Toolkit.QT;
  }

  /** About how far one notch of the wheel moves a view of this size. */
  default double pixelsPerNotch(Toolkit toolkit, int viewSize) {
    return switch (toolkit) {
      case GTK2, GTK3, GTK4 -> Math.pow(Math.max(1, viewSize), 2.0 / 3);
      case CHROMIUM, FIREFOX -> 120;
      case QT, LIBREOFFICE, SWING, UNKNOWN -> 55;
    };
  }
}
