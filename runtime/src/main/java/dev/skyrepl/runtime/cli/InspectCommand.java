package dev.skyrepl.runtime.cli;

import dev.skyrepl.runtime.inspector.InspectorServer;
import dev.skyrepl.runtime.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl inspect}, which serves the inspector page. */
final class InspectCommand extends ArgumentGroup {
  private final ArgSpec traceParameter =
      addParameter(
          "DIR", "0..1", Path.class, "A trace directory to display, instead of the desktop.");
  private final OptionSpec runningOption =
      addFlag("--running", "Only lists the URLs of the running inspectors.");
  private final DesktopOptions desktopOptions = addGroup(DesktopOptions.createAccessOptions());

  CommandSpec createSpec() {
    return createSpec(
        this::serveInspector, "inspect", "Serves the inspector page, and prints its URL.");
  }

  private int serveInspector() throws IOException, InterruptedException {
    if (runningOption.<Boolean>getValue()) {
      return listInspectors();
    }
    Path traceDirectory = traceParameter.getValue();
    InspectorServer inspector =
        traceDirectory == null
            ? InspectorServer.startLive(desktopOptions.openUserContext(), true)
            : InspectorServer.startForTrace(Trace.read(traceDirectory));
    System.out.println(inspector.getUrl());
    System.err.println("Open that URL in a browser. Ctrl-C stops the inspector.");
    Thread.currentThread().join();
    return 0;
  }

  private static int listInspectors() throws IOException {
    Map<Long, String> urlsByPid = InspectorServer.listRunningUrls();
    urlsByPid.forEach((pid, url) -> System.out.println(url + "\tprocess " + pid));
    if (urlsByPid.isEmpty()) {
      System.err.println("sky-repl: no inspector is running. Start a server with --inspect.");
    }
    return urlsByPid.isEmpty() ? 1 : 0;
  }
}
