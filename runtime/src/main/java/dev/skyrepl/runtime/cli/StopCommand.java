package dev.skyrepl.runtime.cli;

import dev.skyrepl.hooks.ControlClient;
import dev.skyrepl.hooks.StateDirectory;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl stop}, which cancels all tasks and blocks input on all servers. */
final class StopCommand extends ArgumentGroup {
  private final OptionSpec resumeOption = addFlag("--resume", "Allows input again.");

  CommandSpec createSpec() {
    return createSpec(
        () -> broadcastCommand(resumeOption.getValue()),
        "stop",
        "Cancels all tasks on your servers, and blocks their input until a new turn.");
  }

  private static int broadcastCommand(boolean resume) throws IOException {
    ControlClient controlClient = new ControlClient(StateDirectory.ofCurrentUser());
    ControlClient.BroadcastResult result =
        resume ? controlClient.resumeAll() : controlClient.stopAll();
    int serverCount = result.successCount();
    if (serverCount > 0) {
      String format =
          resume
              ? "Resumed %s.%n"
              : "Stopped %s. Input is blocked until a new turn, or `sky-repl stop --resume`.%n";
      System.out.printf(format, serverCount + (serverCount == 1 ? " server" : " servers"));
    } else if (result.failures().isEmpty()) {
      System.out.println("No server is running.");
    }
    result.failures().forEach(failure -> System.err.println("sky-repl: " + failure));
    return result.failures().isEmpty() ? 0 : 1;
  }
}
