package dev.skyrepl.helper.atspi;

import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Corrects the positions of Swing's menu entries. The bridge adds an entry's offset within its
 * popup to the position of the menu that opened the popup, so each entry is reported about where
 * the one above it is.
 */
final class SwingMenus {
  /** In pixels: the most by which a popup is wider or taller than its entries. */
  private static final int MAX_BORDER_SIZE = 16;

  private SwingMenus() {}

  /**
   * Centers the entries of each open menu on the popup of their size.
   *
   * @param popupWindows the bounds of the popups that do not fit into the window
   */
  static void correctEntries(Draft root, List<Rect> popupWindows, PositionCorrections corrections) {
    List<Draft> menus = findMenus(root).toList();
    List<Rect> popups = new ArrayList<>(popupWindows);
    menus.stream().filter(SwingMenus::isPopup).forEach(popup -> popups.add(popup.extents));
    for (Draft menu : menus) {
      Rect entries = menu.children.stream().map(entry -> entry.extents).reduce(Rect.EMPTY, Rect::union);
      (isPopup(menu) ? Stream.of(menu.extents) : popups.stream())
          .filter(popup -> isFilledBy(popup, entries))
          .findFirst()
          .ifPresent(
              popup -> {
                popups.removeIf(popup::equals);
                int x = popup.centerX() - entries.centerX();
                int y = popup.centerY() - entries.centerY();
                for (Draft entry : menu.children) {
                  entry.moveExtents(x, y);
                  entry.clip = popup;
                  corrections.putOffset(entry.ref, x, y);
                }
              });
    }
  }

  private static Stream<Draft> findMenus(Draft draft) {
    return Stream.concat(
        Stream.of(draft).filter(menu -> menu.role == Role.MENU && menu.fate == Draft.Fate.READ),
        draft.children.stream().flatMap(SwingMenus::findMenus));
  }

  private static boolean isPopup(Draft menu) {
    return menu.nativeRole == NativeRole.POPUP_MENU;
  }

  private static boolean isFilledBy(Rect popup, Rect entries) {
    int extraWidth = popup.width() - entries.width();
    int extraHeight = popup.height() - entries.height();
    return !entries.isEmpty()
        && Math.min(extraWidth, extraHeight) >= 0
        && Math.max(extraWidth, extraHeight) <= MAX_BORDER_SIZE;
  }
}
