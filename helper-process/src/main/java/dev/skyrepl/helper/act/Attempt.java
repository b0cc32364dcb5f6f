package dev.skyrepl.helper.act;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.backend.Controls;
import dev.skyrepl.helper.backend.Input;
import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Route;
import dev.skyrepl.helper.backend.Routes.Limitation;
import dev.skyrepl.helper.backend.Waiting;
import dev.skyrepl.helper.inspect.Witness;
import dev.skyrepl.helper.key.Chord;
import dev.skyrepl.helper.key.Modifier;
import dev.skyrepl.helper.observe.Scene;
import dev.skyrepl.helper.request.Job;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.select.Purpose;
import dev.skyrepl.helper.select.Query;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Delivery;
import dev.skyrepl.protocol.api.Params;
import dev.skyrepl.protocol.api.Params.MouseButton;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Selector;
import dev.skyrepl.protocol.api.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One action under way. All input goes through it, so that none misses a check. */
final class Attempt implements AutoCloseable {
  final Desk desk;
  final Job job;
  final Call call;
  final Judge judge;

  /** The window that the call named. */
  final NativeWindow named;

  private final Params.Action params;
  private final Restlessness restlessness;
  private final Witness witness;
  private final boolean foreground;
  private final Route eventRoute;
  private final long beganNanos = System.nanoTime();
  private NativeWindow holder;
  private Input.@Nullable Session session;
  private Toolkit toolkit = Toolkit.UNKNOWN;
  private final List<Aim> aims = new ArrayList<>();
  private @Nullable Route lastRoute;
  private Consumer<Call> drain = wait -> {};
  private boolean attended;
  private boolean paused;

  // Kept until input goes or time is let pass, since a window that animates is read anew each time.
  private @Nullable Scene scene;
  private @Nullable Look look;

  private @Nullable Look first;
  private @Nullable Look beforeLastInput;

  Attempt(Desk desk, Params.Action params, NativeWindow named, Restlessness restlessness, Job job) {
    this.desk = desk;
    this.params = params;
    this.named = named;
    this.restlessness = restlessness;
    this.job = job;
    call = job.call();
    holder = named;
    witness = desk.witnesses().of(named, job);
    judge = new Judge(this, restlessness);
    boolean asked = params.delivery().mode() == Delivery.Mode.FOREGROUND;
    if (asked) {
      desk.gate().input().checkForeground(desk.gate().appOf(named, job), job);
    }
    foreground = asked || job.grants().privateDesktop();
    eventRoute = foreground ? Route.FOREGROUND : Route.WINDOW_EVENTS;
  }

  /** Finds a target that can be acted on, and makes its window the one that gets the input. */
  Aim aim(Target target) {
    return take(desk.locator().resolve(named, target, patience(), Purpose.ACT, job));
  }

  Aim.Element element(Target target) {
    return take(desk.locator().element(named, target, patience(), Purpose.ACT, job));
  }

  private <A extends Aim> A take(A aim) {
    if (aim instanceof Aim.Element element) {
      desk.gate().surfaces().checkElement(aim.window(), element.node(), job);
      scene = element.node().is(State.OFFSCREEN) ? null : element.scene();
    }
    aims.add(aim);
    enter(aim.window());
    witness.aimed(aim, this::scene);
    return aim;
  }

  /** For input without a target, which goes where a person's would: to the topmost modal dialog. */
  void enterFront() {
    enter(desk.observer().modalsOver(named, job).stream().findFirst().orElse(named));
  }

  /** Reads the window, so that a frozen app is found out before anything is queued for it. */
  private void enter(NativeWindow window) {
    if (session != null && window.id() != holder.id()) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT, "One action cannot reach into two windows.");
    }
    if (session == null) {
      holder = desk.gate().admit(window, job);
      toolkit = scene().toolkit();
      session = desk.input().open(holder, !job.grants().privateDesktop(), call);
    }
  }

  Duration patience() {
    return params.where().patience();
  }

  /** The window that gets the input. */
  NativeWindow window() {
    return holder;
  }

  Toolkit toolkit() {
    return toolkit;
  }

  boolean isForeground() {
    return foreground;
  }

  /** Why this action can send no events, and so must make do with requests to elements. */
  Optional<String> obstacle() {
    return foreground ? Optional.empty() : desk.routes().obstacle(holder, toolkit);
  }

  @Nullable Route lastRoute() {
    return lastRoute;
  }

  Scene scene() {
    if (scene == null) {
      scene = desk.observer().scene(desk.gate().live(holder.id()), job);
    }
    return scene;
  }

  Look look() {
    if (look == null) {
      look = Look.take(desk, named, holder, scene, job);
      scene =
          look.scenes().stream()
              .filter(each -> each.window().id() == holder.id())
              .findAny()
              .orElse(null);
    }
    return look;
  }

  /** Discards the cached reads. */
  void forget() {
    scene = null;
    look = null;
  }

  long paintCount() {
    return desk.windows().paintCount(holder);
  }

  /** Empty where that is not known. */
  Optional<Boolean> wasPainted(Rect area, long sinceNanos) {
    return desk.windows()
        .paintedSince(holder, sinceNanos)
        .map(parts -> parts.stream().anyMatch(part -> !part.intersection(area).isEmpty()));
  }

  void notePress(Item element) {
    restlessness.pressed = element.identity();
  }

  boolean wasPressedLast(Item element) {
    return element.identity().equals(restlessness.pressed);
  }

  /** Whether the action has sent input or let time pass, so that its aim may be out of date. */
  boolean isUnderWay() {
    return lastRoute != null || paused;
  }

  /** How many lines in the window's pixels hold this text. */
  long linesHolding(String text) {
    return desk.windows()
        .find(holder.id())
        .map(window -> desk.observer().linesHolding(text, window, job))
        .orElse(0L);
  }

  /** The element as it is now, without its children. */
  Optional<Node> refresh(Node element) {
    return desk.windows()
        .find(holder.id())
        .flatMap(window -> desk.accessibility().refresh(window, element, call));
  }

  /** How things stood before the first input; null if there was none. */
  @Nullable Look first() {
    return first;
  }

  Look beforeLastInput() {
    return requireNonNull(beforeLastInput);
  }

  /** Makes the present the state against which the next input's effect is judged. */
  void startStep() {
    beforeLastInput = look();
    if (first == null) {
      first = beforeLastInput;
      // Any part of the reading may be this old, so no later time counts as one without change.
      restlessness.learn(first.roots(), beganNanos);
    }
  }

  /** A reading can outlast the limit, so the last look is one that begins after it. */
  boolean await(Duration limit, BooleanSupplier condition) {
    AtomicLong began = new AtomicLong();
    BooleanSupplier anew =
        () -> {
          began.set(System.nanoTime());
          forget();
          return condition.getAsBoolean();
        };
    long end = System.nanoTime() + limit.toNanos();
    return Waiting.until(desk.changes(), call, limit, anew)
        || (began.get() - end < 0 && anew.getAsBoolean());
  }

  void pause(Duration time) {
    if (time.isPositive()) {
      paused = true;
      await(time, () -> false);
    }
  }

  /** Throws {@code not_responding} unless the app reads what was sent. */
  void awaitRead() {
    createWaiter().waitUntilHandled(lastRoute != null, call);
  }

  private InputWaiter createWaiter() {
    return new InputWaiter(session(), holder, toolkit, desk.windows(), desk.accessibility());
  }

  /** Adds a wait for input that the app handles after it has read it, for use after a stop. */
  void setDrain(Consumer<Call> drain) {
    this.drain = drain;
  }

  /** Returns true if this action is in the background, where the toolkit has the limitation. */
  boolean isLimitedBy(Limitation limitation) {
    return !foreground && desk.routes().getLimitations(holder, toolkit).contains(limitation);
  }

  /** Returns true if the last input made the app try what the limitation rules out. */
  boolean wasBlockedBy(Limitation limitation) {
    if (!isLimitedBy(limitation)) {
      return false;
    }
    awaitRead();
    return session().wasGrabBlocked();
  }

  /** Creates a {@code background_unavailable} error. The reason follows "because". */
  static SkyException createBackgroundRefusal(String reason) {
    return new SkyException(
        ErrorCode.BACKGROUND_UNAVAILABLE,
        "The window cannot take this input in the background, because %s. Pass delivery_mode: \"foreground\"."
            .formatted(reason));
  }

  /** Has the window believe that it is active, without which it names no focused element. */
  void attend() {
    if (attended) {
      return;
    }
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw createBackgroundRefusal(obstacle.get());
    }
    desk.gate().input().checkUnlocked(job);
    if (session().focus(eventRoute)) {
      forget();
    }
    awaitRead();
    attended = true;
  }

  void click(Spot spot, MouseButton button, int count, Set<Modifier> modifiers) {
    point(spot, route -> session().click(route, spot, button, count, modifiers));
  }

  void hover(Spot spot) {
    point(spot, route -> session().hover(route, spot));
  }

  void wheel(Spot spot, int right, int down) {
    if (isLimitedBy(Limitation.WHEEL)) {
      throw createBackgroundRefusal(
          "the app takes the wheel from real devices only, and the view has no scroll bar");
    }
    point(spot, route -> session().wheel(route, spot, right, down));
  }

  void drag(Spot from, Supplier<Spot> to, Set<Modifier> modifiers) {
    Supplier<Spot> checked =
        () -> {
          Spot end = to.get();
          checkPoint(end);
          return end;
        };
    // A refusal must come before the press.
    Spot unused = checked.get();
    point(from, route -> session().drag(route, from, checked, modifiers));
  }

  void press(String chord) {
    press(Chord.parse(chord));
  }

  void press(Chord chord) {
    keys("", route -> session().press(route, chord));
  }

  /** Whether keys from this action could bring all of the text. */
  boolean canType(String text) {
    return obstacle().isEmpty() && session().canType(text);
  }

  boolean canPaste() {
    return obstacle().isEmpty() && session().canPaste();
  }

  /** Types the start of the text, and returns the length of that. */
  int type(String text) {
    AtomicInteger typed = new AtomicInteger();
    keys(text, route -> typed.set(session().type(route, text)));
    return typed.get();
  }

  void paste(String text) {
    keys("", route -> session().paste(route, text));
  }

  /** Makes a request of an element. False if it was not on offer, and so nothing happened. */
  boolean request(Predicate<Controls> request) {
    session().focus(foreground ? Route.FOREGROUND : Route.ACCESSIBILITY);
    Route routeBefore = lastRoute;
    Sent sentBefore = call.sent();
    AtomicBoolean taken = new AtomicBoolean();
    send(
        Route.ACCESSIBILITY,
        route -> {
          call.markSent(sentBefore == Sent.NO ? Sent.UNKNOWN : sentBefore);
          taken.set(request.test(desk.controls()));
          call.markSent(taken.get() ? Sent.YES : sentBefore);
        });
    lastRoute = taken.get() ? lastRoute : routeBefore;
    return taken.get();
  }

  /**
   * Makes a request of the window manager about a window, whose app may be frozen.
   *
   * @param keepsFocus the person's focus is to stay where it is
   */
  void manage(NativeWindow window, boolean keepsFocus, Consumer<Input.Session> request) {
    session = desk.input().open(window, keepsFocus && !job.grants().privateDesktop(), call);
    witness.starting(window);
    checkExpectation();
    desk.gate().input().checkUnlocked(job);
    call.checkCancelled();
    lastRoute = Route.WINDOW_MANAGER;
    call.markSent(Sent.UNKNOWN);
    try {
      request.accept(session);
    } catch (SkyException e) {
      call.markSent(
          Set.of(ErrorCode.UNSUPPORTED, ErrorCode.DENIED, ErrorCode.DISABLED).contains(e.code())
              ? Sent.NO
              : Sent.UNKNOWN);
      throw e;
    }
    call.markSent(Sent.YES);
  }

  @Override
  public void close() {
    if (session == null) {
      return;
    }
    try (Input.Session closing = session) {
      if (call.isCancelled() && lastRoute != null && lastRoute != Route.WINDOW_MANAGER) {
        createWaiter().drainInput(drain, call);
      }
      if (!toolkit.isGtk()) {
        closing.restorePrimarySelectionOnClose();
      }
    }
  }

  private void point(Spot spot, Consumer<Route> input) {
    attend();
    checkPoint(spot);
    send(eventRoute, input);
  }

  private void checkPoint(Spot spot) {
    desk.gate().surfaces().checkPoint(holder, () -> scene().unpruned(), spot.x(), spot.y(), job);
  }

  private void keys(String text, Consumer<Route> input) {
    attend();
    witness.keyed(text, this::scene);
    desk.gate().surfaces().checkKeys(holder, () -> readKeyTargets(text), text, job);
    send(eventRoute, input);
  }

  private void send(Route route, Consumer<Route> input) {
    if (first == null) {
      startStep();
    }
    if (lastRoute == null) {
      witness.starting(holder);
      checkExpectation();
      // Last of all, since reading a window's text can take longer than its list stays in order.
      aims.forEach(aim -> desk.locator().confirm(aim, job));
    }
    desk.gate().input().checkUnlocked(job);
    call.checkCancelled();
    lastRoute = route;
    try {
      input.accept(route);
    } finally {
      forget();
      desk.observer().invalidate();
    }
  }

  private Node readKeyTargets(String text) {
    return desk.observer().readKeyTargets(desk.gate().live(holder.id()), text, job);
  }

  private void checkExpectation() {
    Selector expected = params.delivery().expect();
    if (expected != null && desk.locator().matches(named, expected, job).isEmpty()) {
      throw new SkyException(
          ErrorCode.STALE,
          "`expect` has no match: the window shows no %s. Observe it again."
              .formatted(new Query(expected)));
    }
  }

  private Input.Session session() {
    return requireNonNull(session);
  }
}
