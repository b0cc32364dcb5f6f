package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.BrowserCommands;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs the scripts in examples/ on real apps while a simulated user types in the top window. */
class ExamplesTest {
  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  private static final SimulatedUser user = new SimulatedUser(desktop);
  private static final Path EXAMPLES_DIRECTORY = Checkout.ROOT.resolve("examples");

  @Test
  void kateAndMousepadSaveUnicodeText() {
    runExample("save-as.js");

    for (String editor : List.of("kate", "mousepad")) {
      assertThat(readWorkspaceFile("from-" + editor + ".txt"))
          .isEqualTo("Grüße aus Köln, Привет, 你好 😀\nA second line\n");
    }
  }

  @Test
  void calcSavesColumnAndFormula() {
    runExample("spreadsheet.js");

    assertThat(readWorkspaceFile("fruit.fods"))
        .contains("<text:p>Apples</text:p>", "<text:p>Apple</text:p>", "office:value=\"31\"")
        .containsPattern("table:formula=\"of:=SUM\\(\\[.B1:.B2]\\)\"[^>]* office:value=\"43\"");
  }

  @Test
  void chromiumSubmitsForm() {
    List<String> command =
        new ArrayList<>(
            BrowserCommands.buildChromiumCommand(
                desktop, EXAMPLES_DIRECTORY.resolve("order.html").toUri().toString()));
    command.add("--force-renderer-accessibility");
    ProcessBuilder builder = desktop.buildCommand(command.toArray(String[]::new));
    builder.environment().put("ACCESSIBILITY_ENABLED", "1");
    Process browser = desktop.spawnProcess(builder);
    String windowId = Long.toString(WindowFinder.awaitWindow(desktop, "^Order form"));

    runExample("web-form.js");

    WindowFinder.awaitCondition()
        .untilAsserted(
            () ->
                assertThat(desktop.runCommand("xdotool", "getwindowname", windowId))
                    .startsWith("Ordered: Zoë 山田 🙂, Large, 3, on"));
    browser.destroy();
  }

  @Test
  void thunarRenamesFile() {
    runExample("rename-file.js");

    assertThat(desktop.runCommand("ls", "letters")).isEqualTo("résumé.txt");
  }

  @Test
  void dragMovesSliderAndReordersList() {
    try (FixtureWindow app = new FixtureWindow(desktop, "playlist")) {
      user.activateWindow();
      desktop
          .getHome()
          .runCli("run", "--allow-foreground", EXAMPLES_DIRECTORY.resolve("drag.js").toString())
          .requireSuccess();

      user.assertFocusAndPointerUnchanged();
      assertThat(app.readEventValues("change", "Volume")).last().isEqualTo("100");
      assertThat(app.readEventValues("order", "")).containsExactly("Verse Chorus Intro Outro");
    }
  }

  private static void runExample(String example) {
    user.typeTextDuring(
        () ->
            desktop
                .getHome()
                .runCli("run", EXAMPLES_DIRECTORY.resolve(example).toString())
                .requireSuccess());
  }

  private static String readWorkspaceFile(String name) {
    return TestFiles.readString(desktop.getHome().getWorkspace().resolve(name));
  }
}
