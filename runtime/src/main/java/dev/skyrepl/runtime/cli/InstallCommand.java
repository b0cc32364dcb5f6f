package dev.skyrepl.runtime.cli;

import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.hooks.plugin.Plugin;
import dev.skyrepl.hooks.plugin.PluginHost;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.runtime.kernel.guide.Guide;
import dev.skyrepl.runtime.session.BuildInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl install}, which installs the plugin in a host. */
final class InstallCommand extends ArgumentGroup {
  private final ArgSpec hostParameter =
      addParameter("codex|claude", "1", PluginHost.class, "The host.");
  private final OptionSpec printOption = addFlag("--print", "Only shows the plugin's settings.");
  private final OptionSpec writeOption =
      addOption(
          "--write",
          "DIR",
          Path.class,
          "Only writes the plugin to DIR, for any machine with sky-repl on its PATH.");
  private final DesktopOptions desktopOptions = addGroup(new DesktopOptions());

  CommandSpec createSpec() {
    return createSpec(
        () -> installPlugin(hostParameter.getValue()),
        "install",
        "Installs the plugin (server, hooks, skill) in a host. Options apply to its server.");
  }

  private int installPlugin(PluginHost host) throws IOException, InterruptedException {
    String launcher = Os.isWindows() ? "sky-repl.cmd" : "sky-repl";
    String launcherPath = Path.of(System.getProperty("sky.root"), "bin", launcher).toString();
    Path outputDirectory = writeOption.getValue();
    List<String> command =
        new ArrayList<>(List.of(outputDirectory == null ? launcherPath : "sky-repl", "mcp"));
    command.addAll(desktopOptions.toArguments());
    String skill = Guide.getSkillMarkdown();
    var plugin = new Plugin(host, BuildInfo.getVersion(), Plugin.toPlatformCommand(command), skill);
    if (printOption.<Boolean>getValue()) {
      Map<String, String> files = plugin.renderSettingsFiles();
      files.forEach((path, text) -> System.out.println("# " + path + "\n" + text));
      return 0;
    }
    if (outputDirectory != null) {
      plugin.writeMarketplace(outputDirectory);
      System.out.println("Wrote a marketplace with the plugin to " + outputDirectory + ".");
      return 0;
    }
    String hostName = host.getProgramName();
    Path directory = StateDirectory.ofCurrentUser().path().resolve("marketplaces/" + hostName);
    plugin.install(directory);
    System.out.println("Installed sky-repl in " + hostName + ", from " + directory + ".");
    System.out.println(host.getPostInstallInstructions());
    return 0;
  }
}
