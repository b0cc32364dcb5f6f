package dev.skyrepl.acceptance.repl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.ProcessResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** A terminal on a tmux server of its own, which runs {@code bin/sky-repl}. */
final class Tmux implements AutoCloseable {
  private final TestHome home;
  private final Path socket;

  /** The variables are given as NAME=VALUE. */
  Tmux(TestHome home, String... variables) {
    this.home = home;
    socket = TestFiles.createTempDirectory(home.getPath(), "tmux").resolve("socket");
    List<String> command = new ArrayList<>(List.of("new-session", "-d", "-x", "110", "-y", "50"));
    command.addAll(List.of("env", "--"));
    command.addAll(List.of(variables));
    // The shell outlives the REPL, to show its status, and must itself survive Ctrl-C.
    command.addAll(
        List.of("bash", "-c", "trap : INT; \"$0\"; echo status $?; cat", Checkout.LAUNCHER + ""));
    tmux(command.toArray(String[]::new));
    awaitPrompt();
  }

  void type(String text) {
    tmux("send-keys", "-l", "--", text);
  }

  void press(String key) {
    tmux("send-keys", key);
  }

  /** Enters a line on a cleared screen, and gives the screen once it is back at the prompt. */
  String enter(String line) {
    clear();
    type(line);
    press("Enter");
    return awaitPrompt();
  }

  /** Drops the line in hand, and clears the screen. */
  void clear() {
    press("C-u");
    press("C-l");
    await("\\Asky>\\z");
  }

  String awaitPrompt() {
    return await("\nsky>\\z");
  }

  /** The screen, once it holds a match. */
  String await(String pattern) {
    AtomicReference<String> screen = new AtomicReference<>();
    WindowFinder.awaitCondition()
        .untilAsserted(
            () -> {
              screen.set(tmux("capture-pane", "-p", "-J").replaceAll(" +\n", "\n").strip());
              assertThat(screen.get()).containsPattern(pattern);
            });
    return screen.get();
  }

  /** The screen, with escape sequences for its colours. */
  String coloured() {
    return tmux("capture-pane", "-p", "-e");
  }

  String title() {
    return tmux("display-message", "-p", "#{pane_title}");
  }

  @Override
  public void close() {
    tmux("kill-server");
  }

  private String tmux(String... arguments) {
    ProcessBuilder program = home.buildCommand("tmux", "-f", "/dev/null", "-S", socket.toString());
    program.command().addAll(List.of(arguments));
    return ProcessResult.of(program, "").requireSuccess();
  }
}
