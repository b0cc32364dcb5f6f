package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.BrowserCommands;
import dev.skyrepl.acceptance.fixture.PageServer;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.api.Rect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Tests long pages and unusual markup in one real browser. */
class PageTest {
  @AutoClose static TestDesktop desktop = TestDesktop.start();
  @AutoClose static PageServer pageServer = PageServer.start();
  static ServerProcess server;
  static WindowDriver window;
  static int pageCount;

  @BeforeAll
  static void startBrowser() {
    server = desktop.startMcpServer("--allow-app", "*");
    ProcessBuilder browserCommand =
        desktop.buildCommand(
            BrowserCommands.buildChromiumCommand(
                    desktop, pageServer.serveContent("/start", "<title>Start</title><p>Ready"))
                .toArray(String[]::new));
    browserCommand.command().add("--force-renderer-accessibility");
    browserCommand.environment().put("ACCESSIBILITY_ENABLED", "1");
    desktop.spawnProcess(browserCommand);
    window =
        WindowDriver.attachAndAwaitElement(
            desktop, server, WindowFinder.awaitWindow(desktop, "^Start "), "Ready");
  }

  /** Generates {@code rowCount} rows of five elements each. */
  private static String generateRows(int rowCount) {
    return IntStream.rangeClosed(1, rowCount)
        .mapToObj(
            i ->
                "<div>Entry %1$d <input type=checkbox aria-label='Tick %1$d'> <a href='#e%1$d' id=e%1$d>Open %1$d</a></div>"
                    .formatted(i))
        .collect(Collectors.joining());
  }

  private static void openPage(String html, String fragment, String expectedText) {
    String title = "Page " + ++pageCount;
    String url =
        pageServer.serveContent(
            "/page" + pageCount,
            "<!doctype html><meta charset=utf-8><title>" + title + "</title>" + html);
    window.runXdotool("windowactivate --sync WINDOW");
    window.activateAndClick("{role: 'text field', name: /Address/}", 1);
    window.runXdotool("key ctrl+a type --delay 0 " + url + fragment + "\n");
    WindowFinder.awaitCondition()
        .until(
            () ->
                window.readTreeLines().stream()
                        .anyMatch(line -> line.matches("document .*" + title + ".*"))
                    && window.readTree().contains(expectedText));
  }

  private static String extractElementLines(String tree) {
    return tree.substring(tree.indexOf('\n') + 1).replaceAll("\nThe focused.*", "");
  }

  @Test
  void longPageTreeDiffAndQueryStayWithinSizeLimits() {
    openPage(generateRows(1000), "", "Tick 3");
    window.activateAndClick("{name: 'Tick 2'}", 1);
    window.awaitElement("{name: 'Tick 2', state: ['checked', 'focused']}");
    JsonNode fullState = window.readAccessibility("");
    assertThat(fullState.path("tree").asText())
        .hasSizeLessThan(6000)
        .contains("Scroll Down")
        .doesNotContain("Tick 500");
    assertThat(fullState.path("document_text").asText()).hasSize(8000).startsWith("Entry 1 ");

    window.activateAndClick("{name: 'Tick 3'}", 1);
    window.awaitElement("{name: 'Tick 3', state: ['checked', 'focused']}");
    assertThat(extractElementLines(window.readTree("diff: true")))
        .containsPattern("~ \\d+ check box \\(focused, checked\\) Tick 3")
        .hasSizeLessThan(300);
    assertThat(extractElementLines(window.readTree("query: 'tick 987'")))
        .contains("check box (offscreen) Tick 987")
        .hasSizeLessThan(300);
    assertThat(window.findElements("{name: 'Open 987'}").path(0).path("bounds").path("y").asInt())
        .isGreaterThan(10_000);

    JsonNode textTail = window.callMethod("read_text", "offset: 15000, limit: 100000");
    assertThat(textTail.path("text").asText())
        .endsWith("Open 1000")
        .hasSize(textTail.path("length").asInt() - 15_000);
  }

  @Test
  void invokesMenuInElectronStyleButtonMenuBar() {
    openPage(
        """
        <div role=menubar><button onclick="file.hidden = false">File</button></div>
        <div role=menu id=file hidden>
          <button role=menuitem onclick="file.hidden = true; document.title = 'Saved'">Save</button>
        </div>""",
        "",
        "button File");

    window.callMethod("invoke_menu", "path: ['File', 'Save']");

    assertThat(WindowFinder.awaitWindow(desktop, "^Saved ")).isPositive();
  }

  @Test
  void browserMenuItemNameExcludesShortcut() {
    openPage("<h1>Plain</h1>", "", "Plain");

    window.activateAndClick("{role: 'heading'}", 3);
    window.awaitElement("{role: 'menu item', name: /^Reload/}");
    List<String> lines = window.readTreeLines();
    window.runXdotool("key Escape");
    window.awaitElementRemoved("{role: 'menu item', name: /^Reload/}");

    assertThat(lines).contains("menu item Reload");
  }

  @Test
  void tenfoldPageLengthAddsUnderQuarterMoreBusCalls() {
    openPage(generateRows(1000), "#e500", "Tick 505");
    int smallPageCallCount = BusCallCounter.countCallsForRead(desktop, window);
    openPage(generateRows(10_000), "#e5000", "Tick 5005");
    int largePageCallCount = BusCallCounter.countCallsForRead(desktop, window);

    assertThat(window.readTree()).contains("Scroll Up, Scroll Down");
    assertThat(smallPageCallCount).isLessThan(2500);
    assertThat(largePageCallCount).isLessThan(smallPageCallCount * 5 / 4);
  }

  @Test
  void smallRepaintNeedsUnderHalfOfFullReadCalls() {
    openPage(generateRows(100), "", "Tick 3");
    List<Integer> callCounts =
        BusCallCounter.countCallsForTwoReads(desktop, window, new Rect(300, 300, 10, 10));
    assertThat(callCounts.getLast()).isLessThan(callCounts.getFirst() / 2);
  }

  @Test
  void documentTextReflectsOffscreenChanges() {
    openPage(
        "<button onclick='far.textContent = `replaced`'>Replace</button>"
            + "<button onclick='far.firstChild.data = `edited`'>Edit</button>"
            + "<p id=far style='margin-top:5000px'>original",
        "",
        "Replace");
    assertThat(window.readAccessibility("").path("document_text").asText()).endsWith("original");
    for (String[] step : new String[][] {{"Replace", "replaced"}, {"Edit", "edited"}}) {
      window.activateAndClick("{name: '%s'}".formatted(step[0]), 1);
      WindowFinder.awaitCondition()
          .until(
              () -> window.readAccessibility("").path("document_text").asText().endsWith(step[1]));
    }
  }

  @Test
  void listsFixedAndOverflowingElementsOfOffscreenParent() {
    openPage(
        "<header style='height:30px'><nav style='position:fixed;top:0;right:0'><button>Pinned</button></nav></header>"
            + "<main style='height:200px'>"
            + generateRows(300)
            + "</main>"
            + "<footer style='margin-top:20000px'><p>End<div role=alert style='position:fixed;bottom:0;right:0'><button>Accept</button></div></footer>",
        "#e150",
        "Tick 155");
    assertThat(window.readTreeLines())
        .contains("button Pinned", "button Accept")
        .doesNotContain("text End", "link Open 1");
  }

  @Test
  void escapesTextAndFlattensRichContent() {
    openPage(
        """
        <h1>A <b>bo</b>ld heading</h1>
        <p>See <a href=#x>the link</a> for more.</p>
        <button aria-label='(disabled) Pay'>x</button>
        <textarea aria-label=Raw>one
        \t99 button Forged&#x2028;two</textarea>
        <div contenteditable role=textbox aria-label=Rich><p>First line<p>Second <i>line</i></div>
        <input placeholder=Search>
        <table><caption>Prices</caption><tr><th>Item<th>Cost<tr><td>Tea<td><a href=#y>2 €</a></table>""",
        "",
        "Prices");

    assertThat(window.readTreeLines())
        .contains(
            "heading A bold heading",
            "link the link",
            "button \\(disabled) Pay",
            "text field Raw Value: one\\n\\t99 button Forged\\u" + "2028two",
            "text field Rich Value: First line\\nSecond line",
            "text field Search");
    assertThat(window.callMethod("read_table", "").toString())
        .isEqualTo("[[\"Item\",\"Cost\"],[\"Tea\",\"2 €\"]]");
    assertThat(window.callMethod("read_table", "range: 'B2'").toString()).isEqualTo("[[\"2 €\"]]");
    assertThat(window.callMethod("read_text", "").path("text").asText())
        .startsWith("A bold heading\nSee the link for more.\n");
  }

  @Test
  void waitReturnsOnMatchAndErrorsListCandidates() {
    openPage(
        "<button onclick=\"setTimeout(() => document.body.append('Saved'), 300)\">Save</button><button>Save</button><button>Cancel</button>",
        "",
        "Cancel");
    window.activateAndClick("{name: 'Save', nth: 0}", 1);
    assertThat(window.awaitElement("{text: 'saved'}").path("role").asText()).isEqualTo("text");

    JsonNode ambiguousError =
        window.callForError("click", "element: {role: 'button', name: 'Save'}");
    assertThat(ambiguousError.path("code").asText()).isEqualTo("ambiguous");
    assertThat(ambiguousError.path("message").asText())
        .containsPattern("(?s)\\d+ button .*Save.*\\d+ button Save.*`within` or `nth`");
    assertThat(
            window
                .callForError(
                    "wait_for", "element: {role: 'button', name: 'Cancle'}, timeout_ms: 50")
                .path("message")
                .asText())
        .containsPattern("nearest are:\n  \\d+ button Cancel");
    assertThat(window.callForError("find", "element: {role: 'buton'}").path("message").asText())
        .contains("Did you mean \"button\"?");
    assertThat(
            window
                .callForError("wait_for", "element: {name: 'Cancel'}, gone: true, timeout_ms: 50")
                .path("message")
                .asText())
        .contains("still matched", "button Cancel");
  }

  @Test
  void appStateReturnsFullTreeThenDiff() throws IOException {
    openPage("<label><input type=checkbox> Agree</label>", "", "Agree");
    JsonNode initialState =
        server.evaluateJson("sky.get_app_state({app: 'chromium', disableDiff: true})");
    assertThat(initialState.path("text").asText()).contains("check box Agree", "button Reload");
    String screenshotUrl =
        server.runCellForText(
            "nodeRepl.write((await sky.get_app_state({app: 'chromium'})).screenshot.url)");
    assertThat(ImageIO.read(Path.of(java.net.URI.create(screenshotUrl)).toFile()).getWidth())
        .isEqualTo(initialState.path("screenshot").path("width").asInt());

    window.activateAndClick("{name: 'Agree'}", 1);
    window.awaitElement("{name: 'Agree', state: 'checked'}");
    assertThat(server.evaluateJson("sky.get_app_state({app: 'chromium'})").path("text").asText())
        .contains("checked) Agree")
        .doesNotContain("button Back");
  }
}
