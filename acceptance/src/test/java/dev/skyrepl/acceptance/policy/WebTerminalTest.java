package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Rect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests terminals in a web page, rendered by xterm.js with and without screenReaderMode. */
class WebTerminalTest {
  private static final Path XTERM_DIRECTORY =
      Checkout.ROOT.resolve("acceptance/node_modules/@xterm/xterm");
  private static final String NOTE_TARGET = "element: {role: 'text field', name: 'Note'}";
  private static final int VISIBLE_TERMINAL_COUNT = 4;

  @AutoClose static final TestDesktop desktop = TestDesktop.start();
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "*");
  private static final ServerProcess permittedServer =
      desktop.startMcpServer(
          "--allow-app", "*", "--allow-app", "embedded-terminal", "--trace", "trace");

  @ParameterizedTest
  @EnumSource(names = {"CHROMIUM", "FIREFOX"})
  void terminalsAreProtectedUntilAllowedAndPageStaysUsable(Toolkit browser) {
    String html =
        "<style>%s</style><script>%s</script>%s"
            .formatted(
                TestFiles.readString(XTERM_DIRECTORY.resolve("css/xterm.css")),
                TestFiles.readString(XTERM_DIRECTORY.resolve("lib/xterm.js")),
                TestFiles.readString(FixtureForm.FIXTURES_DIRECTORY.resolve("web-terminals.html")));
    try (FixtureForm page = FixtureForm.of(desktop, browser).withHtml(html).start()) {
      page.awaitEvent("written", "outOfView");
      server.runCellForText("const window = " + page.getWindowExpression());
      permittedServer.runCellForText("const window = " + page.getWindowExpression());

      List<Rect> terminals = waitForTerminals();
      assertScrollbackIsUnreadable(terminals);
      assertInputIsRefused(page, terminals);
      assertPermissionGrantsTerminalAccess(page);
    }
  }

  /**
   * Returns the terminal bounds. Also checks the partial trees that the browser builds
   * incrementally.
   */
  private static List<Rect> waitForTerminals() {
    WindowFinder.awaitCondition()
        .until(
            () -> {
              String state =
                  readAsJson("get_window_state({window, include_text: true})").requireSuccess();
              assertThat(state).doesNotContain("scrollback");
              return state.split("terminal [^\\\\]*protected", -1).length > VISIBLE_TERMINAL_COUNT;
            });
    return server
        .evaluateJson("sky.find({window, element: {role: 'terminal'}})")
        .valueStream()
        .limit(VISIBLE_TERMINAL_COUNT)
        .map(terminal -> Json.fromTree(terminal.path("bounds"), Rect.class))
        .toList();
  }

  private static void assertScrollbackIsUnreadable(List<Rect> terminals) {
    ToolResult.Image screenshot = readAsJson("get_window_state({window})").images().getFirst();
    assertThat(terminals)
        .hasSize(VISIBLE_TERMINAL_COUNT)
        .allSatisfy(
            bounds -> {
              assertThat(bounds.width()).isGreaterThanOrEqualTo(380);
              assertThat(ScreenshotAnalyzer.countColors(screenshot, bounds)).isOne();
            });
    assertThat(readAsJson("read_text({window})").requireSuccess())
        .contains("Page introduction", "Page conclusion")
        .doesNotContain("scrollback");
    assertThat(readAsJson("read_table({window})").requireSuccess())
        .contains("build-server")
        .doesNotContain("scrollback");
    assertThat(readAsJson("read_text({window, element: {role: 'table'}})").requireSuccess())
        .doesNotContain("scrollback");
    assertThat(server.evaluateJson("sky.find({window, element: {text: /scrollback/}})")).isEmpty();
    assertThat(
            readAsJson("get_window_state({window, include_text: true, ocr: true})")
                .requireSuccess())
        .doesNotContain("scrollback");
    readAsJson("get_window_state({window, include_text: true, ocr: false})").requireSuccess();
  }

  private static void assertInputIsRefused(FixtureForm page, List<Rect> terminals) {
    for (Rect bounds : terminals) {
      assertDenied(
          "click({window, x: %d, y: %d})".formatted(bounds.getCenterX(), bounds.getCenterY()));
    }
    assertDenied("type_text({window, element: {role: 'terminal', nth: 0}, text: 'Q'})");

    server.evaluateJson("sky.type_text({window, %s, text: 'memo'})".formatted(NOTE_TARGET));
    page.awaitEvent("change", "Note", "memo");
    assertDenied("type_text({window, text: '\\tQ'})");

    server.evaluateJson("sky.press_key({window, key: 'Tab'})");
    server.evaluateJson("sky.wait_for({window, element: {role: 'terminal', state: 'focused'}})");
    assertKeysAreDenied();

    server.evaluateJson("sky.click({window, element: {role: 'button', name: 'Focus'}})");
    page.awaitEvent("click", "Focus");
    assertKeysAreDenied();

    server.evaluateJson("sky.type_text({window, %s, text: '!'})".formatted(NOTE_TARGET));
    WindowFinder.awaitCondition()
        .until(() -> page.readEventValues("change", "Note").getLast().contains("!"));
    assertThat(page.readEvents()).noneMatch(event -> event.event().equals("input"));
  }

  private static void assertPermissionGrantsTerminalAccess(FixtureForm page) {
    String terminal = "window, element: {role: 'terminal', nth: 1}";
    assertThat(permittedServer.evaluateJson("sky.read_text({%s})".formatted(terminal)).toString())
        .contains("scrollback screenReader");

    permittedServer.evaluateJson("sky.type_text({%s, text: 'zzzz'})".formatted(terminal));

    WindowFinder.awaitCondition()
        .untilAsserted(
            () ->
                assertThat(String.join("", page.readEventValues("input", "screenReader")))
                    .isEqualTo("zzzz"));
    assertThat(
            TestFiles.readString(
                desktop.getHome().getWorkspace().resolve("trace/run-1/trace.jsonl")))
        .as("text typed into a terminal can be a password")
        .doesNotContain("zzzz");
  }

  private static void assertKeysAreDenied() {
    assertDenied("type_text({window, text: 'Q'})");
    assertDenied("paste({window, text: 'Q'})");
    assertDenied("press_key({window, key: 'Return'})");
  }

  private static void assertDenied(String call) {
    JsonNode error = server.evaluateError("sky." + call);
    assertThat(error.path("code").asText()).as("%s: %s", call, error).isEqualTo("denied");
    assertThat(error.path("message").asText()).contains("--allow-app embedded-terminal");
  }

  private static ToolResult readAsJson(String call) {
    return server.runCell("JSON.stringify(await sky." + call + ")");
  }
}
