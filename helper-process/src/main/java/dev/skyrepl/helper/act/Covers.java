package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Handle;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.api.Rect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds what a page has laid over an element: a sticky header, a banner, a dialog's backdrop. A
 * tree has no depth, so where bounds overlap, the browser is asked which is on top.
 */
final class Covers {
  /** What lies on an element and reaches no farther beyond it than this is its own ornament. */
  private static final int ORNAMENT = 24;

  private static final Set<Role> ORNAMENTAL =
      EnumSet.of(Role.GROUP, Role.TEXT, Role.PARAGRAPH, Role.IMAGE);

  /** Chromium answers with a guess, and asks the page meanwhile. Firefox at first has no answer. */
  private static final Duration TO_ASK_THE_PAGE = Duration.ofMillis(25);

  /** An animation on a busy machine can skip frames for this long. */
  private static final Duration MAX_FRAME_INTERVAL = Duration.ofMillis(120);

  /** Nothing tells a guess from the answer, so a busy page gets this many times as long. */
  private static final int MOST_LOOKS = 10;

  private static final Set<Role> FLOATING = EnumSet.of(Role.DIALOG, Role.ALERT);

  private final Attempt attempt;
  private final Aim.Element element;

  /** From the outermost page down to the element. Empty if it is in no page. */
  private final List<Node> path;

  Covers(Attempt attempt, Aim.Element element) {
    this.attempt = attempt;
    this.element = element;
    path =
        attempt.toolkit().isBrowser()
            ? pathTo(element.node().handle(), element.scene().unpruned()).stream()
                .dropWhile(node -> node.role() != Role.DOCUMENT)
                .toList()
            : List.of();
  }

  /** Moves a small box that holds the element as a whole, lest it be scrolled out of that box. */
  boolean scrollClear() {
    Node page = path.getFirst();
    Node moved =
        path.stream()
            .filter(
                node ->
                    !node.bounds().isEmpty() && node.bounds().height() < page.bounds().height() / 3)
            .findFirst()
            .orElse(element.node());
    return attempt.request(controls -> controls.scrollToMiddle(moved, page, attempt.call));
  }

  /** Whether other parts of the page reach the element's middle, above it or below. */
  boolean overlap() {
    return !rivals().isEmpty();
  }

  /** The part of the page that would get a click on the element's middle. */
  Optional<Node> onTop() {
    List<Node> rivals = rivals();
    // An open menu is on top. Chromium gives no true answer about an option.
    if (rivals.isEmpty()
        || (attempt.toolkit() == Toolkit.CHROMIUM && isOption(element.node()))
        || path.stream().anyMatch(node -> node.role() == Role.MENU)) {
      return Optional.empty();
    }
    int x = probeAmong(rivals);
    boolean guessed = hit(x).isEmpty() || attempt.toolkit() == Toolkit.CHROMIUM;
    int looks = guessed && isLikelyBeneath(rivals) ? MOST_LOOKS : 1;
    Optional<Node> cover = Optional.empty();
    for (int look = 0; look < looks && cover.isEmpty(); look++) {
      attempt.pause(guessed ? TO_ASK_THE_PAGE : Duration.ZERO);
      cover =
          hit(x)
              .flatMap(
                  hit ->
                      rivals.stream().filter(rival -> !pathTo(hit, rival).isEmpty()).findFirst());
    }
    return cover.filter(rival -> attempt.toolkit() != Toolkit.CHROMIUM || coversRim(rival, x));
  }

  /**
   * Where Chromium does not find an element by its text, it guesses at what lies beneath. At the
   * element's rim there is no text.
   */
  private boolean coversRim(Node rival, int x) {
    Rect own = element.node().bounds();
    return IntStream.of(own.y() + 1, own.y() + own.height() - 2)
        .filter(y -> rival.flatten().stream().anyMatch(node -> node.bounds().contains(x, y)))
        .limit(1)
        .anyMatch(
            y -> {
              Optional<Handle> unused = hit(x, y);
              attempt.pause(TO_ASK_THE_PAGE);
              return hit(x, y).filter(handlesIn(path.getLast())::contains).isEmpty();
            });
  }

  /** A dialog is meant to lie over things, and a background under them. */
  private boolean isLikelyBeneath(List<Node> rivals) {
    long page = path.getFirst().bounds().area();
    return path.stream().noneMatch(node -> FLOATING.contains(node.role()))
        && !element.node().is(State.SELECTABLE)
        && rivals.stream().anyMatch(rival -> 2 * rival.bounds().area() < page);
  }

  /**
   * Whether the element is where the tree has it, and stays there. Bounds trail behind a page's
   * animation.
   */
  boolean isAtRest() {
    if (path.isEmpty()) {
      return true;
    }
    Optional<Handle> unused = hit(element.x());
    attempt.paintCount();
    attempt.pause(TO_ASK_THE_PAGE);
    long sinceNanos = System.nanoTime() - MAX_FRAME_INTERVAL.toNanos();
    return !attempt.wasPainted(element.node().bounds(), sinceNanos).orElse(false)
        && hit(element.x())
            .filter(
                hit ->
                    path.stream()
                        .limit(path.size() - 1L)
                        .anyMatch(above -> above.handle().equals(hit)))
            .isEmpty();
  }

  /** The first element of a cover that the tree shows. */
  Optional<Item> shownPartOf(Node cover) {
    Set<Handle> parts = handlesIn(cover);
    return element.scene().items().filter(item -> parts.contains(item.node().handle())).findFirst();
  }

  /** Chromium 156 does not find an option by its text, so it is asked beyond the end of that. */
  private int probeAmong(List<Node> rivals) {
    return rivals.stream()
        .flatMap(rival -> rival.flatten().stream())
        .filter(node -> isOption(node) && reachesMiddle(node))
        .map(option -> option.bounds().intersection(element.node().bounds()))
        .map(shared -> Math.max(element.x(), shared.x() + shared.width() - 3))
        .findFirst()
        .orElse(element.x());
  }

  private Optional<Handle> hit(int x) {
    return hit(x, element.y());
  }

  private Optional<Handle> hit(int x, int y) {
    return attempt
        .desk
        .accessibility()
        .hit(attempt.window(), path.getFirst(), x, y, handlesIn(path.getFirst()), attempt.call);
  }

  /** The branches beside the path that reach the element's middle. A label passes a click on. */
  private List<Node> rivals() {
    Rect own = element.node().bounds();
    Rect near =
        new Rect(
            own.x() - ORNAMENT,
            own.y() - ORNAMENT,
            own.width() + 2 * ORNAMENT,
            own.height() + 2 * ORNAMENT);
    List<Node> rivals = new ArrayList<>();
    for (int level = 0; level + 1 < path.size(); level++) {
      for (Node branch : path.get(level).children()) {
        if (path.get(level).role() != Role.TEXT
            && !branch.handle().equals(path.get(level + 1).handle())
            && branch.flatten().stream()
                .anyMatch(node -> reachesMiddle(node) && !isOrnament(node, near))) {
          rivals.add(branch);
        }
      }
    }
    return rivals;
  }

  private static boolean isOption(Node node) {
    return node.role() == Role.LIST_ITEM && node.is(State.SELECTABLE);
  }

  private boolean reachesMiddle(Node node) {
    return !node.is(State.OFFSCREEN) && node.bounds().contains(element.x(), element.y());
  }

  /** The element's own label may be any size. */
  private boolean isOrnament(Node node, Rect near) {
    return (ORNAMENTAL.contains(node.role())
            && !node.is(State.FOCUSABLE)
            && near.intersection(node.bounds()).equals(node.bounds()))
        || (node.role() == Role.TEXT && node.name().equals(element.node().name()));
  }

  private static Set<Handle> handlesIn(Node top) {
    return top.flatten().stream().map(Node::handle).collect(Collectors.toSet());
  }

  private static List<Node> pathTo(Handle wanted, Node from) {
    if (from.handle().equals(wanted)) {
      return new ArrayList<>(List.of(from));
    }
    for (Node child : from.children()) {
      List<Node> below = pathTo(wanted, child);
      if (!below.isEmpty()) {
        below.addFirst(from);
        return below;
      }
    }
    return List.of();
  }
}
