package dev.skyrepl.runtime.config;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.Utf8Reader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The config file, which multiple servers may read and write concurrently. Thread-safe. Every
 * method throws {@link ConfigException} if the file is invalid or inaccessible.
 */
public final class ConfigFile {
  private final Path file;
  private final Path homeDirectory;

  // Guarded by this.
  private String cachedText = ConfigDocument.DEFAULT_TEXT;
  private Config cachedConfig = Config.DEFAULT;

  private ConfigFile(Path file, Path homeDirectory) {
    this.file = file;
    this.homeDirectory = homeDirectory;
  }

  /** Locates {@code sky-repl/config.toml} in the platform's config directory, without I/O. */
  public static ConfigFile of(Map<String, String> environment) {
    String userHome = System.getProperty("user.home");
    // Ignore HOME on Windows: only some shells set it, so a host would resolve a different file.
    Path homeDirectory =
        Path.of(Os.isWindows() ? userHome : environment.getOrDefault("HOME", userHome));
    Path configDirectory =
        Stream.of("XDG_CONFIG_HOME", "APPDATA")
            .filter(name -> !Os.isWindows() || name.equals("APPDATA"))
            .map(name -> Path.of(environment.getOrDefault(name, "")))
            .filter(Path::isAbsolute)
            .findFirst()
            .orElse(homeDirectory.resolve(Os.isWindows() ? "AppData/Roaming" : ".config"));
    return new ConfigFile(configDirectory.resolve("sky-repl/config.toml"), homeDirectory);
  }

  public Path getPath() {
    return file;
  }

  /**
   * Returns the paths that cells must not access: the config directory, and the file's real path in
   * case it is a symlink.
   */
  public List<Path> getProtectedPaths() {
    return List.of(requireNonNull(file.getParent()), resolveRealPath());
  }

  /** Returns the current settings. Parsing is cached, so every call can check for revocations. */
  public synchronized Config read() {
    ConfigDocument document = loadDocument();
    if (!document.text().equals(cachedText)) {
      cachedConfig = document.parse(homeDirectory);
      cachedText = document.text();
    }
    return cachedConfig;
  }

  /** Persists an "always" grant for {@code appId}. */
  public void grantApp(String appId) {
    updateFile(
        (document, config) ->
            document.withSetting(
                ConfigDocument.GRANTED_APPS,
                Stream.concat(excludeName(appId, config.grantedApps()).stream(), Stream.of(appId))
                    .toList()));
  }

  /** Persists or revokes the "always" grant for foreground input. */
  public void setAllowForeground(boolean allowed) {
    updateFile(
        (document, config) -> document.withSetting(ConfigDocument.ALLOW_FOREGROUND, allowed));
  }

  /** Removes {@code name} from the granted and allowed apps. Returns false if it is in neither. */
  public boolean revokeApp(String name) {
    Config currentConfig = read();
    if (Stream.concat(currentConfig.grantedApps().stream(), currentConfig.allowApps().stream())
        .noneMatch(name::equalsIgnoreCase)) {
      return false;
    }
    updateFile(
        (document, config) -> {
          ConfigDocument updatedDocument =
              removeFromSetting(document, ConfigDocument.GRANTED_APPS, name, config.grantedApps());
          return removeFromSetting(
              updatedDocument, ConfigDocument.ALLOW_APPS, name, config.allowApps());
        });
    return true;
  }

  private static ConfigDocument removeFromSetting(
      ConfigDocument document, String key, String name, List<String> names) {
    List<String> remainingNames = excludeName(name, names);
    return remainingNames.equals(names) ? document : document.withSetting(key, remainingNames);
  }

  private static List<String> excludeName(String name, List<String> names) {
    return names.stream().filter(candidate -> !candidate.equalsIgnoreCase(name)).toList();
  }

  private ConfigDocument loadDocument() {
    try {
      boolean isAbsent = Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
      return new ConfigDocument(
          file, isAbsent ? ConfigDocument.DEFAULT_TEXT : Utf8Reader.readFile(file));
    } catch (Utf8Reader.EncodingException e) {
      throw new ConfigException(e.getMessage());
    } catch (IOException e) {
      throw new ConfigException(file + " cannot be read: " + e);
    }
  }

  /** Applies {@code transform} atomically, under a file lock that prevents lost updates. */
  private synchronized void updateFile(
      BiFunction<ConfigDocument, Config, ConfigDocument> transform) {
    try {
      Files.createDirectories(file.getParent());
      Path lockPath = file.resolveSibling("config.lock");
      try (FileChannel lockFile =
              FileChannel.open(lockPath, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          FileLock unused = lockFile.lock()) {
        ConfigDocument document = loadDocument();
        String text = transform.apply(document, document.parse(homeDirectory)).text();
        writeAtomically(resolveRealPath(), text);
      }
    } catch (IOException e) {
      throw new ConfigException(file + " cannot be written: " + e);
    }
  }

  private static void writeAtomically(Path target, String text) throws IOException {
    Path tempFile = Files.createTempFile(target.getParent(), "config", ".tmp");
    try {
      Files.writeString(tempFile, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(tempFile, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(tempFile);
    }
  }

  /** Resolves symlinks, since users often link config files into a dotfiles repository. */
  private Path resolveRealPath() {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file;
    }
  }
}
