package dev.skyrepl.hooks.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An agent that takes plugins, and where it looks for a plugin's parts. */
public enum Host {
  CODEX(
      ".agents/plugins/marketplace.json",
      ".codex-plugin/plugin.json",
      "Codex skips a plugin's hooks until you trust them. Start codex, type /hooks, and trust the three of sky-repl."),
  CLAUDE(
      ".claude-plugin/marketplace.json",
      ".claude-plugin/plugin.json",
      "Restart Claude Code to load it.");

  final String marketplaceFile;
  final String manifestFile;
  private final String nextStep;

  Host(String marketplaceFile, String manifestFile, String nextStep) {
    this.marketplaceFile = marketplaceFile;
    this.manifestFile = manifestFile;
    this.nextStep = nextStep;
  }

  /** The host's command, and the name of its folder of templates. */
  public String program() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What is left for the person to do after installing. */
  public String nextStep() {
    return nextStep;
  }

  /** The host's own commands edit its settings, so that the rest of them stay as they are. */
  List<List<String>> installCommands(Path marketplace) {
    List<List<String>> commands = new ArrayList<>();
    commands.add(List.of(program(), "plugin", "marketplace", "add", marketplace.toString()));
    // In Claude Code, installing leaves an older copy in place, and updating needs one.
    List<String> verbs = this == CODEX ? List.of("add") : List.of("install", "update");
    verbs.forEach(verb -> commands.add(List.of(program(), "plugin", verb, "sky-repl@sky-repl")));
    return commands;
  }
}
