package dev.skyrepl.helper.linux;

import dev.skyrepl.helper.backend.Programs.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A command line and environment under which a toolkit exposes its tree. Only the new process is
 * affected: the switches of {@code org.a11y.Status} are the person's, and outlast us.
 */
record AccessibleLaunch(List<String> line, Map<String, String> environment) {
  private static final String CHROMIUM_FLAG = "--force-renderer-accessibility";
  private static final List<String> PACKAGE_ROOTS = List.of("/usr/lib", "/usr/share", "/opt");

  static AccessibleLaunch of(Command command, Map<String, String> inherited) {
    Map<String, String> environment = new HashMap<>(inherited);
    environment.remove("NO_AT_BRIDGE"); // GTK3
    environment.remove("GTK_A11Y", "none"); // GTK4
    environment.put("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1");
    environment.put("ACCESSIBILITY_ENABLED", "1"); // Chromium and Electron
    environment.put("GNOME_ACCESSIBILITY", "1"); // Firefox

    List<String> line = new ArrayList<>(command.line());
    if (command.app().programs().stream().anyMatch(AccessibleLaunch::isChromium)) {
      line.add(line.contains("--") ? line.indexOf("--") : line.size(), CHROMIUM_FLAG);
    }
    return new AccessibleLaunch(line, environment);
  }

  /** Browsers and Electron apps ship this file beside their binary, which a script often starts. */
  private static boolean isChromium(Path program) {
    return Stream.concat(
            Stream.of(program.resolveSibling("."), program.resolveSibling("..")),
            PACKAGE_ROOTS.stream().map(root -> Path.of(root, Executables.nameOf(program))))
        .anyMatch(folder -> Files.exists(folder.resolve("chrome_100_percent.pak")));
  }
}
