package dev.skyrepl.acceptance.repl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final TmuxTerminal terminal = new TmuxTerminal(desktop.getHome());
  private static final String GREEN = "\033[32m";

  @AfterAll
  static void exitRepl() {
    try (terminal) {
      terminal.clearScreen();
      terminal.pressKey("C-d");
      terminal.awaitScreenMatch("status 0");
    }
  }

  @Test
  void recallsMultilineInputAsSingleHistoryEntry() {
    terminal.clearScreen();
    terminal.typeText("['a\\n!', 'b'].map(\r(each) => each.length)\r");
    assertThat(terminal.awaitPrompt()).contains("\n...  (each)", "\n[ 3, 1 ]\n");
    assertThat(terminal.captureWithColors()).contains(GREEN + "'b'");
    terminal.clearScreen();
    terminal.pressKey("Up");
    terminal.awaitScreenMatch("map\\(\n\\.\\.\\.  \\(each\\)");
    terminal.pressKey("Enter");
    terminal.awaitPrompt();
    assertThat(terminal.submitLine("_.length")).contains("\n2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 + invo                                   | 1 + invoice
          invoice.cust                               | invoice.customer
          await sky.launch_a                         | await sky.launch_app
          sky.click({ element: { wit                 | sky.click({ element: { within:
          sky.click({ element: { name: "}" }, mouse_ | sky.click({ element: { name: "}" }, mouse_button:
          sky.scroll({ direction: "do                | sky.scroll({ direction: "down
          sky.find({ app: "gtk3-f                    | sky.find({ app: "gtk3-form
          .tree gtk3-f                               | .tree gtk3-form
          .ins                                       | .inspect
          """)
  void completesInputOnTab(String input, String expectedCompletion) {
    terminal.submitLine("var invoice = { customer: 1 }");
    terminal.clearScreen();
    terminal.typeText(input + "\t");
    terminal.awaitScreenMatch("\\A" + Pattern.quote("sky> " + expectedCompletion) + "\\z");
  }

  @Test
  void showsPendingWaitAndPreservesVariablesAfterCtrlC() {
    terminal.clearScreen();
    terminal.typeText(
        "let counter = 7; await sky.wait_for({ title: 'Never', timeout_ms: 600000 })\r");
    terminal.awaitScreenMatch("\\d+ s  wait_for \"Never\"  \\(Ctrl-C stops\\)");
    terminal.pressKey("C-c");
    assertThat(terminal.awaitPrompt())
        .contains("you pressed Ctrl-C")
        .doesNotContain("Ctrl-C stops");
    terminal.clearScreen();
    terminal.typeText("for (;;) counter = 8\r");
    terminal.awaitScreenMatch("running");
    terminal.pressKey("C-c");
    terminal.awaitPrompt();
    assertThat(terminal.submitLine("counter * 2")).contains("\n16\n");
  }

  @Test
  void dotCommandsInspectApp() {
    assertThat(terminal.submitLine(".apps")).contains("gtk3-form", "\"GTK3 Form\"");
    assertThat(terminal.submitLine(".tree")).containsPattern("\n +\\d+ button Count\n");
    assertThat(
            terminal.submitLine(
                "await sky.click({ app: 'gtk3-form', element: { name: 'Count' } })"))
        .containsPattern("\nconfirmed via \\w+\n(?s).*~ \\d+ text Count: 1");
    form.awaitEvent("click", "Count", 1);
    assertThat(terminal.submitLine(".shot gtk3-form")).contains("Saved shot-1.png");
    assertThat(desktop.getHome().getWorkspace().resolve("shot-1.png")).isNotEmptyFile();
    assertThat(terminal.submitLine(".tree nothing-here"))
        .contains("not_found")
        .doesNotContain(".js");
    assertThat(terminal.submitLine(".help press_key")).contains("keysym");
    assertThat(terminal.submitLine(".inspect")).containsPattern("http://127.0.0.1:\\d+/#\\S+");
  }

  @Test
  void newInputLineClearsStopState() {
    desktop.getHome().runCli("stop").requireSuccess();
    terminal.submitLine("await sky.click({ app: 'gtk3-form', element: { name: 'Refresh' } })");
    form.awaitEvent("click", "Refresh");
  }

  @Test
  void escapesTerminalControlSequencesInOutput() {
    assertThat(terminal.submitLine("console.log('\\x1b]2;forged\\x07')"))
        .contains("\n\\x1b]2;forged");
    assertThat(terminal.getTitle()).doesNotContain("forged");
  }

  @Test
  void persistsRedactedHistoryAndHonorsNoColor() {
    Path historyFile = desktop.getHome().getPath().resolve(".local/state/sky-repl/history");
    terminal.submitLine("const passphrase = 'correct-horse'");
    terminal.submitLine("await sky.type_text({ app: 'gtk3-frm', text: 'staple', timeout_ms: 0 })");
    terminal.clearScreen();
    terminal.pressKey("Up");
    terminal.awaitScreenMatch("sky> await [^\\n]*'staple', timeout_ms: 0 ..");
    assertThat(TestFiles.readString(historyFile))
        .contains("const passphrase = •••", "app: 'gtk3-frm', text: •••")
        .doesNotContain("horse", "staple");

    terminal.submitLine("console.log('correct-horse')");
    terminal.submitLine(
        "await sky.set_value({ app: 'gtk3-form', element: { name: 'Password' }, value: passphrase })");
    form.awaitEvent("change", "Password", "correct-horse");
    terminal.submitLine("console.log('the last line')");

    assertThat(TestFiles.readString(historyFile))
        .contains("const passphrase")
        .doesNotContain("horse");
    try (TmuxTerminal noColorTerminal = new TmuxTerminal(desktop.getHome(), "NO_COLOR=1")) {
      noColorTerminal.pressKey("Up");
      noColorTerminal.awaitScreenMatch("sky> console.log\\('the last line'");
      noColorTerminal.submitLine("throw 'plain'");
      assertThat(noColorTerminal.captureWithColors())
          .contains("Uncaught plain")
          .doesNotContain("\033[");
    }
  }

  @Test
  void runsSavesAndLoadsPipedInput() {
    String input =
        """
        const a = 1 // one
        const a = [
          2].length + 1
        nope
        .save session.js
        .reset
        typeof a
        .load session.js
        a
        { a: 1, b: 2 }
        .load absent.js
        .tre
        """;

    ProcessResult result =
        ProcessResult.of(desktop.getHome().buildLauncherCommand(), input.replace("\n", "\r\n"));

    assertThat(result.stdout())
        .isEqualTo("Saved 2 cells.\nAll variables are cleared.\nundefined\n2\n{ a: 1, b: 2 }\n");
    assertThat(result.stderr()).contains("nope is not defined", "absent.js", "no command .tre");
    assertThat(result.exitCode()).isEqualTo(1);
  }
}
