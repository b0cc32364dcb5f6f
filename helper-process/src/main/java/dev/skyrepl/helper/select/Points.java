package dev.skyrepl.helper.select;

import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.WindowSystem;
import dev.skyrepl.helper.observe.Observer;
import dev.skyrepl.helper.observe.Screenshots;
import dev.skyrepl.helper.observe.Space;
import dev.skyrepl.helper.policy.Gate;
import dev.skyrepl.helper.request.Job;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a point in a screenshot into a place on the screen. */
final class Points {
  private final WindowSystem windows;
  private final Gate gate;
  private final Observer observer;
  private final Screenshots screenshots;

  Points(WindowSystem windows, Gate gate, Observer observer, Screenshots screenshots) {
    this.windows = windows;
    this.gate = gate;
    this.observer = observer;
    this.screenshots = screenshots;
  }

  Aim.Point resolve(
      NativeWindow window, double x, double y, @Nullable String screenshotId, Job job) {
    List<NativeWindow> holders = new ArrayList<>(observer.modalsOver(window, job));
    holders.add(window);
    NativeWindow shown = screenshotId == null ? window : surfaceOf(screenshotId, window);
    Space space =
        screenshotId == null
            ? Space.of(window)
            : new Space(shown.content(), screenshots.lookUp(screenshotId).scale());
    int screenX = space.screenX(x);
    int screenY = space.screenY(y);
    for (NativeWindow holder : holders) {
      List<NativeWindow> surfaces = new ArrayList<>(windows.popupsOf(holder));
      surfaces.add(holder);
      // A point in one picture is never passed on to a dialog that lies over it.
      boolean pictured =
          shown.id() == window.id()
              ? holder.id() == window.id() || !window.content().contains(screenX, screenY)
              : surfaces.stream().anyMatch(surface -> surface.id() == shown.id());
      if ((pictured || screenshotId == null)
          && surfaces.stream().anyMatch(surface -> surface.content().contains(screenX, screenY))) {
        return new Aim.Point(gate.admit(holder, job), screenX, screenY);
      }
    }
    Rect size = space.fromScreen(space.area());
    throw new SkyException(
        ErrorCode.INVALID_ARGUMENT,
        "The point %.0f, %.0f is outside the window. Points are pixels of its screenshot, which is %d by %d."
            .formatted(x, y, size.width(), size.height()));
  }

  private NativeWindow surfaceOf(String screenshotId, NativeWindow window) {
    Screenshots.Taken taken = screenshots.lookUp(screenshotId);
    if (taken.windowId() != window.id() && taken.surface().id() != window.id()) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "Screenshot %s is of window %d, not of window %d."
              .formatted(screenshotId, taken.windowId(), window.id()));
    }
    Rect was = taken.surface().content();
    return windows
        .find(taken.surface().id())
        .filter(
            now -> now.content().width() == was.width() && now.content().height() == was.height())
        .orElseThrow(
            () ->
                new SkyException(
                    ErrorCode.STALE,
                    "What screenshot %s showed has been resized or closed since. Take another with get_window_state."
                        .formatted(screenshotId)));
  }
}
