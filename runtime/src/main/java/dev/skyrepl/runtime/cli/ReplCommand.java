package dev.skyrepl.runtime.cli;

import dev.skyrepl.runtime.repl.Repl;
import dev.skyrepl.runtime.session.ServerContext;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** Implements {@code sky-repl repl}, the default subcommand. */
final class ReplCommand extends ArgumentGroup {
  static final String NAME = "repl";

  private final DesktopOptions desktopOptions = addGroup(new DesktopOptions());

  CommandSpec createSpec() {
    return createSpec(this::runRepl, NAME, "Starts the interactive REPL. This is the default.");
  }

  private int runRepl() throws IOException {
    ServerContext serverContext = desktopOptions.openUserContext();
    return Repl.run(serverContext, () -> desktopOptions.ensureInspector(serverContext));
  }
}
