package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.helper.model.window.NativeWindow;
import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBus;
import dev.skyrepl.helper.platform.linux.atspi.AtspiAccessibility;
import dev.skyrepl.helper.spi.Accessibility;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.WindowSystem;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Rect;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;

/** Counts the D-Bus calls of one reading, which unlike its time holds on a busy machine. */
final class Costs {
  private Costs() {}

  static int ofReading(TestDesktop desktop, View view) {
    return ofReadings(desktop, view, Rect.EMPTY).getFirst();
  }

  /** A first reading, and a second for which this part of the screen counts as repainted. */
  static List<Integer> ofReadings(TestDesktop desktop, View view, Rect painted) {
    JsonNode listed = view.server().evaluateJson("sky.get_window({id: " + view.id() + "})");
    Rect bounds = Json.fromTree(listed.path("frame"), Rect.class);
    long pid =
        Long.parseLong(desktop.runCommand("xdotool", "getwindowpid", Long.toString(view.id())).strip());
    NativeWindow window =
        new NativeWindow(
            view.id(),
            listed.path("title").asText(),
            List.of(),
            pid,
            NativeWindow.Kind.NORMAL,
            bounds,
            bounds,
            0,
            false,
            false,
            NativeWindow.Visibility.SHOWN);
    WindowSystem onlyThisWindow =
        (WindowSystem)
            Proxy.newProxyInstance(
                Costs.class.getClassLoader(),
                new Class<?>[] {WindowSystem.class},
                (proxy, method, args) ->
                    switch (method.getName()) {
                      case "list" -> List.of(window);
                      case "paintedSince" -> Optional.of(List.of(painted));
                      case "peek" -> Optional.empty();
                      default -> List.of();
                    });
    String address = View.busAddress(desktop);
    Accessibility accessibility =
        new AtspiAccessibility(
            new AccessibilityBus(() -> Optional.of(address), new ChangeNotifier()), onlyThisWindow);

    return List.of(cost(accessibility, window), cost(accessibility, window));
  }

  private static int cost(Accessibility accessibility, NativeWindow window) {
    Call call = Call.withTimeout(Checkout.WAIT_TIMEOUT);
    assertThat(accessibility.readTree(window, Accessibility.ReadScope.VISIBLE, call).root().flatten())
        .hasSizeGreaterThan(20);
    return call.getNativeCallCount();
  }
}
