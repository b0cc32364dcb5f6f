package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests corrections to the accessibility data that GTK 4 reports. */
class Gtk4Test {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final ServerProcess server =
      desktop.startMcpServer("--allow-app", "*", "--allow-foreground");

  static Stream<String> getInterpreters() {
    return Stream.of("/usr/bin/python3", FixtureForm.CURRENT_GTK_PYTHON).distinct();
  }

  @ParameterizedTest
  @MethodSource("getInterpreters")
  void maskedEntryTextIsOmittedFromAllResults(String python) {
    Process app =
        desktop.spawnProcess(
            python, FixtureForm.FIXTURES_DIRECTORY.resolve("gtk4-masked.py").toString());
    long windowId = WindowFinder.awaitWindow(desktop, "^Masked$");
    try {
      WindowDriver window = WindowDriver.attachAndAwaitElement(desktop, server, windowId, "PIN");
      assertThat(window.readTreeLines()).contains("text field Stars Value: ****");
      assertThat(window.findElements("{role: 'password field'}")).hasSize(5);
      assertThat(window.callForError("read_text", "element: {name: 'PIN'}").path("code").asText())
          .isEqualTo("denied");
      // An action rereads its target without the target's children.
      assertThat(
              List.of(
                  window.readAccessibility(""),
                  window.callMethod("read_text", ""),
                  window.callMethod("read_text", "element: {role: 'window'}"),
                  window.callMethod(
                      "move",
                      "delivery_mode: 'foreground', element_index: "
                          + window.awaitElement("{role: 'cell'}").path("index"))))
          .allSatisfy(result -> assertThat(result.toString()).doesNotContain("secret"));
    } finally {
      WindowFinder.killAndAwaitClose(desktop, app, windowId);
    }
  }

  @Test
  void boundsIncludeAncestorPaddingAndStackPageOffsetOnce() {
    Path logFile = TestFiles.writeString(desktop.getHome().getPath().resolve("padded.log"), "");
    Process app =
        desktop.spawnProcess(
            FixtureForm.CURRENT_GTK_PYTHON,
            FixtureForm.FIXTURES_DIRECTORY.resolve("gtk4-padded.py").toString(),
            logFile.toString());
    long windowId = WindowFinder.awaitWindow(desktop, "^Padded$");
    try {
      WindowDriver window =
          WindowDriver.attachAndAwaitElement(desktop, server, windowId, "Stacked");
      window.activateAndClick("{role: 'button', name: 'Padded'}", 1);
      WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("Padded"));
      // This click computes its position from a single-element refresh.
      window.callMethod(
          "click",
          "delivery_mode: 'foreground', element_index: "
              + window.awaitElement("{name: 'Stacked'}").path("index"));
      WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("Stacked"));
    } finally {
      WindowFinder.killAndAwaitClose(desktop, app, windowId);
    }
  }
}
