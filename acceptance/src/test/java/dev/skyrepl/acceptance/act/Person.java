package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Somebody at the desktop, whose red window covers all others and has the focus. */
final class Person implements AutoCloseable {
  private static final String LINE = "thequickbrownfoxjump";

  private final TestDesktop desktop;
  private final Stage stage;

  Person(TestDesktop desktop) {
    this.desktop = desktop;
    stage = new Stage(desktop, "person");
  }

  long windowId() {
    return stage.id;
  }

  /** Brings their window to the front, as after another has opened. */
  void comeToFront() {
    desktop.runCommand(
        "xdotool", "windowactivate", "--sync", Long.toString(stage.id), "mousemove", "33", "444");
    assertUndisturbed();
  }

  /** Types throughout the work, and then checks that they lost no key and nothing else. */
  void typesDuring(Runnable work) {
    comeToFront();
    int before = typed().length();
    int lines = repeatDuring(work, "xdotool", "type", "--delay", "30", LINE);
    desktop.runCommand("xdotool", "type", "0");
    // Their keys may all be held for a moment.
    WindowFinder.awaitCondition()
        .untilAsserted(
            () ->
                assertThat(typed().substring(before).replace(LINE, "."))
                    .as("what reached the person's window, with a dot for each whole line")
                    .isEqualTo(".".repeat(lines) + "0"));
    assertUndisturbed();
  }

  private String typed() {
    return String.join("", stage.values("typed", ""));
  }

  void movesTheirPointerDuring(Runnable work) {
    String thereAndBack = " mousemove 40 444 sleep 0.01 mousemove 33 444 sleep 0.01";
    repeatDuring(work, ("xdotool" + thereAndBack.repeat(10)).split(" "));
    assertUndisturbed();
  }

  /** Returns how often the command ran. */
  private int repeatDuring(Runnable work, String... command) {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Integer> runs =
        CompletableFuture.supplyAsync(
            () -> {
              int count = 0;
              do {
                desktop.runCommand(command);
                count++;
              } while (!done.get());
              return count;
            },
            task -> Thread.ofPlatform().daemon().start(task));
    try {
      work.run();
    } finally {
      done.set(true);
      runs.join();
    }
    return runs.join();
  }

  /** Their window is active, focused and on top, and their pointer is where they left it. */
  void assertUndisturbed() {
    String id = "0x%x".formatted(stage.id);
    WindowFinder.awaitCondition()
        .untilAsserted(
            () -> {
              assertThat(desktop.runCommand("xprop", "-root", "_NET_ACTIVE_WINDOW")).contains("# " + id);
              assertThat(desktop.runCommand("xprop", "-root", "_NET_CLIENT_LIST_STACKING")).endsWith(id);
              assertThat(desktop.runCommand("xdotool", "getwindowfocus"))
                  .isEqualTo(Long.toString(stage.id));
              assertThat(desktop.runCommand("xdotool", "getmouselocation")).startsWith("x:33 y:444 ");
            });
  }

  @Override
  public void close() {
    stage.close();
  }
}
