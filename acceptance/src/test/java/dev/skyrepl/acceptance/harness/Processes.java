package dev.skyrepl.acceptance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/** Starts, signals and looks for processes that a test has caused. */
public final class Processes {
  private Processes() {}

  public static Process start(ProcessBuilder program) {
    try {
      return program.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a result, and fails the test if none comes. */
  public static <T> T await(CompletableFuture<T> result) {
    return result.copy().orTimeout(Checkout.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** Sends a signal such as {@code STOP} or {@code INT}. */
  public static void signal(ProcessHandle process, String signal) {
    Outcome.of(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()), "")
        .output();
  }

  /** False also for a zombie, which has ended and only waits for its parent to notice. */
  public static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && !procFile(process, "status").matches("(?s)|.*State:\\s+[ZX].*");
  }

  /** The running processes that have this variable in their environment. */
  public static List<ProcessHandle> withVariable(String name, String value) {
    String entry = "\0" + name + "=" + value + "\0";
    return ProcessHandle.allProcesses()
        .filter(process -> ("\0" + procFile(process, "environ")).contains(entry))
        .toList();
  }

  /** Waits until none of the processes runs, and names those that still do. */
  public static void awaitGone(Supplier<List<ProcessHandle>> processes) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(20))
        .untilAsserted(
            () ->
                assertThat(
                        processes.get().stream()
                            .filter(Processes::isRunning)
                            .map(ProcessHandle::info))
                    .as("leftover processes")
                    .isEmpty());
  }

  static CompletableFuture<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        Thread.ofPlatform().daemon()::start);
  }

  private static String procFile(ProcessHandle process, String name) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + process.pid(), name)), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }
}
