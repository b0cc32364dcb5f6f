package dev.skyrepl.runtime.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * Declares commands and options through picocli's model. Its annotations would double the time that
 * a host waits for the server's first answer.
 */
final class Syntax {
  private Syntax() {}

  /** The action gives the exit status. */
  static CommandSpec command(Callable<Integer> action, String name, String description) {
    CommandSpec command = CommandSpec.wrapWithoutInspection(action).name(name);
    command.usageMessage().description(description).sortOptions(false).abbreviateSynopsis(true);
    return command.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Shows this help.").build());
  }

  static OptionSpec flag(String name, String description) {
    return OptionSpec.builder(name)
        .type(boolean.class)
        .initialValue(false)
        .description(description)
        .build();
  }

  /** Its value is null unless it is given. */
  static OptionSpec option(String name, String label, Class<?> type, String description) {
    return OptionSpec.builder(name).paramLabel(label).type(type).description(description).build();
  }

  static OptionSpec repeatable(String name, String label, Class<?> type, String description) {
    return OptionSpec.builder(name)
        .paramLabel(label)
        .type(List.class)
        .auxiliaryTypes(type)
        .initialValue(new ArrayList<>())
        .description(description + " Repeatable.")
        .build();
  }

  /** The one argument of a command that is no option. */
  static PositionalParamSpec.Builder argument(String label, Class<?> type, String description) {
    return PositionalParamSpec.builder()
        .index("0")
        .arity("0..1")
        .paramLabel(label)
        .type(type)
        .description(description);
  }

  static ParameterException badUsage(CommandSpec command, String problem) {
    return new ParameterException(command.commandLine(), problem);
  }
}
