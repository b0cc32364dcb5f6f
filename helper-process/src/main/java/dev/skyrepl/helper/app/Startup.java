package dev.skyrepl.helper.app;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.helper.backend.AppInfo;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Programs;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows one launch, from the program's start to the window that stands for it. */
final class Startup {
  /** How long a window gets to offer its tree. Some apps have none to offer. */
  static final Duration TIME_TO_EXPOSE = Duration.ofSeconds(3);

  /** How long a running instance gets to open or retitle a window, once ours has handed over. */
  static final Duration TIME_TO_TAKE_OVER = Duration.ofMillis(1500);

  /** How long a service that shows the window gets to start, once its launcher has ended. */
  static final Duration TIME_TO_ACTIVATE = Duration.ofSeconds(5);

  private final AppInfo app;
  private final Programs.Started started;
  private final CompletableFuture<Integer> exit;
  private final Function<NativeWindow, AppInfo> appOf;
  private final Map<Long, String> titlesBefore = new HashMap<>();
  private final Map<Long, Long> firstSeen = new HashMap<>();
  private @Nullable Long endedAt;
  private @Nullable NativeWindow lastSeen;

  Startup(
      AppInfo app,
      Programs.Started started,
      List<NativeWindow> before,
      Function<NativeWindow, AppInfo> appOf) {
    this.app = app;
    this.started = started;
    this.exit = started.exit();
    this.appOf = appOf;
    before.forEach(window -> titlesBefore.put(window.id(), window.title()));
  }

  AppInfo app() {
    return app;
  }

  /**
   * The app's window, once it is ready.
   *
   * @param open front first
   * @param now on the clock of {@link System#nanoTime}
   * @throws SkyException {@code launch_failed} once no window can be expected
   */
  Optional<NativeWindow> look(
      List<NativeWindow> open, Predicate<NativeWindow> isExposed, long now) {
    List<NativeWindow> own =
        open.stream().filter(Listings::isAppWindow).filter(this::isOwn).toList();
    List<NativeWindow> fresh = own.stream().filter(w -> !titlesBefore.containsKey(w.id())).toList();
    if (!fresh.isEmpty()) {
      NativeWindow window = mainOf(fresh);
      lastSeen = window;
      long shownAt = firstSeen.computeIfAbsent(window.id(), id -> now);
      return Optional.of(window)
          .filter(shown -> isExposed.test(shown) || now - shownAt > TIME_TO_EXPOSE.toNanos());
    }
    lastSeen = own.isEmpty() ? null : own.get(0);
    return exit.isDone() ? afterExit(own, now) : Optional.empty();
  }

  /** A launcher that ends well has handed over: to a child, a running instance or a service. */
  private Optional<NativeWindow> afterExit(List<NativeWindow> existing, long now) {
    if (exit.join() != 0) {
      throw failure("ended with exit status " + exit.join() + " before it showed a window.");
    }
    if (started.isAlive()) {
      return Optional.empty();
    }
    endedAt = requireNonNullElse(endedAt, now);
    long waited = now - endedAt;
    if (existing.isEmpty() && waited > TIME_TO_ACTIVATE.toNanos()) {
      throw failure("ended with exit status 0, and no window of it appeared.");
    }
    return existing.stream()
        .filter(window -> !window.title().equals(titlesBefore.get(window.id())))
        .findFirst()
        .or(() -> existing.stream().filter(w -> waited > TIME_TO_TAKE_OVER.toNanos()).findFirst());
  }

  /** The best window of the last look, ready or not. */
  Optional<NativeWindow> lastSeen() {
    return Optional.ofNullable(lastSeen);
  }

  SkyException timedOut() {
    return failure(
        exit.isDone() && !started.isAlive()
            ? "ended with exit status " + exit.join() + ", and no window of it appeared in time."
            : "is running but has shown no window yet. Do not launch it again: wait_for({app, title})"
                + " or list_windows will show when it has.");
  }

  private boolean isOwn(NativeWindow window) {
    AppInfo owner = appOf.apply(window);
    return owner.id().equals(app.id())
        || started.includes(window.pid())
        || !Collections.disjoint(owner.programs(), app.programs());
  }

  /** A main window comes before a tip of the day, or any other dialog that opens with it. */
  private static NativeWindow mainOf(List<NativeWindow> fresh) {
    return fresh.stream()
        .filter(window -> window.kind() == NativeWindow.Kind.NORMAL && window.ownerId() == 0)
        .findFirst()
        .orElse(fresh.get(0));
  }

  private SkyException failure(String what) {
    String output = started.lastOutput();
    return new SkyException(
        ErrorCode.LAUNCH_FAILED,
        app.displayName()
            + " "
            + what
            + (output.isEmpty() ? "" : " Its last output:\n" + output.indent(2).stripTrailing()));
  }
}
