package dev.skyrepl.runtime.kernel.module;

import dev.skyrepl.protocol.Os;
import dev.skyrepl.runtime.kernel.node.FileAccess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The node_modules folders that were added for imports. Safe for use from any thread. */
public final class ModuleFolders {
  private final CopyOnWriteArrayList<Path> folders = new CopyOnWriteArrayList<>();

  /** Returns whether the folder is new, or throws {@link IllegalArgumentException}. */
  public boolean add(Path folder) {
    if (!folder.isAbsolute() || !folder.normalize().endsWith("node_modules")) {
      throw new IllegalArgumentException(
          "The path must be absolute and end in node_modules, but is \"" + folder + "\".");
    }
    if (Os.isWindows() && folder.toString().startsWith("\\\\")) {
      throw new IllegalArgumentException("The folder must be on this machine, or a mapped drive.");
    }
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException("There is no folder at " + folder + ".");
    }
    return folders.addIfAbsent(FileAccess.real(folder));
  }

  List<Path> list() {
    return List.copyOf(folders);
  }
}
