package dev.skyrepl.acceptance.harness;

import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * A user of the product with no desktop: an empty home folder, a workspace, and an environment that
 * holds nothing of the machine's own user. Closing it ends its servers and fails on leftovers.
 */
public final class Home implements AutoCloseable {
  private final Path root;
  private final Map<String, String> environment = new HashMap<>();
  private final List<Server> servers = new CopyOnWriteArrayList<>();
  private final List<Process> spawned = new CopyOnWriteArrayList<>();

  private Home(Path root) {
    this.root = root;
    environment.put("HOME", path().toString());
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LANG", "C.UTF-8");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    // Maven has just built the jars, and a test is no time to train a cache.
    environment.put("SKY_REPL_BUILD", "off");
    environment.put("SKY_REPL_AOT", "off");
  }

  public static Home create() {
    try {
      Home home = new Home(Files.createTempDirectory("sky-test-").toRealPath());
      Files.createDirectories(home.workspace());
      return home;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path path() {
    return root.resolve("home");
  }

  /** The working folder of every program. */
  public Path workspace() {
    return path().resolve("work");
  }

  /** The whole environment of programs started from now on. A test may change it. */
  public Map<String, String> environment() {
    return environment;
  }

  /** A program as this user would start it. What it prints is appended to {@link #log}. */
  public ProcessBuilder command(String... command) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workspace().toFile())
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
            .redirectError(ProcessBuilder.Redirect.appendTo(log().toFile()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  public Path log() {
    return root.resolve("log");
  }

  /** {@code bin/sky-repl} with these arguments, and pipes for its streams. */
  public ProcessBuilder launcher(String... arguments) {
    ProcessBuilder builder = command(Checkout.LAUNCHER.toString());
    builder.command().addAll(List.of(arguments));
    return builder
        .redirectOutput(ProcessBuilder.Redirect.PIPE)
        .redirectError(ProcessBuilder.Redirect.PIPE);
  }

  /** Runs {@code bin/sky-repl} to its end. */
  public Outcome run(String... arguments) {
    return Outcome.of(launcher(arguments), "");
  }

  /** Starts a program that is ended when this home is closed. */
  public Process spawn(ProcessBuilder program) {
    Process process = Processes.start(program);
    spawned.add(process);
    return process;
  }

  /** Starts {@code bin/sky-repl mcp}, as a client that cannot be asked for consent. */
  public Server mcp(String... options) {
    return connect(options).initialize(Json.createObject());
  }

  /** Starts {@code bin/sky-repl mcp}, and leaves the handshake to the caller. */
  public Server connect(String... options) {
    ProcessBuilder builder = launcher("mcp");
    builder.command().addAll(List.of(options));
    Server server = new Server(builder);
    servers.add(server);
    return server;
  }

  @Override
  public void close() {
    endPrograms();
    Supplier<List<ProcessHandle>> ours = () -> Processes.withVariable("HOME", path().toString());
    try {
      Processes.awaitGone(ours);
    } finally {
      ours.get().forEach(ProcessHandle::destroyForcibly);
      Outcome.of(new ProcessBuilder("rm", "-rf", root.toString()), "");
    }
  }

  void endPrograms() {
    try {
      servers.forEach(Server::close);
    } finally {
      servers.clear();
      for (Process process : spawned) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }
}
