package dev.skyrepl.acceptance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/** What a program that has ended left behind. */
public record Outcome(int exit, String out, String err) {
  /** Runs a program to its end, with the text on its standard input. */
  public static Outcome of(ProcessBuilder program, String input) {
    Process process =
        Processes.start(
            program
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .redirectError(ProcessBuilder.Redirect.PIPE));
    Thread.ofVirtual().start(() -> feed(process, input));
    return of(process);
  }

  public static Outcome of(Process process) {
    CompletableFuture<String> out = Processes.drain(process.getInputStream());
    CompletableFuture<String> err = Processes.drain(process.getErrorStream());
    try {
      int exit = Processes.await(process.onExit()).exitValue();
      return new Outcome(exit, Processes.await(out), Processes.await(err));
    } finally {
      process.destroyForcibly();
    }
  }

  /** The standard output, after checking that the program succeeded. */
  public String output() {
    assertThat(exit).as("the exit status, after %s%s", out, err).isZero();
    return out;
  }

  private static void feed(Process process, String input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    } catch (IOException e) {
      // A program may end without reading all of its input.
    }
  }
}
