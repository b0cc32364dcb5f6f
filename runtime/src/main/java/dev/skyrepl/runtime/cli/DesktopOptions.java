package dev.skyrepl.runtime.cli;

import dev.skyrepl.runtime.consent.Permissions;
import dev.skyrepl.runtime.desktop.CurrentDesktop;
import dev.skyrepl.runtime.desktop.Display;
import dev.skyrepl.runtime.desktop.PrivateDesktop;
import dev.skyrepl.runtime.inspector.InspectorServer;
import dev.skyrepl.runtime.session.ServerContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** The command-line options that select the desktop and set its permissions. */
final class DesktopOptions extends ArgumentGroup {
  enum DesktopType {
    CURRENT,
    PRIVATE
  }

  private final OptionSpec desktopTypeOption =
      addOption(
          "--desktop",
          "current|private",
          DesktopType.class,
          "The current desktop (the default), or a virtual one that terminates with this process.");
  private final OptionSpec allowAppOption =
      addListOption(
          "--allow-app",
          "ID",
          String.class,
          "Allows an app, by id, name, executable or path. * is every app that is not protected.");
  private final OptionSpec denyAppOption =
      addListOption(
          "--deny-app",
          "ID",
          String.class,
          "Denies an app, overriding every allow rule and grant.");
  private final OptionSpec allowForegroundOption =
      addFlag("--allow-foreground", "Allows input that uses your keyboard focus and pointer.");
  private final OptionSpec allowReadOption =
      addListOption("--allow-read", "DIR", Path.class, "Allows cells to read a directory.");
  private final OptionSpec allowWriteOption =
      addListOption(
          "--allow-write", "DIR", Path.class, "Allows cells to read and write a directory.");
  private final OptionSpec traceOption =
      addOption("--trace", "DIR", Path.class, "Records cells, actions and screenshots in DIR.");
  private final OptionSpec inspectOption =
      addFlag("--inspect", "Serves the inspector page, and prints its URL on stderr.");

  private @Nullable InspectorServer inspector;

  /** Returns only the desktop and permission options, for a command that runs no code. */
  static DesktopOptions createAccessOptions() {
    DesktopOptions options = new DesktopOptions();
    options.removeOption(options.traceOption);
    options.removeOption(options.inspectOption);
    return options;
  }

  /** Opens a context for agent code. Never falls back to a private desktop, which is invisible. */
  ServerContext openAgentContext(@Nullable String hostSessionId) throws IOException {
    return openContext(buildPermissions(false), isPrivateRequested(), hostSessionId);
  }

  /** Opens a context for the user's trusted code, which belongs to no host session. */
  ServerContext openUserContext() throws IOException {
    Permissions permissions = buildPermissions(true);
    boolean usePrivateFallback =
        desktopTypeOption.getValue() == null && !new CurrentDesktop(System.getenv()).isAvailable();
    if (usePrivateFallback) {
      System.err.println("sky-repl: DISPLAY is not set, so sky uses a private desktop.");
    }
    return openContext(permissions, usePrivateFallback || isPrivateRequested(), "user code");
  }

  /** Returns these options as command-line arguments, with absolute paths. */
  List<String> toArguments() {
    Permissions permissions = buildPermissions(false);
    List<String> arguments = new ArrayList<>();
    if (isPrivateRequested()) {
      arguments.add("--desktop=private");
    }
    if (permissions.allowForeground()) {
      arguments.add("--allow-foreground");
    }
    permissions.allowApps().forEach(app -> arguments.add("--allow-app=" + app));
    permissions.denyApps().forEach(app -> arguments.add("--deny-app=" + app));
    permissions.readablePaths().forEach(directory -> arguments.add("--allow-read=" + directory));
    permissions.writablePaths().forEach(directory -> arguments.add("--allow-write=" + directory));
    Path traceDirectory = traceOption.getValue();
    if (traceDirectory != null) {
      arguments.add("--trace=" + traceDirectory.toAbsolutePath());
    }
    if (inspectOption.<Boolean>getValue()) {
      arguments.add("--inspect");
    }
    return arguments;
  }

  /** Returns the URL of the inspector for {@code serverContext}, starting it on the first call. */
  String ensureInspector(ServerContext serverContext) throws IOException {
    if (inspector == null) {
      inspector = InspectorServer.startLive(serverContext, false);
    }
    return inspector.getUrl();
  }

  private boolean isPrivateRequested() {
    return desktopTypeOption.<DesktopType>getValue() == DesktopType.PRIVATE;
  }

  private Permissions buildPermissions(boolean trustedCode) {
    return new Permissions(
        trustedCode,
        allowAppOption.getValue(),
        denyAppOption.getValue(),
        allowForegroundOption.getValue(),
        getDirectories(allowReadOption),
        getDirectories(allowWriteOption));
  }

  private List<Path> getDirectories(OptionSpec option) {
    List<Path> directories = option.getValue();
    for (Path directory : directories) {
      if (!Files.isDirectory(directory)) {
        throw createUsageError(directory + " is not a directory.");
      }
    }
    return directories.stream().map(Path::toAbsolutePath).toList();
  }

  /** Creates the server context and registers a shutdown hook that closes it. */
  private ServerContext openContext(
      Permissions permissions, boolean isPrivate, @Nullable String hostSessionId)
      throws IOException {
    Display display =
        isPrivate ? new PrivateDesktop(System.getenv()) : new CurrentDesktop(System.getenv());
    ServerContext serverContext = new ServerContext(permissions, display, hostSessionId);
    Runtime.getRuntime().addShutdownHook(new Thread(serverContext::close, "shutdown"));
    Path traceDirectory = traceOption.getValue();
    if (traceDirectory != null) {
      serverContext.startTrace(traceDirectory);
    }
    if (Boolean.TRUE.equals(inspectOption.getValue())) {
      System.err.println("sky-repl: the inspector is at " + ensureInspector(serverContext));
    }
    return serverContext;
  }
}
