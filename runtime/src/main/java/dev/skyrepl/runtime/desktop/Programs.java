package dev.skyrepl.runtime.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.protocol.Call;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a private desktop's programs, outside our process group so that Ctrl-C misses them. */
final class Programs {
  private final Map<String, String> environment;
  private final Path log;
  private final Call startUp;

  /** The environment is read anew for each program. */
  Programs(Map<String, String> environment, Path folder, Call startUp) {
    this.environment = environment;
    this.log = folder.resolve("log");
    this.startUp = startUp;
  }

  Process start(List<String> command) throws IOException {
    return builder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
  }

  /** Starts a program, and waits for the line that it prints once it is ready or done. */
  String firstLine(String... command) throws IOException {
    Process process = builder(List.of(command)).start();
    var deadline =
        new CompletableFuture<Void>()
            .orTimeout(startUp.getRemainingTime().toMillis(), TimeUnit.MILLISECONDS);
    var unused =
        deadline.whenComplete(
            (inTime, late) -> {
              if (late != null) {
                process.toHandle().destroyForcibly();
              }
            });
    String line = process.inputReader(UTF_8).readLine();
    deadline.complete(null);
    if (line == null) {
      throw failure(command[0]);
    }
    return line.strip();
  }

  void checkRunning(Process process, String name) throws IOException {
    if (!process.isAlive() || startUp.isExpired()) {
      throw failure(name);
    }
  }

  private IOException failure(String name) throws IOException {
    String said = new String(Files.readAllBytes(log), UTF_8).strip();
    return new IOException(
        name
            + (startUp.isExpired() ? " was not ready in time" : " failed")
            + (said.isEmpty()
                ? ""
                : " (" + said.substring(Math.max(0, said.length() - 400)) + ")"));
  }

  private ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("setsid"), command.stream()).toList())
            .redirectInput(new File("/dev/null"))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }
}
