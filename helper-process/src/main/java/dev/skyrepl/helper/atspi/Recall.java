package dev.skyrepl.helper.atspi;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.helper.dbus.Body;
import dev.skyrepl.helper.dbus.Member;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an app answered during one reading of a window. The next reading asks again only about
 * objects that have sent an event or lie where the window was repainted. For one thread at a time.
 */
final class Recall {
  /** Past this, much has changed, and many of the old objects are probably gone. */
  private static final int MOST_ASKED_AHEAD = 600;

  /** Safe to ask of any object, whatever has become of it. */
  private static final Set<Member> HARMLESS =
      Set.of(
          Atspi.STATE,
          Atspi.EXTENTS,
          Atspi.ROLE,
          Atspi.NAME,
          Atspi.CHILD_COUNT,
          Atspi.CONTAINS,
          Atspi.LAYER,
          Atspi.RELATIONS,
          Atspi.DESCRIPTION,
          Atspi.INTERFACES,
          Atspi.CHARACTER_COUNT,
          Atspi.CURRENT_VALUE,
          Atspi.MINIMUM_VALUE,
          Atspi.MAXIMUM_VALUE);

  private static final Set<Member> LAYOUT =
      Set.of(Atspi.EXTENTS, Atspi.CHILDREN, Atspi.CHILD_COUNT, Atspi.CONTAINS);

  /** One call, and what came of it. */
  static final class Answer {
    final Ref object;
    final Member member;
    final Object[] args;

    /** The part of the screen that it is about, where that is not its object's. */
    @Nullable Rect area;

    /** Null while it is awaited, and if the call failed. */
    @Nullable Body body;

    Answer(Ref object, Member member, Object[] args) {
      this.object = object;
      this.member = member;
      this.args = args;
    }

    boolean saysTheSameAs(Answer other) {
      return body == null
          ? other.body == null
          : other.body != null && body.holdsTheSameAs(other.body);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Answer that
          && object.equals(that.object)
          && member.equals(that.member)
          && Arrays.equals(args, that.args);
    }

    @Override
    public int hashCode() {
      return (object.path().hashCode() * 31 + member.name().hashCode()) * 31
          + Arrays.hashCode(args);
    }
  }

  private final Map<Answer, Answer> answers = new LinkedHashMap<>();
  private final List<Answer> dropped = new ArrayList<>();
  private final Map<Ref, Rect> areas = new HashMap<>();
  private final Map<Ref, Rect> surroundings = new HashMap<>();
  private final Set<Ref> shown = new HashSet<>();
  private final Set<Ref> focused = new HashSet<>();

  /** Takes in the answers of another, which still hold. */
  void addAll(Recall other) {
    answers.putAll(other.answers);
  }

  /** The same call's answer, if it is here. */
  @Nullable Answer find(Answer question) {
    return answers.get(question);
  }

  void add(Answer answer) {
    answers.put(answer, answer);
  }

  /** Notes where each object of a finished reading lies. */
  void place(Draft root) {
    place(root, root.clip, root.clip);
  }

  /**
   * What is hidden or out of view could appear anywhere in its parent. What is clipped can move
   * without a repaint of its visible part, which may lie on the border of a scrolling view.
   *
   * @param viewport the intersection of the ancestors' bounds
   */
  private Rect place(Draft draft, Rect parentArea, Rect viewport) {
    Rect own = draft.fate == Draft.Fate.READ ? draft.visibleBounds() : Rect.EMPTY;
    Rect whole = own;
    if (draft.fate == Draft.Fate.READ) {
      shown.add(draft.ref);
    }
    if (draft.states.has(StateSet.FOCUSED)) {
      focused.add(draft.ref);
    }
    Rect childViewport = own.isEmpty() ? viewport : viewport.intersection(own);
    for (Draft child : draft.children) {
      whole = whole.union(place(child, own.isEmpty() ? parentArea : own, childViewport));
    }
    boolean isFullyVisible = !own.isEmpty() && childViewport.equals(draft.extents);
    areas.merge(draft.ref, isFullyVisible ? whole : parentArea.union(whole), Rect::union);
    surroundings.merge(draft.ref, parentArea.union(whole), Rect::union);
    return whole;
  }

  /**
   * Drops the answers that may no longer hold, and gets most of them anew in one go. The walk would
   * ask level by level, and wait for the app at each.
   *
   * @param painted where the window was repainted
   * @param differing the parts of that whose pixels have changed. Where nothing has moved, only
   *     what lies there is asked about, and numbers, which can change by less than a pixel
   * @param sources the paths of the objects that have sent events
   * @param focusMoved Qt reports that for one widget, while those that it hands on to change too
   */
  void update(
      List<Rect> painted,
      List<Rect> differing,
      Set<String> sources,
      boolean focusMoved,
      Exchange exchange) {
    Set<Answer> old = new LinkedHashSet<>(answers.keySet());
    Map<Ref, Boolean> changed = new HashMap<>();
    List<Rect> stirred =
        renew(
            old,
            answer -> {
              if (answer.area != null) {
                return touches(painted, answer.area)
                    || (answer.member.equals(Atspi.STATE)
                        && sources.contains(answer.object.path()));
              }
              if (answer.member.equals(Atspi.STATE)
                  && (focused.contains(answer.object)
                      || (focusMoved && shown.contains(answer.object)))) {
                return true;
              }
              return (answer.member.equals(Atspi.CURRENT_VALUE)
                      && touches(painted, areas.get(answer.object)))
                  || changed.computeIfAbsent(
                      answer.object,
                      ref -> sources.contains(ref.path()) || touches(differing, areas.get(ref)));
            },
            exchange);
    // The neighbours of what has moved can land where their like lay, and leave the same pixels.
    while (!stirred.isEmpty() && !differing.equals(painted)) {
      List<Rect> around = stirred;
      stirred =
          renew(
              old,
              answer ->
                  answer.area == null
                      && touches(painted, areas.get(answer.object))
                      && touches(around, areas.get(answer.object)),
              exchange);
    }
  }

  /** The areas in which a later reading has found anything moved or gone. */
  List<Rect> stirredIn(Recall later) {
    return stirred(dropped, later);
  }

  private List<Rect> stirred(List<Answer> before, Recall later) {
    return before.stream()
        .filter(
            was -> LAYOUT.contains(was.member) && was.area == null && shown.contains(was.object))
        .filter(was -> !Optional.ofNullable(later.find(was)).map(was::saysTheSameAs).orElse(false))
        .map(was -> requireNonNull(surroundings.get(was.object)))
        .distinct()
        .toList();
  }

  /** Takes the stale ones out of the old answers. Gives the surroundings of what has moved. */
  private List<Rect> renew(Set<Answer> old, Predicate<Answer> isStale, Exchange exchange) {
    List<Answer> stale = old.stream().filter(isStale).toList();
    stale.forEach(old::remove);
    stale.forEach(answers::remove);
    dropped.addAll(stale);
    // What the walk counts first may have gained too many children to list.
    Set<Ref> counted =
        stale.stream()
            .filter(answer -> answer.member.equals(Atspi.CHILD_COUNT))
            .map(answer -> answer.object)
            .collect(Collectors.toSet());
    List<Answer> again =
        stale.stream()
            .filter(answer -> answer.area == null)
            .filter(
                answer ->
                    answer.member.equals(Atspi.CHILDREN)
                        ? !counted.contains(answer.object)
                        : HARMLESS.contains(answer.member))
            .toList();
    if (again.size() > MOST_ASKED_AHEAD) {
      return List.of(surroundings.values().stream().reduce(Rect.EMPTY, Rect::union));
    }
    for (Answer was : again) {
      Answer now = new Answer(was.object, was.member, was.args);
      add(now);
      exchange.ask(now.object, now.member, body -> now.body = body, now.args);
    }
    exchange.run();
    return stirred(again, this);
  }

  /** An object whose place is unknown could be anywhere. */
  private static boolean touches(List<Rect> parts, @Nullable Rect area) {
    if (area == null) {
      return true;
    }
    for (Rect part : parts) {
      if (!part.intersection(area).isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
