package dev.skyrepl.helper;

import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBusProbe;
import dev.skyrepl.helper.platform.linux.wayland.compositor.gnome.AccessibilityCompositor;
import dev.skyrepl.helper.platform.linux.wayland.wlr.DataControlClipboard;
import dev.skyrepl.helper.service.doctor.CommonProbes;
import dev.skyrepl.helper.service.doctor.ProbeRunner;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.ProbeException;
import dev.skyrepl.helper.spi.RecoveryStore;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The {@code doctor} probes for Wayland. None shows a dialog or sends input to an app. Trees and
 * background actions need only the accessibility bus, so the other probes report only warnings.
 */
final class WaylandProbes {
  private static final String PRIVATE_DESKTOP_REMEDY = " Or use --desktop private.";
  private static final String PORTAL_REMEDY =
      "Install your desktop's portal, such as xdg-desktop-portal-gnome, and PipeWire."
          + PRIVATE_DESKTOP_REMEDY;

  private WaylandProbes() {}

  static void run(
      ProbeRunner probeRunner, Map<String, String> environment, RecoveryStore recoveryStore) {
    CompletableFuture<WaylandDesktop> desktopFuture = new CompletableFuture<>();
    boolean isConnected =
        probeRunner.runRequiredCheck(
            "display",
            "Run this in your desktop session." + PRIVATE_DESKTOP_REMEDY,
            call -> {
              desktopFuture.complete(
                  new WaylandDesktop(environment, new ChangeNotifier(), recoveryStore));
              return "Wayland at " + environment.get("WAYLAND_DISPLAY");
            });
    if (!isConnected || !AccessibilityBusProbe.run(probeRunner, desktopFuture.join().bus)) {
      probeRunner.skipChecks(
          "checks above to pass",
          "window places",
          "capture",
          "input",
          "clipboard",
          "toolkits",
          "screen lock");
      return;
    }
    WaylandDesktop desktop = desktopFuture.join();
    probeRunner.runOptionalCheck(
        "window places",
        "On sway, pass on SWAYSOCK. Elsewhere, work with elements and keys."
            + PRIVATE_DESKTOP_REMEDY,
        call -> probeWindowPositions(desktop));
    probeRunner.runOptionalCheck("capture", PORTAL_REMEDY, desktop.screenCapture::probeCapture);
    probeRunner.runOptionalCheck("input", PORTAL_REMEDY, desktop.devices::probeInput);
    probeRunner.runOptionalCheck(
        "clipboard",
        "Paste into text fields, which accept the text without the clipboard, or use "
            + "type_text.",
        call -> {
          if (!desktop.clipboard.isAvailable()) {
            throw new ProbeException("The compositor lacks " + DataControlClipboard.PROTOCOL + ".");
          }
          return "wlr-data-control is offered";
        });
    CommonProbes.runProbes(probeRunner, desktop.backend);
  }

  private static String probeWindowPositions(WaylandDesktop desktop) {
    if (!(desktop.compositor instanceof AccessibilityCompositor accessibilityCompositor)) {
      return "from sway, which also focuses, moves and closes windows";
    }
    if (!accessibilityCompositor.providesWindowPositions()) {
      throw new ProbeException(
          "The compositor reports no window geometry, so native Wayland windows have no "
              + "screenshots and receive no pointer input.");
    }
    return "from GNOME Shell's accessibility tree; windows cannot be moved or closed";
  }
}
