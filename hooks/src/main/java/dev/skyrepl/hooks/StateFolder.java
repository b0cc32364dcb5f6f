package dev.skyrepl.hooks;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.protocol.Os;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where this user's servers say that they run, and where their token is kept. */
public record StateFolder(Path path) {
  /**
   * A running server.
   *
   * @param hostPid the process that started it
   */
  public record Entry(long pid, long hostPid, int port) {}

  private static final Pattern ENTRY = Pattern.compile("(\\d{1,18})-(\\d{1,18})-(\\d{1,5})");

  /**
   * Follows HOME alone, and on Windows the profile: hosts drop other variables, and {@code stop}
   * must find their servers.
   */
  public static StateFolder ofUser() {
    if (Os.isWindows()) {
      return new StateFolder(
          Path.of(System.getProperty("user.home"), "AppData", "Local", "sky-repl"));
    }
    String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return new StateFolder(Path.of(home, ".local", "state", "sky-repl"));
  }

  public Path tokenFile() {
    return path.resolve("token");
  }

  /** The user's token, made on first use. */
  public String token() throws IOException {
    Path file = tokenFile();
    if (!Files.exists(file)) {
      byte[] random = new byte[32];
      new SecureRandom().nextBytes(random);
      Path draft = Files.createTempFile(create(path), "token", ".new");
      try {
        OwnerOnly.restrict(draft);
        Files.createLink(file, Files.writeString(draft, HexFormat.of().formatHex(random) + "\n"));
      } catch (FileAlreadyExistsException e) {
        // Another server was first, and its token holds.
      } finally {
        Files.delete(draft);
      }
    }
    if (!OwnerOnly.holds(file)) {
      throw new IOException(file + " is open to other users. Remove it to get a new token.");
    }
    String token = Files.readString(file).replace("\uFEFF", "").strip();
    if (!token.matches("[!-~]{32,512}")) {
      throw new IOException(file + " holds no usable token. Remove it to get a new one.");
    }
    return token;
  }

  /** Announces this process as a server. The caller removes the file. */
  Path announce(int port) throws IOException {
    ProcessHandle self = ProcessHandle.current();
    long host = hostOf(self).map(ProcessHandle::pid).orElse(0L);
    running();
    // The name says it all, so that no reader meets half a file.
    Path entry =
        create(create(path).resolve("servers")).resolve(self.pid() + "-" + host + "-" + port);
    return Files.write(entry, new byte[0]);
  }

  /** On Windows the launcher stays between a host and its server. */
  private static Optional<ProcessHandle> hostOf(ProcessHandle process) {
    return process
        .parent()
        .flatMap(
            parent ->
                parent.info().command().orElse("").matches("(?i).*\\\\cmd\\.exe")
                    ? hostOf(parent).or(() -> Optional.of(parent))
                    : Optional.of(parent));
  }

  /** The servers that run now. Entries of those that were killed are removed. */
  public List<Entry> running() throws IOException {
    List<Entry> running = new ArrayList<>();
    for (File file :
        requireNonNullElse(path.resolve("servers").toFile().listFiles(), new File[0])) {
      Matcher name = ENTRY.matcher(file.getName());
      if (!name.matches()) {
        continue;
      }
      long pid = Long.parseLong(name.group(1));
      if (isServer(pid)) {
        running.add(new Entry(pid, Long.parseLong(name.group(2)), Integer.parseInt(name.group(3))));
      } else {
        Files.deleteIfExists(file.toPath());
      }
    }
    return running;
  }

  /** A process id may have passed to another program since. */
  private static boolean isServer(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().command())
        .filter(command -> command.contains("java"))
        .isPresent();
  }

  private static Path create(Path folder) throws IOException {
    Files.createDirectories(folder);
    OwnerOnly.restrict(folder);
    return folder;
  }
}
