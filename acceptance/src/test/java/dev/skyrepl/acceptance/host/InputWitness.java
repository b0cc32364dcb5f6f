package dev.skyrepl.acceptance.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An xev window, which reports the input that it gets in the order in which the X server sent it. A
 * mark is a change to one of its properties, and so takes its place in that same order.
 */
public final class InputWitness {
  private static final Pattern EVENT =
      Pattern.compile("^((Key|Button)(Press|Release)|MotionNotify) event");
  private static final Pattern CODE = Pattern.compile("\\b(keycode|button) \\d+");

  private final long windowId;
  private final Process marker;

  // Guarded by this.
  private final Set<String> down = new HashSet<>();
  private String kind = "";
  private int inputs;
  private int keyPresses;
  private long lastInputNanos;
  private CompletableFuture<Integer> mark = new CompletableFuture<>();

  public InputWitness(TestDesktop desktop) {
    Process xev =
        desktop.spawnProcess(
            desktop
                .buildCommand(
                    "stdbuf",
                    "-oL",
                    "xev",
                    "-name",
                    "Witness",
                    "-geometry",
                    "400x400",
                    "-event",
                    "keyboard",
                    "-event",
                    "mouse",
                    "-event",
                    "property")
                .redirectOutput(ProcessBuilder.Redirect.PIPE));
    Thread.ofPlatform().daemon().start(() -> read(xev));
    // Debian 13's wmctrl crashes on a window without WM_CLIENT_MACHINE, which xev does not set.
    String id = desktop.runCommand("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Witness$");
    desktop.runCommand(
        "xprop",
        "-id",
        id,
        "-f",
        "WM_CLIENT_MACHINE",
        "8s",
        "-set",
        "WM_CLIENT_MACHINE",
        "localhost");
    windowId = WindowFinder.awaitWindow(desktop, "^Witness$");
    marker = desktop.spawnProcess("xdotool", "-");
  }

  /** A JavaScript expression to pass as {@code window}. */
  public String window() {
    return "{id: " + windowId + "}";
  }

  /** How many input events the X server had sent to the window by the time of this call. */
  public int mark() {
    CompletableFuture<Integer> reached = new CompletableFuture<>();
    synchronized (this) {
      mark = reached;
    }
    try {
      // The question after the change makes xdotool flush it.
      marker
          .getOutputStream()
          .write(
              "set_window --icon-name mark %1$d\ngetwindowname %1$d\n"
                  .formatted(windowId)
                  .getBytes(UTF_8));
      marker.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ProcessControl.awaitResult(reached);
  }

  public synchronized int inputs() {
    return inputs;
  }

  public synchronized int keyPresses() {
    return keyPresses;
  }

  /** When the last input event was reported, by {@link System#nanoTime}. */
  public synchronized long lastInputNanos() {
    return lastInputNanos;
  }

  /** The keys and buttons that it has seen pressed and not released. */
  public synchronized Set<String> down() {
    return Set.copyOf(down);
  }

  private void read(Process xev) {
    try {
      xev.inputReader(UTF_8).lines().forEach(this::note);
    } catch (UncheckedIOException e) {
      // The desktop has ended.
    }
  }

  private synchronized void note(String line) {
    Matcher event = EVENT.matcher(line);
    Matcher code = CODE.matcher(line);
    if (event.find()) {
      kind = event.group(1);
      inputs++;
      keyPresses += kind.equals("KeyPress") ? 1 : 0;
      lastInputNanos = System.nanoTime();
    } else if (line.contains("(WM_ICON_NAME)")) {
      mark.complete(inputs);
    } else if (line.contains("state 0x") && code.find()) {
      if (kind.endsWith("Press")) {
        down.add(code.group());
      } else {
        down.remove(code.group());
      }
    }
  }
}
