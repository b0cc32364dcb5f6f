package dev.skyrepl.helper.act;

import static dev.skyrepl.helper.act.Restlessness.without;

import dev.skyrepl.helper.backend.Route;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Waits for evidence of what an attempt's input did, and says how sure it is. */
final class Judge {
  /** How long an app that has read its input gets to show that it did something. */
  private static final Duration TO_REACT = Duration.ofMillis(500);

  /** The same, where we know exactly what must come, and so rarely wait in vain. */
  private static final Duration TO_SHOW_VALUE = Duration.ofMillis(1500);

  /** A change that comes this soon is seldom a slow ticker's by chance, and gets a short watch. */
  private static final Duration PROMPT = Duration.ofMillis(60);

  private static final Duration SHORT_WATCH = Duration.ofMillis(250);

  private static final Duration BETWEEN_FRAMES = Duration.ofMillis(60);

  private final Attempt attempt;
  private final Restlessness restlessness;

  Judge(Attempt attempt, Restlessness restlessness) {
    this.attempt = attempt;
    this.restlessness = restlessness;
  }

  /** Waits for a state that the action was meant to bring about. */
  boolean reaches(BooleanSupplier goal) {
    attempt.awaitRead();
    return attempt.await(TO_SHOW_VALUE.plus(attempt.toolkit().lag()), goal);
  }

  /** Waits, no longer than for a reaction, for a goal that may well not come. */
  boolean sawOnly(Predicate<Look> goal) {
    attempt.awaitRead();
    return attempt.await(reactionTime(), () -> goal.test(attempt.look()));
  }

  /** Whether the window draws anything, or opens a popup, within a few frames of its input. */
  boolean drawsPromptly() {
    Look before = attempt.beforeLastInput();
    attempt.awaitRead();
    return attempt.await(
        BETWEEN_FRAMES,
        () ->
            attempt.look().paints() != before.paints()
                || !attempt.look().popups().equals(before.popups()));
  }

  /** Waits for a change that the last input explains, or for the goal. */
  boolean sawEffect(@Nullable Item target, Predicate<Look> goal) {
    return sawEffect(target, goal, null);
  }

  /** The same for the drop of an element, where a change of state would say nothing. */
  boolean sawDrop(Item dragged) {
    Look before = attempt.beforeLastInput();
    return sawEffect(null, now -> Drops.reordered(before, now), new Drops(dragged));
  }

  private Duration reactionTime() {
    return TO_REACT.plus(attempt.toolkit().lag());
  }

  private boolean sawEffect(@Nullable Item target, Predicate<Look> goal, @Nullable Drops drop) {
    Look before = attempt.beforeLastInput();
    attempt.awaitRead();
    List<Rect> ticking = new ArrayList<>();

    return attempt.await(
        reactionTime(),
        () -> {
          Look now = attempt.look();
          boolean prompt = now.nanos() - before.nanos() < PROMPT.toNanos();
          Duration watch = prompt ? SHORT_WATCH : Restlessness.LONG_WATCH;
          if (goal.test(now) || windowsDiffer(before, now)) {
            return true;
          }
          Evidence evidence = Evidence.between(before.roots(), now.roots(), target);
          if (!evidence.sure()
              && !evidence.loose().isEmpty()
              && restlessness.watchFor(evidence.loose(), watch).isPositive()) {
            // A read that overlaps an update has part of it. The rest would count as a second one.
            attempt.forget();
            now = attempt.look();
            evidence = Evidence.between(before.roots(), now.roots(), target);
          }
          List<Rect> loose =
              without(
                  drop == null ? evidence.loose() : drop.unexplained(evidence.loose(), now),
                  ticking);
          return (drop == null && evidence.sure())
              || (!loose.isEmpty() && holds(loose, now, watch, ticking));
        });
  }

  /** Waits until the window has stopped drawing, as after smooth scrolling. */
  void awaitStill() {
    attempt.awaitRead();
    long end = System.nanoTime() + TO_REACT.toNanos();
    boolean drew = true;
    while (drew && System.nanoTime() - end < 0) {
      long before = attempt.paintCount();
      drew = attempt.await(BETWEEN_FRAMES, () -> attempt.paintCount() != before);
    }
  }

  /**
   * The outcome where no evidence came.
   *
   * @param blind the tree would not show the effect
   */
  Outcome nothingSeen(boolean blind) {
    boolean unreadable =
        attempt.beforeLastInput().scenes().stream().anyMatch(s -> s.problem() != null);
    if ((blind || unreadable) && attempt.look().paints() != attempt.beforeLastInput().paints()) {
      return Outcome.unverifiable(
          "The window was redrawn, but its tree shows no change. Check with a screenshot.");
    }
    return noop("The app read the input, and nothing changed.");
  }

  Outcome noop(String reason) {
    boolean blunterAim = attempt.isForeground() || attempt.lastRoute() == Route.ACCESSIBILITY;
    return Outcome.noop(
        blunterAim ? Verdict.Step.PX : Verdict.Step.FOREGROUND,
        reason + " Observe before you repeat it.");
  }

  /**
   * Whether any of the changed places is one that keeps still by itself. Where that is not known
   * yet, watches them; those that change again join the ticking ones.
   */
  private boolean holds(List<Rect> changed, Look seen, Duration enough, List<Rect> ticking) {
    Duration watch = restlessness.watchFor(changed, enough);
    if (watch.isZero()) {
      return true;
    }
    boolean allTick =
        attempt.await(
            watch,
            () -> {
              for (Rect place :
                  Evidence.between(seen.roots(), attempt.look().roots(), null).loose()) {
                ticking.add(place);
                restlessness.suspect(place);
              }
              return without(changed, ticking).isEmpty();
            });
    if (allTick) {
      return false;
    }
    List<Rect> still = without(changed, ticking);
    restlessness.stayed(still, watch);
    // Where a short watch has found one ticker, what kept still may be a slower one.
    return ticking.isEmpty()
        || watch.equals(Restlessness.LONG_WATCH)
        || holds(still, seen, enough, ticking);
  }

  private static boolean windowsDiffer(Look before, Look now) {
    return !now.openedSince(before).isEmpty() || !before.openedSince(now).isEmpty();
  }
}
