package dev.skyrepl.helper.act;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.helper.backend.Controls;
import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.Routes.Limitation;
import dev.skyrepl.helper.key.Modifier;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Params;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Target;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hovering and dragging. */
final class Gestures {
  private static final Set<Role> DRAG_AND_DROP_SOURCES =
      EnumSet.of(Role.LIST_ITEM, Role.TREE_ITEM, Role.ROW, Role.CELL, Role.TAB);
  private static final Set<Role> GRABBING_ROLES =
      EnumSet.of(Role.SLIDER, Role.SCROLL_BAR, Role.COLUMN_HEADER);

  private Gestures() {}

  static Outcome move(Attempt attempt, Params.Move params) {
    Aim aim = Reaching.clear(attempt, attempt.aim(params.target()));
    attempt.startStep();
    attempt.hover(new Spot(aim.x(), aim.y()));
    int popups = attempt.beforeLastInput().popups().size();
    return attempt.judge.drawsPromptly()
            && attempt.judge.sawEffect(null, now -> now.popups().size() > popups)
        ? Outcome.CONFIRMED
        : Outcome.unverifiable("The pointer is there. The tree shows no change.");
  }

  static Outcome drag(Attempt attempt, Params.Drag params, Clicks clicks) {
    Set<Modifier> modifiers = modifiers(attempt, params.modifiers());
    Target start = end("from", params.from(), params.fromX(), params.fromY(), params);
    Target finish = end("to", params.to(), params.toX(), params.toY(), params);
    Aim given = attempt.aim(start);
    checkDragAndDrop(attempt, given);
    Aim from = Reaching.clear(attempt, given);
    Aim to = attempt.aim(finish);
    if (to instanceof Aim.Element element && element.node().bounds().isEmpty()) {
      throw new SkyException(
          ErrorCode.NOT_FOUND,
          attempt.desk.indexes().brief(element.item())
              + " is out of view. Scroll until both ends of the drag show.");
    }
    checkReleaseIsDelivered(attempt, from, to);
    attempt.startStep();
    attempt.drag(grip(attempt, from, clicks), new DropSite(attempt, from, to), modifiers);
    if (attempt.wasBlockedBy(Limitation.DRAG_AND_DROP)) {
      throw createDragAndDropRefusal();
    }
    Look before = attempt.beforeLastInput();
    boolean dropped =
        (from instanceof Aim.Element element && element.node().role() != Role.SLIDER)
            ? attempt.judge.sawDrop(element.item())
            : attempt.judge.sawEffect(
                from instanceof Aim.Element element ? element.item() : null,
                now -> Drops.reordered(before, now));
    return dropped ? Outcome.CONFIRMED : attempt.judge.nothingSeen(true);
  }

  /** Throws for a drag from a GTK list. Elsewhere only the attempt shows what a drag starts. */
  private static void checkDragAndDrop(Attempt attempt, Aim from) {
    if (!attempt.isLimitedBy(Limitation.DRAG_AND_DROP) || !attempt.toolkit().isGtk()) {
      return;
    }
    Stream<Item> sources =
        from instanceof Aim.Element element
            ? Stream.of(element.item())
            : attempt
                .scene()
                .items()
                .filter(item -> item.node().bounds().contains(from.x(), from.y()));
    if (sources.anyMatch(item -> DRAG_AND_DROP_SOURCES.contains(item.node().role()))) {
      throw createDragAndDropRefusal();
    }
  }

  /** Throws if the drag leaves a widget, except one that tracks the pointer with its own grab. */
  private static void checkReleaseIsDelivered(Attempt attempt, Aim from, Aim to) {
    if (!attempt.isLimitedBy(Limitation.DRAG_OUTSIDE_WIDGET)) {
      return;
    }
    List<Node> widgets =
        attempt
            .scene()
            .items()
            .filter(item -> item.node().bounds().contains(from.x(), from.y()))
            .filter(
                item ->
                    item.ancestors().noneMatch(ancestor -> ancestor.node().role() == Role.DOCUMENT))
            .map(Item::node)
            .toList();
    if (widgets.stream().noneMatch(node -> GRABBING_ROLES.contains(node.role()))
        && widgets.stream().anyMatch(node -> !node.bounds().contains(to.x(), to.y()))) {
      throw Attempt.createBackgroundRefusal(
          "the drag ends outside the widget where it starts, which would not receive the button release");
    }
  }

  private static SkyException createDragAndDropRefusal() {
    return Attempt.createBackgroundRefusal(
        "the app would grab the user's pointer for drag-and-drop, so nothing was dropped");
  }

  /** Parses the keys to hold, and checks them with policy. */
  static Set<Modifier> modifiers(Attempt attempt, @Nullable List<String> names) {
    Set<Modifier> modifiers = Modifier.parseAll(requireNonNullElse(names, List.of()));
    attempt.desk.gate().input().checkModifiers(modifiers);
    return modifiers;
  }

  /** A slider is held by its thumb, which is about as long as the slider is thick. */
  private static Spot grip(Attempt attempt, Aim aim, Clicks clicks) {
    if (!(aim instanceof Aim.Element element) || element.node().role() != Role.SLIDER) {
      return clicks.spotOf(attempt, aim);
    }
    Spot centre = new Spot(aim.x(), aim.y());
    Controls.Range range = attempt.desk.controls().range(element.node(), attempt.call).orElse(null);
    // A reading may have an older value than the thumb shows.
    Double value =
        attempt.refresh(element.node()).flatMap(now -> Values.number(now.value())).orElse(null);
    Rect bounds = element.node().bounds();
    if (range == null || value == null || range.most() <= range.least()) {
      return centre;
    }
    double part = (value - range.least()) / (range.most() - range.least()) - 0.5;
    int along = (int) Math.round(part * Math.abs(bounds.width() - bounds.height()));
    return bounds.width() > bounds.height()
        ? new Spot(centre.x() + along, centre.y())
        : new Spot(centre.x(), centre.y() - along);
  }

  private static Target end(
      String name,
      @Nullable Target target,
      @Nullable Double x,
      @Nullable Double y,
      Params.Drag drag) {
    if (target != null && x == null && y == null) {
      return target;
    }
    if (target == null && x != null && y != null) {
      return new Target(null, null, null, x, y, drag.screenshotId());
    }
    throw new SkyException(
        ErrorCode.INVALID_ARGUMENT,
        "drag needs either %1$s_x and %1$s_y, or `%1$s`.".formatted(name));
  }
}
