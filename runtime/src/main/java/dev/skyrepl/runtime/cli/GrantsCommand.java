package dev.skyrepl.runtime.cli;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.runtime.config.Config;
import dev.skyrepl.runtime.config.ConfigFile;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl grants}, which lists or revokes persistent grants. */
final class GrantsCommand extends ArgumentGroup {
  // The arguments of `grants revoke`.
  private final ArgSpec appParameter =
      addParameter("ID", "0..1", String.class, "An app id, as printed by `grants list`.");
  private final OptionSpec foregroundOption =
      addFlag("--foreground", "Foreground input, instead of an app.");

  CommandSpec createSpec() {
    CommandSpec revokeSpec =
        createSpec(this::revokeGrant, "revoke", "Revokes a grant, including on running servers.");
    return createListSpec("grants", "Lists or revokes the grants in the config file.")
        .addSubcommand(
            "list", createListSpec("list", "Lists the persistent grants. This is the default."))
        .addSubcommand("revoke", revokeSpec);
  }

  private static CommandSpec createListSpec(String name, String description) {
    return new ArgumentGroup().createSpec(GrantsCommand::listGrants, name, description);
  }

  private static int listGrants() {
    ConfigFile configFile = ConfigFile.of(System.getenv());
    Config config = configFile.read();
    List<String> lines = new ArrayList<>();
    config.grantedApps().forEach(appName -> lines.add("granted\t" + appName));
    config.allowApps().forEach(appName -> lines.add("allowed\t" + appName));
    config.denyApps().forEach(appName -> lines.add("denied\t" + appName));
    if (config.allowForeground()) {
      lines.add("allowed\tforeground input");
    }
    lines.forEach(System.out::println);
    if (lines.isEmpty()) {
      System.out.println("There are no grants in " + configFile.getPath() + ".");
    }
    return 0;
  }

  private int revokeGrant() {
    String appName = appParameter.getValue();
    if (foregroundOption.<Boolean>getValue() == (appName != null)) {
      throw createUsageError("Specify either an app or --foreground.");
    }
    ConfigFile configFile = ConfigFile.of(System.getenv());
    if (appName == null) {
      configFile.setAllowForeground(false);
    } else if (!configFile.revokeApp(appName)) {
      System.err.println("sky-repl: " + appName + " has no grant. See `sky-repl grants`.");
      return 1;
    }
    System.out.println("Revoked " + requireNonNullElse(appName, "foreground input") + ".");
    return 0;
  }
}
