package dev.skyrepl.runtime.repl;

import dev.skyrepl.protocol.WireName;
import dev.skyrepl.runtime.kernel.Kernel;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The dot commands. */
enum Command implements WireName {
  HELP("[METHOD]", "Shows this, or a method, a type or a topic of sky"),
  APPS("[TEXT]", "Lists the running apps, or the installed ones that match; * is all"),
  TREE("[APP]", "Shows a tree: the app's, else that of `window`, else the front one"),
  SHOT("[APP]", "Saves a screenshot of the same window in this folder"),
  INSPECT("", "Starts the inspector, and prints its address"),
  SAVE("FILE", "Saves the cells that succeeded as a script"),
  LOAD("FILE", "Runs a script, and keeps its variables"),
  RESET("", "Drops all variables"),
  EXIT("", "Leaves, as Ctrl-D does");

  /** A line that names a command, be it a real one or not. */
  static final Pattern LINE = Pattern.compile("\\s*\\.([a-zA-Z]+)(?:[ \\t]++(.*\\S)?)?\\s*+");

  final String argument;
  final String description;

  Command(String argument, String description) {
    this.argument = argument;
    this.description = description;
  }

  static Optional<Command> named(String name) {
    return Stream.of(values()).filter(command -> command.getWireName().equals(name)).findAny();
  }

  /** Whether more lines must follow before this can run. */
  static boolean isUnfinished(String input) {
    return !LINE.matcher(input).matches() && Kernel.isIncomplete(input);
  }

  static String help() {
    return Stream.of(values())
            .map(
                each ->
                    "%-16s %s\n"
                        .formatted("." + each.getWireName() + " " + each.argument, each.description))
            .collect(Collectors.joining())
        + "\nTab completes. Ctrl-C stops a cell and keeps the variables. _ is the last value.\n"
        + "`.help sky` lists the methods.";
  }
}
