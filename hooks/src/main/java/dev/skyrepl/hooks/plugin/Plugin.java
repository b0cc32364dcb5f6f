package dev.skyrepl.hooks.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.Utf8Reader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The plugin for one host, packaged in a single-plugin marketplace.
 *
 * @param serverCommand the command line that starts the MCP server
 * @param skillText the content of SKILL.md
 */
public record Plugin(
    PluginHost host, String version, List<String> serverCommand, String skillText) {
  private static final String PLUGIN_DIRECTORY = "plugins/sky-repl/";

  /**
   * Wraps {@code command} in {@code cmd.exe} on Windows, where the launcher and npm executables are
   * batch files. Without {@code call}, cmd strips the quotes from a path that contains spaces.
   */
  public static List<String> toPlatformCommand(List<String> command) {
    return Os.isWindows()
        ? Stream.concat(Stream.of("cmd.exe", "/d", "/c", "call"), command.stream()).toList()
        : command;
  }

  /** Returns the content of each JSON file, keyed by its path in the marketplace directory. */
  public Map<String, String> renderSettingsFiles() throws IOException {
    ObjectNode mcpConfig = loadTemplate("mcp.json");
    mcpConfig
        .withObject("/mcpServers/sky_repl")
        .put("command", serverCommand.getFirst())
        .set("args", Json.toTree(serverCommand.subList(1, serverCommand.size())));
    Map<String, String> files = new LinkedHashMap<>();
    files.put(host.marketplaceFile, formatJson(loadTemplate("marketplace.json")));
    files.put(PLUGIN_DIRECTORY + ".mcp.json", formatJson(mcpConfig));
    files.put(PLUGIN_DIRECTORY + "hooks/hooks.json", formatJson(loadTemplate("hooks.json")));
    // Hosts cache a plugin until its version changes, so the version includes a content hash.
    String hashedVersion =
        "%s-r%08x".formatted(version, List.of(files.toString(), skillText).hashCode());
    files.put(
        PLUGIN_DIRECTORY + host.manifestFile,
        formatJson(loadTemplate("plugin.json").put("version", hashedVersion)));
    return files;
  }

  /** Writes {@code marketplaceDirectory} and runs the host's install commands. Idempotent. */
  public void install(Path marketplaceDirectory) throws IOException, InterruptedException {
    writeMarketplace(marketplaceDirectory);
    for (List<String> command : host.buildInstallCommands(marketplaceDirectory)) {
      runCommand(command);
    }
  }

  public void writeMarketplace(Path marketplaceDirectory) throws IOException {
    Map<String, String> files = renderSettingsFiles();
    files.put(PLUGIN_DIRECTORY + "skills/sky-repl/SKILL.md", skillText);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = marketplaceDirectory.resolve(file.getKey());
      Files.createDirectories(requireNonNull(path.getParent()));
      Files.writeString(path, file.getValue());
    }
  }

  private void runCommand(List<String> command) throws IOException, InterruptedException {
    Process process;
    try {
      process = new ProcessBuilder(toPlatformCommand(command)).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new IOException(
          host.getProgramName()
              + " is not on the PATH. Install it first, or use --print to see the settings.",
          e);
    }
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException("`" + String.join(" ", command) + "` failed: " + output);
    }
  }

  private ObjectNode loadTemplate(String name) throws IOException {
    String resourceName = host.getProgramName() + "/" + name;
    return (ObjectNode)
        Json.MAPPER.readTree(Utf8Reader.readResource(Plugin.class, resourceName).orElseThrow());
  }

  private static String formatJson(JsonNode json) {
    return json.toPrettyString() + "\n";
  }
}
