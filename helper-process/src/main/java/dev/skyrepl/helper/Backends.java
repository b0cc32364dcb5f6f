package dev.skyrepl.helper;

import dev.skyrepl.helper.platform.linux.app.LinuxAppRegistry;
import dev.skyrepl.helper.platform.linux.app.LinuxScreenLock;
import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBus;
import dev.skyrepl.helper.platform.linux.atspi.AtspiAccessibility;
import dev.skyrepl.helper.platform.linux.atspi.AtspiActions;
import dev.skyrepl.helper.platform.linux.x11.WindowManagerClient;
import dev.skyrepl.helper.platform.linux.x11.X11Input;
import dev.skyrepl.helper.platform.linux.x11.X11Routes;
import dev.skyrepl.helper.platform.linux.x11.X11WindowSystem;
import dev.skyrepl.helper.platform.windows.WindowsBackend;
import dev.skyrepl.helper.spi.Backend;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.RecoveryStore;
import dev.skyrepl.protocol.Os;
import java.util.Map;

/** Chooses the backend for the desktop that the helper runs on. */
final class Backends {
  private Backends() {}

  static Backend connect(
      Map<String, String> environment, ChangeNotifier changes, RecoveryStore notes) {
    if (Os.isWindows()) {
      return WindowsBackend.createBackend(environment, changes, notes);
    }
    return WaylandDesktop.isNamedIn(environment)
        ? new WaylandDesktop(environment, changes, notes).backend
        : x11(environment, changes, notes);
  }

  private static Backend x11(
      Map<String, String> environment, ChangeNotifier changes, RecoveryStore notes) {
    X11WindowSystem windows = new X11WindowSystem(environment.get("DISPLAY"), changes);
    AccessibilityBus bus = new AccessibilityBus(windows::findAccessibilityBusAddress, changes);
    return new Backend(
        windows,
        new WindowManagerClient(windows),
        new X11Input(windows, notes),
        new X11Routes(),
        new AtspiAccessibility(bus, windows),
        new AtspiActions(bus),
        new LinuxAppRegistry(environment),
        new LinuxScreenLock(environment));
  }
}
