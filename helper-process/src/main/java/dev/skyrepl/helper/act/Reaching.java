package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Accessibility;
import dev.skyrepl.helper.backend.Input;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes an element reachable by the pointer: in view, and under no menu. */
final class Reaching {
  private static final int MOST_SCROLLS = 30;
  private static final Duration TO_SLIDE = Duration.ofSeconds(1);

  private Reaching() {}

  /** The aim as it is once the window is ready for input and nothing is in the way. */
  static Aim clear(Attempt attempt, Aim aim) {
    attempt.attend();
    return clearWithoutFocus(attempt, aim);
  }

  /** The same for a request to the element, which also reaches a window that takes no events. */
  static Aim clearWithoutFocus(Attempt attempt, Aim aim) {
    if (!(aim instanceof Aim.Element element)) {
      return aim;
    }
    if (!attempt.desk.windows().popupsOf(attempt.window()).isEmpty() && !isOfMenu(element.item())) {
      Menus.dismiss(attempt);
    }
    boolean moved =
        !attempt.desk.gate().live(aim.window().id()).bounds().equals(aim.window().bounds());
    Aim.Element now = moved || attempt.isUnderWay() ? again(attempt, element) : element;
    if (now.node().is(State.UNPLACED)) {
      throw new SkyException(
          ErrorCode.UNSUPPORTED,
          attempt.desk.indexes().brief(now.item())
              + " is in a popup, whose place Wayland does not tell. Use keys, or x and y from a screenshot.");
    }
    now = atRest(attempt, now);
    boolean scrolled = now.node().is(State.OFFSCREEN);
    if (scrolled) {
      now = atRest(attempt, reveal(attempt, now));
    }
    if (now.node().bounds().isEmpty()) {
      throw new SkyException(
          ErrorCode.UNSUPPORTED,
          attempt.desk.indexes().brief(now.item()) + " has no place on the screen. Use x and y.");
    }
    requireUncovered(attempt, now);
    return attempt.toolkit().isBrowser() ? uncovered(attempt, now, scrolled) : now;
  }

  /** Gives a page's element time to slide into place. One that never rests is taken as it is. */
  private static Aim.Element atRest(Attempt attempt, Aim.Element element) {
    Duration lag = attempt.toolkit().lag();
    if (!attempt.toolkit().isBrowser()
        || element.node().is(State.OFFSCREEN)
        || attempt.wasPressedLast(element.item())
        || !attempt
            .wasPainted(attempt.window().bounds(), System.nanoTime() - lag.toNanos())
            .orElse(true)) {
      return element;
    }
    long deadlineNanos = System.nanoTime() + TO_SLIDE.toNanos();
    Aim.Element current = element;
    boolean isMoving = true;
    while (isMoving && !current.node().is(State.OFFSCREEN) && System.nanoTime() < deadlineNanos) {
      Rect bounds = current.node().bounds();
      isMoving = !new Covers(attempt, current).isAtRest();
      // The bounds of a scroll that has already ended can arrive during the hit tests.
      current = again(attempt, element);
      isMoving |= !current.node().bounds().equals(bounds);
    }
    return current;
  }

  /**
   * Gets a page's element out from under a header or a banner, or waits for a cover to go.
   *
   * @param scrolled it has just been scrolled to, and so lies at an edge, where such things are
   */
  private static Aim.Element uncovered(Attempt attempt, Aim.Element element, boolean scrolled) {
    Covers covers = new Covers(attempt, element);
    if (scrolled ? !covers.overlap() : covers.onTop().isEmpty()) {
      return element;
    }

    Rect was = element.node().bounds();
    if (covers.scrollClear()
        && attempt.judge.sawOnly(look -> !again(attempt, element).node().bounds().equals(was))) {
      attempt.judge.awaitStill();
    }
    AtomicReference<Aim.Element> now = new AtomicReference<>(element);
    AtomicReference<Optional<Item>> named = new AtomicReference<>(Optional.empty());
    BooleanSupplier free =
        () -> {
          now.set(again(attempt, element));
          Covers others = new Covers(attempt, now.get());
          Optional<Node> cover = others.onTop();
          named.set(cover.flatMap(others::shownPartOf));
          return cover.isEmpty() && !now.get().node().is(State.OFFSCREEN);
        };
    if (!attempt.await(attempt.patience(), free)) {
      throw new SkyException(
          ErrorCode.DISABLED,
          "%s lies under %s, so it was not clicked. Close that first, or click by x and y."
              .formatted(
                  attempt.desk.indexes().brief(element.item()),
                  named
                      .get()
                      .map(
                          item ->
                              "the part of the page that holds "
                                  + attempt.desk.indexes().brief(item))
                      .orElse("another part of the page")));
    }
    return now.get();
  }

  private static boolean isOfMenu(Item item) {
    return Stream.concat(Stream.of(item), item.ancestors())
        .anyMatch(each -> each.node().role() == Role.MENU || each.node().role() == Role.COMBO_BOX);
  }

  /** A popup's own elements lie within one that nearly fills it. */
  private static void requireUncovered(Attempt attempt, Aim.Element element) {
    for (NativeWindow popup : attempt.desk.windows().popupsOf(attempt.window())) {
      Rect area = popup.content();
      if (area.contains(element.x(), element.y())
          && !isOfMenu(element.item())
          && element.scene().unpruned().flatten().stream()
              .filter(
                  node ->
                      2 * area.intersection(node.bounds()).area()
                          > Math.max(area.area(), node.bounds().area()))
              .flatMap(node -> node.flatten().stream())
              .noneMatch(node -> node.handle().equals(element.node().handle()))) {
        throw new SkyException(
            ErrorCode.DISABLED,
            attempt.desk.indexes().brief(element.item())
                + " lies under a popup, which would get the click. Close that first, as with Escape.");
      }
    }
  }

  private static Aim.Element again(Attempt attempt, Aim.Element element) {
    return attempt
        .desk
        .locator()
        .again(element, attempt.job)
        .orElseThrow(
            () ->
                new SkyException(
                    ErrorCode.STALE,
                    attempt.desk.indexes().brief(element.item())
                        + " went away before it could be reached."));
  }

  private static Aim.Element reveal(Attempt attempt, Aim.Element element) {
    Node node = element.node();
    BooleanSupplier inView =
        () -> attempt.refresh(node).filter(now -> !now.is(State.OFFSCREEN)).isPresent();
    boolean inCalc =
        attempt.toolkit() == Accessibility.Toolkit.LIBREOFFICE && node.role() == Role.CELL;
    boolean asked =
        attempt.request(
            controls ->
                inCalc
                    ? controls.focus(node, attempt.call)
                    : controls.scrollIntoView(node, attempt.call));
    if (asked && inCalc) {
      // Calc follows its cursor only when a key moves it.
      attempt.press("Down");
      attempt.press("Up");
    }
    if (asked && attempt.judge.reaches(inView)) {
      attempt.judge.awaitStill();
    } else {
      wheelTo(attempt, element);
    }
    Aim.Element now = again(attempt, element);
    if (now.node().is(State.OFFSCREEN)) {
      throw new SkyException(
          ErrorCode.NOT_FOUND,
          attempt.desk.indexes().brief(now.item())
              + " could not be scrolled into view. Use scroll, then try again.");
    }
    return now;
  }

  /** Turns the wheel by the number of elements still between, learning how far a notch goes. */
  private static void wheelTo(Attempt attempt, Aim.Element element) {
    Item view =
        element
            .item()
            .ancestors()
            .filter(above -> !above.node().is(State.OFFSCREEN))
            .filter(above -> Scrolling.isScroller(above.node()) || above.node().role() == Role.MENU)
            .findFirst()
            .orElse(element.scene().root());
    List<Item.Identity> order =
        view.flatten().stream()
            .filter(item -> item.children().isEmpty() || item == element.item())
            .map(Item::identity)
            .toList();
    int wanted = order.indexOf(element.item().identity());
    Rect area = view.node().bounds();
    double perNotch = 0;
    int lastMiddle = -1;
    int notches = 0;
    for (int turn = 0; turn < MOST_SCROLLS; turn++) {
      Set<Item.Identity> showing =
          attempt.scene().items().map(Item::identity).collect(Collectors.toSet());
      int[] shown =
          IntStream.range(0, order.size()).filter(i -> showing.contains(order.get(i))).toArray();
      if (shown.length == 0 || showing.contains(element.item().identity())) {
        return;
      }
      int middle = shown[shown.length / 2];
      if (notches == 0) {
        perNotch =
            shown.length
                * attempt.desk.routes().pixelsPerNotch(attempt.toolkit(), area.height())
                / area.height();
      } else if (middle != lastMiddle) {
        perNotch = Math.abs((double) (middle - lastMiddle) / notches);
      } else if (Math.abs(notches) > 3) {
        return;
      }
      int distance = wanted - middle;
      notches =
          Integer.signum(distance)
              * Math.clamp(Math.round(Math.abs(distance) / perNotch), 1, Scrolling.MOST_NOTCHES);
      lastMiddle = middle;
      double pixels =
          notches * attempt.desk.routes().pixelsPerNotch(attempt.toolkit(), area.height());
      if (!Scrolling.request(attempt, view.node(), 0, pixels)) {
        attempt.wheel(new Input.Spot(area.centerX(), area.centerY()), 0, notches);
      }
      attempt.judge.awaitStill();
    }
  }
}
