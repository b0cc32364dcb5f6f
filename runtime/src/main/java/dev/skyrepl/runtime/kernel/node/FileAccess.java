package dev.skyrepl.runtime.kernel.node;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.protocol.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which files a cell may touch. Every check is made on the real path, and returns that path
 * for the caller to use.
 */
public final class FileAccess {
  private static final int MAX_LINKS = 40;

  private final Path tmpDir;
  private final List<Path> readable;
  private final List<Path> writable;
  private final List<Path> hidden;
  private @Nullable Path workspace;
  private boolean workspaceWritable;

  public FileAccess(Path tmpDir, List<Path> readable, List<Path> writable, List<Path> hidden) {
    this.tmpDir = tmpDir.toAbsolutePath();
    this.readable = readable;
    this.writable = writable;
    this.hidden = hidden;
  }

  public void setWorkspace(@Nullable Path folder, boolean isWritable) {
    workspace = folder == null ? null : folder.toAbsolutePath().normalize();
    workspaceWritable = isWritable;
  }

  public Path workingFolder() {
    return requireNonNullElse(workspace, tmpDir);
  }

  /** The same path, once it is known that looking at it does no harm. Throws {@code EACCES}. */
  public Path screened(Path path) {
    if (Os.isWindows()) {
      WindowsPaths.check(path.toAbsolutePath(), readRoots());
    }
    return path;
  }

  /** The path with every link followed, whether or not its last parts exist. */
  public static Path real(Path path) {
    return real(path.toAbsolutePath(), MAX_LINKS);
  }

  private static Path real(Path path, int linksLeft) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      if (parent == null) {
        return path;
      }
      Path child = real(parent, linksLeft).resolve(path.getFileName()).normalize();
      if (!Files.isSymbolicLink(child)) {
        return child;
      }
      try {
        if (linksLeft > 0) {
          return real(child.resolveSibling(Files.readSymbolicLink(child)), linksLeft - 1);
        }
      } catch (IOException e) {
        throw new NodeException("EACCES", "");
      }
      throw new NodeException("ELOOP", "");
    }
  }

  /** Whether a real path may be read, by {@code fs} or from one of the module folders. */
  public boolean mayRead(Path real, List<Path> moduleFolders) {
    return !isUnder(real, hidden) && (isUnder(real, readRoots()) || isUnder(real, moduleFolders));
  }

  /** With {@link LinkOption#NOFOLLOW_LINKS}, a link at the end stands for itself. */
  Path forReading(String path, LinkOption... options) {
    Path real = locate(path, options);
    if (!mayRead(real, List.of())) {
      throw refusal(real, "read", readRoots());
    }
    return real;
  }

  Path forWriting(String path, LinkOption... options) {
    Path real = locate(path, options);
    if (isUnder(real, hidden) || !isUnder(real, writeRoots())) {
      throw refusal(real, "write", writeRoots());
    }
    return real;
  }

  /** For either end of a rename, and for removal: these affect all that lies below. */
  Path forMoving(String path) {
    Path real = forWriting(path, LinkOption.NOFOLLOW_LINKS);
    for (Path secret : hidden) {
      if (real(secret).startsWith(real) || secret.toAbsolutePath().startsWith(real)) {
        throw refusal(real(secret), "write", writeRoots());
      }
    }
    if (readRoots().stream()
        .anyMatch(root -> real(root).startsWith(real) || root.startsWith(real))) {
      throw new NodeException("EACCES", "An allowed folder itself has to stay where it is.");
    }
    return real;
  }

  /** Says why a real path cannot be read. */
  public String explainUnreadable(Path real) {
    return String.valueOf(refusal(real, "read", readRoots()).getMessage());
  }

  private Path locate(String path, LinkOption... options) {
    if (path.isEmpty()) {
      throw new NodeException("ENOENT", "");
    }
    Path absolute = screened(workingFolder().resolve(path).toAbsolutePath());
    Path parent = absolute.getParent();
    return options.length == 0 || parent == null
        ? real(absolute)
        : real(parent).resolve(absolute.getFileName()).normalize();
  }

  private NodeException refusal(Path real, String verb, List<Path> roots) {
    if (isUnder(real, hidden)) {
      return new NodeException("EACCES", "The settings of sky-repl are out of a cell's reach.");
    }
    String folders =
        roots.stream().map(Path::toString).distinct().collect(Collectors.joining(", "));
    return new NodeException(
        "EACCES",
        "Cells %s only under %s. Starting sky-repl with --allow-%s DIR adds a folder."
            .formatted(verb, folders, verb));
  }

  private List<Path> readRoots() {
    return Stream.of(Stream.ofNullable(workspace), writeRoots().stream(), readable.stream())
        .flatMap(roots -> roots)
        .toList();
  }

  private List<Path> writeRoots() {
    return Stream.of(
            Stream.of(tmpDir),
            Stream.ofNullable(workspaceWritable ? workspace : null),
            writable.stream())
        .flatMap(roots -> roots)
        .toList();
  }

  private boolean isUnder(Path real, List<Path> roots) {
    return roots.stream().anyMatch(root -> real.startsWith(real(root)));
  }
}
