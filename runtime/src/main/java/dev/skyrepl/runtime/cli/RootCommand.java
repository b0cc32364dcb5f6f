package dev.skyrepl.runtime.cli;

import dev.skyrepl.hooks.HookCommand;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.runtime.config.ConfigException;
import dev.skyrepl.runtime.session.BuildInfo;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The top-level {@code sky-repl} command, which dispatches to the subcommands. */
public final class RootCommand {
  private RootCommand() {}

  /** Runs {@code args} and returns the exit status: 0, 1 on failure, or 2 on a usage error. */
  public static int execute(String[] args) {
    String description =
        "A persistent JavaScript REPL that lets agents read and drive desktop apps.";
    var versionOption = OptionSpec.builder("-V", "--version").versionHelp(true);
    CommandSpec rootSpec =
        new ArgumentGroup()
            .createSpec(() -> CommandLine.ExitCode.OK, "sky-repl", description)
            .version("sky-repl " + BuildInfo.getVersion())
            .addOption(versionOption.description("Shows the version.").build());
    String hookDescription = "Reads a host's hook payload on stdin, and ends that turn.";
    for (CommandSpec command :
        List.of(
            new ReplCommand().createSpec(),
            new RunCommand().createSpec(),
            new McpCommand().createSpec(),
            new InstallCommand().createSpec(),
            new InspectCommand().createSpec(),
            new ExportCommand().createSpec(),
            new DoctorCommand().createSpec(),
            new StopCommand().createSpec(),
            new ArgumentGroup().createSpec(HookCommand::run, "hook", hookDescription),
            new GrantsCommand().createSpec())) {
      rootSpec.addSubcommand(command.name(), command);
    }
    return new CommandLine(rootSpec)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(RootCommand::handleUsageError)
        .setExecutionExceptionHandler(RootCommand::handleExecutionError)
        .execute(addDefaultCommand(args, rootSpec));
  }

  /** Prepends {@code repl} to {@code args} if they contain no subcommand. */
  private static String[] addDefaultCommand(String[] args, CommandSpec rootSpec) {
    boolean hasNoSubcommand =
        args.length == 0
            || (args[0].startsWith("-") && !rootSpec.optionsMap().containsKey(args[0]));
    return hasNoSubcommand
        ? Stream.concat(Stream.of(ReplCommand.NAME), Stream.of(args)).toArray(String[]::new)
        : args;
  }

  private static int handleUsageError(ParameterException exception, String[] args) {
    CommandLine command = exception.getCommandLine();
    command.getErr().println("sky-repl: " + exception.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(exception, command.getErr());
    command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    return CommandLine.ExitCode.USAGE;
  }

  private static int handleExecutionError(
      Exception failure, CommandLine command, CommandLine.ParseResult parseResult)
      throws Exception {
    if (!(failure instanceof IOException
        || failure instanceof ConfigException
        || failure instanceof SkyException)) {
      throw failure;
    }
    // The message of a FileSystemException is only a path.
    boolean hasPathOnlyMessage = failure instanceof FileSystemException;
    command.getErr().println("sky-repl: " + (hasPathOnlyMessage ? failure : failure.getMessage()));
    return CommandLine.ExitCode.SOFTWARE;
  }
}
