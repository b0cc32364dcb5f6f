package dev.skyrepl.helper;

import dev.skyrepl.helper.platform.linux.app.LinuxAppRegistry;
import dev.skyrepl.helper.platform.linux.app.LinuxScreenLock;
import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBus;
import dev.skyrepl.helper.platform.linux.atspi.AtspiAccessibility;
import dev.skyrepl.helper.platform.linux.atspi.AtspiActions;
import dev.skyrepl.helper.platform.linux.atspi.TopLevelEnumerator;
import dev.skyrepl.helper.platform.linux.wayland.Compositor;
import dev.skyrepl.helper.platform.linux.wayland.SeatDevices;
import dev.skyrepl.helper.platform.linux.wayland.ReplyWaiter;
import dev.skyrepl.helper.platform.linux.wayland.ScreenCapture;
import dev.skyrepl.helper.platform.linux.wayland.SeatKeymap;
import dev.skyrepl.helper.platform.linux.wayland.WaylandConnection;
import dev.skyrepl.helper.platform.linux.wayland.WaylandWindowControl;
import dev.skyrepl.helper.platform.linux.wayland.WaylandInput;
import dev.skyrepl.helper.platform.linux.wayland.WaylandRoutes;
import dev.skyrepl.helper.platform.linux.wayland.WaylandWindowSystem;
import dev.skyrepl.helper.platform.linux.wayland.XwaylandClient;
import dev.skyrepl.helper.platform.linux.wayland.compositor.gnome.AccessibilityCompositor;
import dev.skyrepl.helper.platform.linux.wayland.compositor.sway.SwayCompositor;
import dev.skyrepl.helper.platform.linux.wayland.portal.PortalScreenCapture;
import dev.skyrepl.helper.platform.linux.wayland.portal.PortalDevices;
import dev.skyrepl.helper.platform.linux.wayland.portal.PortalGrantManager;
import dev.skyrepl.helper.platform.linux.wayland.wlr.DataControlClipboard;
import dev.skyrepl.helper.platform.linux.wayland.wlr.OutputRegistry;
import dev.skyrepl.helper.platform.linux.wayland.wlr.ScreencopyCapture;
import dev.skyrepl.helper.platform.linux.wayland.wlr.VirtualDevices;
import dev.skyrepl.helper.spi.Accessibility;
import dev.skyrepl.helper.spi.Backend;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.DesktopLock;
import dev.skyrepl.helper.spi.RecoveryStore;
import dev.skyrepl.helper.spi.ScreenLock;
import dev.skyrepl.protocol.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts of a Wayland session, each chosen by what its compositor offers. */
final class WaylandDesktop {
  final AccessibilityBus bus;
  final Compositor compositor;
  final ScreenCapture camera;
  final SeatDevices devices;
  final DataControlClipboard clipboard;
  final Backend backend;

  WaylandDesktop(Map<String, String> environment, ChangeNotifier changes, RecoveryStore notes) {
    WaylandConnection wire =
        new WaylandConnection(environment, Call.withTimeout(ReplyWaiter.REPLY_TIMEOUT));
    OutputRegistry outputs = new OutputRegistry(wire);
    XwaylandClient xwayland = new XwaylandClient(environment.get("DISPLAY"), changes, notes);
    bus = new AccessibilityBus(Optional::empty, changes);
    compositor =
        sway(environment, changes).orElseGet(() -> new AccessibilityCompositor(bus, xwayland, changes));
    PortalGrantManager portal = new PortalGrantManager(environment, changes);
    camera =
        wire.hasGlobal(ScreencopyCapture.PROTOCOL)
            ? new ScreencopyCapture(wire, outputs, changes)
            : new PortalScreenCapture(portal, ScreencopyCapture.PROTOCOL);
    List<String> lacking =
        VirtualDevices.PROTOCOLS.stream().filter(name -> !wire.hasGlobal(name)).toList();
    devices =
        lacking.isEmpty()
            ? new VirtualDevices(wire, outputs, notes)
            : new PortalDevices(portal, new SeatKeymap(wire), String.join(" and ", lacking));
    clipboard = new DataControlClipboard(wire, changes);
    ScreenLock lock = new LinuxScreenLock(environment);
    WaylandWindowSystem windows = new WaylandWindowSystem(compositor, xwayland, camera, lock);
    Accessibility accessibility = new AtspiAccessibility(bus, windows, windows);
    Path socket =
        Path.of(environment.getOrDefault("XDG_RUNTIME_DIR", ""))
            .resolve(environment.getOrDefault("WAYLAND_DISPLAY", ""));
    DesktopLock desktopLock = DesktopLock.ofFile(Path.of(socket + ".sky-repl.lock"), changes);
    backend =
        new Backend(
            windows,
            new WaylandWindowControl(windows),
            new WaylandInput(windows, devices, clipboard, accessibility, desktopLock, changes),
            new WaylandRoutes(windows),
            accessibility,
            new AtspiActions(bus),
            new LinuxAppRegistry(environment),
            lock);
  }

  /** Toolkits go by this variable too, whether or not DISPLAY is set beside it. */
  static boolean isNamedIn(Map<String, String> environment) {
    return !environment.getOrDefault("WAYLAND_DISPLAY", "").isEmpty();
  }

  /** The variable outlives its sway in a service manager's environment. */
  private Optional<Compositor> sway(Map<String, String> environment, ChangeNotifier changes) {
    try {
      String socket = environment.getOrDefault("SWAYSOCK", "");
      return socket.isEmpty()
          ? Optional.empty()
          : Optional.of(new SwayCompositor(socket, new TopLevelEnumerator(bus), changes));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
