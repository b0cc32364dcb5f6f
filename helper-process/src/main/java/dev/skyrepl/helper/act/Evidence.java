package dev.skyrepl.helper.act;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.helper.tree.Diff;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What changed between two readings, sorted by how surely an action explains it. The focus, a
 * button's pressed look, tooltips, progress bars, clocks and the names of tabs, where browsers keep
 * their statistics, are no evidence. Nor is text that was read from pixels, which says only that
 * the window was repainted.
 *
 * @param sure a state or the element that was aimed at changed, or a dialog came or went
 * @param loose where text changed or elements came or went, as they also do by themselves
 */
record Evidence(boolean sure, List<Rect> loose) {
  private static final Set<Role> MUTE = EnumSet.of(Role.TOOLTIP, Role.PROGRESS_BAR);

  /** The region of a window's or a page's title, which is not drawn within its bounds. */
  private static final Rect TITLE = new Rect(-1, -1, 1, 1);

  /** GNOME's apps write the colon as a ratio sign, after a left-to-right mark. */
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(?<!\\d)\\d++(?:\\p{Cf}?[:∶]\\d\\d)++(?:\\.\\d+)?");

  static Evidence between(List<Item> before, List<Item> after, @Nullable Item target) {
    Diff diff = Diff.between(before, after);
    Map<Item.Identity, Node> was = new HashMap<>();
    if (!diff.changed().isEmpty()) {
      before.forEach(root -> root.flatten().forEach(item -> was.put(item.identity(), item.node())));
    }
    boolean sure =
        Stream.concat(diff.added().stream(), diff.removed().stream())
            .anyMatch(item -> item.node().role() == Role.DIALOG);
    List<Rect> loose = new ArrayList<>();
    for (Item item : diff.changed()) {
      Node now = item.node();
      Node then = requireNonNull(was.get(item.identity()));
      boolean aimedAt = target != null && target.identity().equals(item.identity());
      boolean reworded = !wording(now).equals(wording(then));
      if (isMute(item)) {
        continue;
      }
      if (!lasting(now).equals(lasting(then)) || (aimedAt && reworded && now.role() != Role.TEXT)) {
        sure = true;
      } else if (reworded && now.role() != Role.TAB) {
        loose.add(now.role() == Role.DOCUMENT && !now.is(State.EDITABLE) ? TITLE : place(item));
      }
    }
    // Toolkits also replace an element by its like, and browsers do so with each tick of a clock.
    Map<String, Item> came = leaves(diff.added());
    Map<String, Item> went = leaves(diff.removed());
    came.forEach(
        (look, item) -> {
          if (went.remove(look) == null) {
            loose.add(place(item));
          }
        });
    went.values().forEach(item -> loose.add(place(item)));
    return new Evidence(sure, loose);
  }

  private static Map<String, Item> leaves(List<Item> items) {
    Map<String, Item> byLook = new HashMap<>();
    for (Item item : items) {
      Node node = item.node();
      if (item.children().isEmpty() && !isMute(item)) {
        byLook.put(
            List.of(node.role(), wording(node), lasting(node), node.bounds().y()).toString(), item);
      }
    }
    return byLook;
  }

  /** Relative to the window. */
  static Rect place(Item item) {
    return item.ancestors()
        .reduce((inner, outer) -> outer)
        .map(
            root ->
                item.node().bounds().moved(-root.node().bounds().x(), -root.node().bounds().y()))
        .orElse(TITLE);
  }

  private static boolean isMute(Item item) {
    return Stream.concat(Stream.of(item), item.ancestors())
        .anyMatch(each -> MUTE.contains(each.node().role()) || each.node().is(State.OCR));
  }

  private static String wording(Node node) {
    String words = node.name() + "\n" + node.value();
    return node.is(State.EDITABLE) ? words : TIME_OF_DAY.matcher(words).replaceAll("");
  }

  private static List<State> lasting(Node node) {
    return node.states().stream()
        .filter(state -> state.isShown() && state != State.FOCUSED)
        .filter(
            state -> state != State.PRESSED || node.role() != Role.BUTTON || node.is(State.VAGUE))
        .filter(state -> state != State.SELECTED || node.role() != Role.MENU_ITEM)
        .sorted()
        .toList();
  }
}
