package dev.skyrepl.acceptance.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A headless compositor and its D-Bus daemons, owned by a {@link TestDesktop}. */
public abstract class WaylandSession implements AutoCloseable {
  final TestHome home;
  final Path runtimeDirectory;

  private final List<Process> services = new ArrayList<>();

  WaylandSession(TestHome home) {
    this.home = home;
    runtimeDirectory = home.getPath().resolve("run");
    ProcessResult.of(home.buildCommand("mkdir", "-m", "700", runtimeDirectory.toString()), "")
        .requireSuccess();
    home.getEnvironment()
        .putAll(
            Map.of(
                "XDG_RUNTIME_DIR", runtimeDirectory.toString(),
                "XDG_SESSION_TYPE", "wayland",
                "QT_QPA_PLATFORM", "wayland",
                "GSETTINGS_BACKEND", "memory",
                "GIO_USE_VFS", "local",
                "GTK_USE_PORTAL", "0",
                "GSK_RENDERER", "cairo"));
  }

  /** Returns window titles by window id. */
  public abstract Map<Long, String> getWindowTitles();

  /** Stops the services in reverse start order with SIGTERM, so that they remove their sockets. */
  @Override
  public void close() {
    for (Process service : services.reversed()) {
      service.destroy();
      ProcessControl.awaitExit(() -> List.of(service.toHandle()));
    }
  }

  Process startService(ProcessBuilder builder) {
    Process service = ProcessControl.start(builder);
    services.add(service);
    return service;
  }

  /** Starts a D-Bus daemon and returns its address. */
  String startBus(String name) {
    Path socket = runtimeDirectory.resolve(name);
    startService(
        home.buildCommand("dbus-daemon", "--session", "--nofork", "--address=unix:path=" + socket));
    String address = "unix:path=" + socket;
    waitUntil(
        () ->
            ProcessResult.of(
                        home.buildCommand(
                            "dbus-send",
                            "--bus=" + address,
                            "--print-reply",
                            "--dest=org.freedesktop.DBus",
                            "/",
                            "org.freedesktop.DBus.GetId"),
                        "")
                    .exitCode()
                == 0);
    return address;
  }

  /**
   * Starts the session bus and activates the accessibility bus with {@code GetAddress}. Qt connects
   * only to an accessibility bus that exists when the app starts.
   */
  void startBuses() {
    home.getEnvironment().put("DBUS_SESSION_BUS_ADDRESS", startBus("bus"));
    runCommand(
        "dbus-send",
        "--session",
        "--print-reply",
        "--dest=org.a11y.Bus",
        "/org/a11y/bus",
        "org.a11y.Bus.GetAddress");
  }

  String runCommand(String... command) {
    return ProcessResult.of(home.buildCommand(command), "").requireSuccess();
  }

  static void waitUntil(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Checkout.WAIT_TIMEOUT)
        .until(condition);
  }
}
