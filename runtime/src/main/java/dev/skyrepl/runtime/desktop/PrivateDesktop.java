package dev.skyrepl.runtime.desktop;

import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.SkyException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A lazily started virtual desktop: X server, session bus, window manager and accessibility bus. It
 * terminates when this process exits for any reason.
 */
public final class PrivateDesktop implements Display {
  private static final Duration STARTUP_TIMEOUT = Duration.ofSeconds(60);
  private static final String X_SERVER_COMMAND =
      "Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset -auth";
  private static final String SESSION_BUS_COMMAND =
      "dbus-daemon --session --nofork --print-address --address=unix:runtime=yes";

  /** Matches variables that bind an app to the user's session or override desktop detection. */
  private static final Pattern SESSION_VARIABLE_PATTERN =
      Pattern.compile(
          "WAYLAND_.*|SWAYSOCK|I3SOCK|XDG_(SESSION_.*|SEAT.*|VTNR|CURRENT_DESKTOP|ACTIVATION_TOKEN)|DESKTOP_.*"
              + "|DBUS_(SESSION|STARTER)_.*|AT_SPI_BUS_ADDRESS|NO_AT_BRIDGE|SESSION_MANAGER|KDE_.*"
              + "|GNOME_.*|GDK_(BACKEND|SCALE|DPI_SCALE)|GTK_(A11Y|IM_MODULE)|XMODIFIERS"
              + "|QT_(QPA_PLATFORM.*|IM_MODULES?|.*SCALE_FACTORS?)|ELECTRON_OZONE_PLATFORM_HINT");

  private final Map<String, String> inheritedEnvironment;
  private final List<String> windowManagerCommand;

  // Guarded by this.
  private @Nullable DesktopReaper reaper;
  private Map<String, String> environment = Map.of();
  private boolean closed;

  public PrivateDesktop(Map<String, String> inheritedEnvironment) {
    this(inheritedEnvironment, List.of("openbox"));
  }

  public PrivateDesktop(
      Map<String, String> inheritedEnvironment, List<String> windowManagerCommand) {
    this.inheritedEnvironment = inheritedEnvironment;
    this.windowManagerCommand = windowManagerCommand;
  }

  @Override
  public synchronized Map<String, String> getEnvironment() {
    if (Os.CURRENT != Os.LINUX) {
      throw new SkyException(
          ErrorCode.UNSUPPORTED, "A private desktop requires Linux. Omit --desktop private.");
    }
    if (closed) {
      throw new SkyException(ErrorCode.NO_DESKTOP, "The private desktop has been shut down.");
    }
    if (reaper == null) {
      try {
        reaper = DesktopReaper.start();
        environment = startProcesses(reaper.directory());
      } catch (IOException e) {
        stopProcesses();
        throw new SkyException(
            ErrorCode.NO_DESKTOP,
            "The private desktop did not start: %s. Run scripts/setup to install its dependencies."
                .formatted(e.getMessage()));
      }
    }
    return environment;
  }

  @Override
  public boolean isPrivate() {
    return true;
  }

  /** Blocks until all processes on the desktop have exited. */
  @Override
  public synchronized void close() {
    closed = true;
    stopProcesses();
  }

  private void stopProcesses() {
    if (reaper != null) {
      reaper.close();
      reaper = null;
    }
  }

  private Map<String, String> startProcesses(Path directory) throws IOException {
    Map<String, String> variables = buildEnvironment(directory);
    Call startupCall = Call.withTimeout(STARTUP_TIMEOUT);
    var launcher = new DesktopProcessLauncher(variables, directory.resolve("log"), startupCall);
    Path authorityFile = directory.resolve("Xauthority");
    Files.write(authorityFile, createAuthorityEntry());
    variables.put("XAUTHORITY", authorityFile.toString());
    String displayNumber = launcher.startAndReadLine(X_SERVER_COMMAND, authorityFile.toString());
    variables.put("DISPLAY", ":" + displayNumber);
    variables.put("DBUS_SESSION_BUS_ADDRESS", launcher.startAndReadLine(SESSION_BUS_COMMAND));
    Process windowManager = launcher.startProcess(windowManagerCommand);
    while (!launcher.startAndReadLine("xprop -root _NET_SUPPORTING_WM_CHECK").contains("0x")) {
      launcher.checkRunning(windowManager, windowManagerCommand.getFirst());
    }
    // GetAddress starts the accessibility bus: Qt connects only if it is running at Qt's startup.
    launcher.startAndReadLine(
        "dbus-send --session --print-reply --dest=org.a11y.Bus /org/a11y/bus org.a11y.Bus.GetAddress");
    return Map.copyOf(variables);
  }

  private Map<String, String> buildEnvironment(Path directory) throws IOException {
    Map<String, String> variables = new HashMap<>(inheritedEnvironment);
    variables.keySet().removeIf(SESSION_VARIABLE_PATTERN.asMatchPredicate());
    variables.put(DesktopReaper.MARKER_VARIABLE, directory.toString());
    variables.put("XDG_RUNTIME_DIR", directory.toString());
    variables.put("XDG_SESSION_TYPE", "x11");
    // Use new profiles: Chromium and LibreOffice delegate to an instance with the same profile.
    for (String directoryType : List.of("CONFIG", "CACHE", "STATE")) {
      Path baseDirectory =
          Files.createDirectory(directory.resolve(directoryType.toLowerCase(Locale.ROOT)));
      variables.put("XDG_" + directoryType + "_HOME", baseDirectory.toString());
    }
    variables.put("MOZ_NO_REMOTE", "1");
    variables.put("GSETTINGS_BACKEND", "memory");
    variables.put("GIO_USE_VFS", "local");
    variables.put("GTK_USE_PORTAL", "0");
    // Xvfb has no GPU, and GTK4's software OpenGL is many times slower than its Cairo renderer.
    variables.put("GSK_RENDERER", "cairo");
    return variables;
  }

  /** Returns an Xauthority entry for any host and display number, since Xvfb selects the number. */
  private static byte[] createAuthorityEntry() throws IOException {
    byte[] cookie = new byte[16];
    new SecureRandom().nextBytes(cookie);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream entry = new DataOutputStream(bytes);
    entry.writeShort(0xFFFF);
    entry.writeUTF("");
    entry.writeUTF("");
    entry.writeUTF("MIT-MAGIC-COOKIE-1");
    entry.writeShort(cookie.length);
    entry.write(cookie);
    return bytes.toByteArray();
  }
}
