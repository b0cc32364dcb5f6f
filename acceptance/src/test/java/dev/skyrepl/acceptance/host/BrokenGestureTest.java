package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An action that is broken off halfway lets go of what it held, and says how far it got. */
class BrokenGestureTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final InputWitness witness = new InputWitness(desktop);
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "xev", "--allow-foreground");

  private static final String DRAGS =
      """
      import fs from 'fs';
      import { setTimeout } from 'timers/promises';
      const drag = {window: %s, from_x: 100, from_y: 100, to_x: 350, to_y: 350, modifiers: ['shift'], delivery_mode: 'foreground'};
      let failure;
      void (async () => { for (;;) await sky.drag(drag) })().catch(error => failure = error);
      while (!failure && !fs.existsSync('throw')) await setTimeout(2);
      throw failure ?? new Error('thrown midway');
      """
          .formatted(witness.window());

  private String keyboardBefore;

  @BeforeAll
  static void turnOnNumLock() {
    desktop.runCommand("xdotool", "key", "Num_Lock");
    server.runCellForText("await import('fs'); await import('timers/promises')");
  }

  @BeforeEach
  void noteTheKeyboard() {
    server.runCellForText("await sky.list_windows()");
    keyboardBefore = keyboard();
  }

  @AfterEach
  void nothingIsHeldAndTheKeyboardIsAsItWas() {
    desktop.getHome().getWorkspace().resolve("throw").toFile().delete();
    try {
      assertThat(held()).isEmpty();
      assertThat(keyboard()).isEqualTo(keyboardBefore);
    } finally {
      server.interruptTurn();
    }
  }

  @Test
  void byAnInterrupt() {
    var cell = server.startCell(DRAGS);
    ProcessHandle helper = freezeMidDrag();
    var answer = CompletableFuture.runAsync(server::interruptTurn, Thread.ofPlatform()::start);
    ProcessControl.sendSignal(helper, "CONT");
    ProcessControl.awaitResult(answer);
    assertThat(held()).isEmpty();
    assertThat(ProcessControl.awaitResult(cell).text()).contains("interrupted");
  }

  @Test
  void byAThrow() {
    var cell = server.startCell(DRAGS);
    ProcessHandle helper = freezeMidDrag();
    TestFiles.writeString(desktop.getHome().getWorkspace().resolve("throw"), "");
    ProcessControl.sendSignal(helper, "CONT");
    assertThat(ProcessControl.awaitResult(cell).text()).contains("thrown midway");
  }

  @Test
  void byATimeout() {
    int before = witness.mark();
    assertThat(server.runCell(DRAGS, 3000).text()).contains("timed out");
    assertThat(witness.mark()).isGreaterThan(before);
  }

  @Test
  void byAKilledHelper() {
    var cell = server.startCell(DRAGS);
    freezeMidDrag().destroyForcibly();
    assertThat(ProcessControl.awaitResult(cell).text())
        .contains("helper_failed", "may or may not have arrived");
  }

  @Test
  void byAnInterruptThatFindsTheHelperHung() {
    var cell = server.startCell(DRAGS);
    ProcessHandle helper = freezeMidDrag();
    server.interruptTurn();
    assertThat(held()).isEmpty();
    assertThat(helper.isAlive()).isFalse();
    assertThat(ProcessControl.awaitResult(cell).text()).contains("drag (sent: unknown)");
  }

  /** Stops the helper at a moment when it holds the button, and so Shift too. */
  private static ProcessHandle freezeMidDrag() {
    ProcessHandle helper = server.getHelper();
    WindowFinder.awaitCondition()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              if (witness.down().isEmpty()) {
                return false;
              }
              ProcessControl.sendSignal(helper, "STOP");
              boolean midDrag = !held().isEmpty();
              if (!midDrag) {
                ProcessControl.sendSignal(helper, "CONT");
              }
              return midDrag;
            });
    return helper;
  }

  private static List<String> held() {
    return Stream.of("keyboard", "pointer")
        .flatMap(
            device -> desktop.runCommand("xinput", "query-state", "Virtual core XTEST " + device).lines())
        .filter(line -> line.contains("=down"))
        .toList();
  }

  /** The lock keys and the keymap. */
  private static String keyboard() {
    return desktop.runCommand("sh", "-c", "xset q | grep 'LED mask'; xmodmap -pke | cksum");
  }
}
