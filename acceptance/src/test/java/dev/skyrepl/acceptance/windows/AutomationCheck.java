package dev.skyrepl.acceptance.windows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.act.WindowClient;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests UI Automation tree traversal and control patterns against the fake provider.c. */
class AutomationCheck {
  /** The client object and its three cache requests. */
  private static final int PERSISTENT_REFERENCE_COUNT = 4;

  @AutoClose static final WineDesktop wine = new WineDesktop();
  static ServerProcess server;
  static WindowClient app;

  @BeforeAll
  static void startServerAndApp() {
    wine.registerFakeUiaProvider();
    wine.spawnProgram(WineDesktop.FORM_EXECUTABLE, "provided");
    server = wine.startMcpServer("--allow-app", "*");
    server.runCellForText("var app = await sky.wait_for({title: 'Provided', timeout_ms: 60000})");
    app = new WindowClient(server, "app");
    assertThat(wine.readLog()).contains("auto focus 0", "timeout 3000", "timeout 10000");
  }

  @BeforeEach
  void refreshTreeAndClearLog() {
    app.readTree();
    wine.clearLog();
  }

  /** Only the elements of the last snapshot of each read scope may remain referenced. */
  @AfterEach
  void assertNoLeaksOrViolations() {
    injectFaults("");
    Awaitility.await()
        .untilAsserted(
            () -> assertThat(readReferenceCounts().get(1)).isEqualTo(PERSISTENT_REFERENCE_COUNT));
    assertThat(readReferenceCounts().getFirst()).isLessThan(2 * 42);
    assertThat(wine.readLog()).noneMatch(line -> line.startsWith("VIOLATION"));
  }

  @AfterAll
  static void assertCloseReleasesAllReferences() {
    assertThat(readReferenceCounts().getFirst()).isPositive();

    server.close();

    assertThat(readReferenceCounts()).containsExactly(0, 0);
  }

  @Test
  void readsTreeInOneRequestWithoutSecretsOrOtherWindows() {
    app.assertConfirmed("click", "element: {name: 'Apply'}");
    app.assertConfirmed("set_window_frame", "width: 640");
    wine.clearLog();

    String tree = app.readTree();

    assertThat(wine.readLog()).containsExactly("read");
    assertThat(tree.replaceAll("\\t\\d+ ", "\t"))
        .contains(
            "\t\tbutton Apply\n",
            "\t\tpassword field Secret\n",
            "\t\tterminal (protected)\n",
            "\t\tbutton (disabled) Locked\n",
            "\t\t\t\tcolumn header Item\n",
            "\t\ttext field (focused) Notes Value: one 😀\\ntwo")
        .doesNotContain("hunter2", "keys.txt", "Close", "Paint", "item Banana");
  }

  @Test
  void invokesTogglesAndSetsValues() {
    JsonNode clickResult = app.callMethod("click", "element: {name: 'Apply'}");
    app.assertConfirmed("set_value", "element: {name: 'Agree'}, value: true");
    app.assertConfirmed("set_value", "element: {name: 'Name'}, value: 'Zoë 李 😀'");
    app.assertConfirmed("set_value", "element: {name: 'Volume'}, value: 7.25");

    assertThat(clickResult.path("route").asText()).isEqualTo("accessibility");
    assertThat(clickResult.path("changes").asText()).contains("Applied");
    assertThat(
            app.assertRefused(
                "set_value", "element: {name: 'Volume'}, value: 12", "invalid_argument", "no"))
        .contains("from 0 to 11");
    assertThat(getLoggedActions())
        .containsExactly(
            "invoke Apply",
            "toggle Agree 1",
            "value Name Zoë 李 😀",
            "mark Name 8 []",
            "number Volume 7.25");
  }

  @Test
  void expandsSelectsAndCollapsesElements() {
    app.assertConfirmed("set_value", "element: {name: 'Fruit'}, value: 'Banana'");
    app.assertConfirmed("perform_secondary_action", "element: {name: 'Europe'}, action: 'Expand'");

    assertThat(app.readTree()).contains("Fruit Value: Banana", "tree item Portugal");
    assertThat(getLoggedActions())
        .containsExactly("expand Fruit", "select Banana", "collapse Fruit", "expand Europe");
  }

  @Test
  void scrollsListAndClicksOffscreenItem() {
    app.assertConfirmed("scroll", "element: {name: 'Rows'}, scrollY: 40");
    assertThat(app.readTree()).contains("Row 2", "Row 5").doesNotContain("Row 1", "Row 6");

    app.assertConfirmed("click", "element: {name: 'Row 11'}");

    assertThat(getLoggedActions())
        .containsExactly("scroll Rows -1 25", "reveal Row 11", "select Row 11");
  }

  @Test
  void readsAndSelectsTextAfterEmojiAndLineBreak() {
    assertThat(app.callMethod("read_text", "element: {name: 'Notes'}").path("text").asText())
        .isEqualTo("one 😀\ntwo three");

    app.assertConfirmed("select_text", "element: {name: 'Notes'}, text: 'two'");

    assertThat(getLoggedActions()).containsExactly("mark Notes 8 [two]");
    assertThat(
            app.callMethod("get_window_state", "include_text: true, include_screenshot: false")
                .at("/accessibility/selected_text")
                .asText())
        .isEqualTo("two");
  }

  @Test
  void rejectsPostedInputForUnsupportedToolkit() {
    app.assertRefused("type_text", "text: 'lost'", "background_unavailable", "no");
    app.assertRefused("click", "x: 5, y: 5", "background_unavailable", "no");

    assertThat(getLoggedActions()).isEmpty();
  }

  @Test
  void selfTestFailsWhenUiAutomationCannotReadWindow() {
    // Otherwise a second helper process would write its reference counts to the same file.
    injectFaults("count apart");

    ProcessResult result = wine.runLauncher("", "doctor", "--self-test");

    assertThat(result.stdout()).containsPattern("FAIL +test read +UI Automation could not read");
    assertThat(result.exitCode()).isEqualTo(1);
  }

  @Test
  void readsTableThroughGridPattern() {
    assertThat(app.callMethod("read_table", "element: {name: 'Stock'}").toString())
        .isEqualTo("[[\"Item\",\"Count\"],[\"Nails\",\"40\"],[\"Screws\",\"7\"]]");
  }

  @Test
  void rejectsRemovedElementAsStale() {
    int elementIndex =
        app.callMethod("find", "element: {name: 'Fleeting'}").path(0).path("index").asInt();

    injectFaults("Fleeting gone");

    app.assertRefused("click", "element_index: " + elementIndex, "stale", "no");
    assertThat(getLoggedActions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "GetPattern fail 80004005, unsupported, no",
    "GetPattern fail 80040201, stale, no",
    "GetPattern fail 80131505, not_responding, no",
    "Invoke fail 80040200, disabled, unknown",
    "Invoke fail 80131505, not_responding, unknown",
    "Invoke fail 80131509, unsupported, unknown"
  })
  void failedCallReportsErrorCodeAndSentState(
      String fault, String expectedCode, String expectedSentState) {
    injectFaults(fault);

    app.assertRefused("click", "element: {name: 'Apply'}", expectedCode, expectedSentState);

    assertThat(getLoggedActions()).isEmpty();
  }

  @Test
  void fallsBackToControlMessagesWhenTraversalFails() {
    wine.spawnProgram(WineDesktop.FORM_EXECUTABLE);
    server.runCellForText("var form = await sky.wait_for({title: 'Form', timeout_ms: 60000})");
    WindowClient form = new WindowClient(server, "form");
    injectFaults("GetElement fail");
    app.assertConfirmed("set_window_frame", "width: 650");

    assertThat(app.readTree())
        .contains("UI Automation could not read", "0x8007000E")
        .doesNotContain("Apply");
    assertThat(wine.readLog()).contains("read");
    form.assertConfirmed("click", "element: {name: 'I agree'}");
    form.assertConfirmed("close_window", "");
  }

  @Test
  void interruptCancelsHungCallWithoutPerformingAction() {
    injectFaults("GetPattern hang");
    CompletableFuture<ToolResult> clickResult =
        server.startCell("await sky.click({window: app, element: {name: 'Apply'}})");
    wine.awaitLog("hanging in GetPattern");

    server.interruptTurn();

    assertThat(ProcessControl.awaitResult(clickResult).isError()).isTrue();
    assertThat(app.callMethod("read_table", "element: {name: 'Rows'}").size()).isEqualTo(12);
    int initialReferenceCount = readReferenceCounts().getFirst();
    injectFaults("");
    // The task has finished when it has released its element.
    Awaitility.await().until(() -> readReferenceCounts().getFirst() < initialReferenceCount);
    assertThat(getLoggedActions()).containsExactly("hanging in GetPattern");
  }

  @Test
  void referenceCountIsStableAfterRepeatedReads() {
    app.assertConfirmed("click", "element: {name: 'Apply'}");
    List<Integer> initialReferenceCounts = readReferenceCounts();

    server.runCellForText(
        "for (let i = 0; i < 20; i++) await sky.click({window: app, element: {name: 'Apply'}})");

    assertThat(getLoggedActions()).hasSize(21);
    assertThat(readReferenceCounts()).isEqualTo(initialReferenceCounts);
  }

  private static List<String> getLoggedActions() {
    return wine.readLog().stream().filter(line -> !line.equals("read")).toList();
  }

  private static void injectFaults(String faultSpec) {
    WineDesktop.writeFile(WineDesktop.TEST_DIRECTORY + "\\apps\\faults", faultSpec);
  }

  /** Returns the counts of live references to elements and to other objects. */
  private static List<Integer> readReferenceCounts() {
    try {
      ByteBuffer counts =
          ByteBuffer.wrap(
                  Files.readAllBytes(
                      WineDesktop.toHostPath(WineDesktop.TEST_DIRECTORY + "\\apps\\references")))
              .order(ByteOrder.LITTLE_ENDIAN);
      return List.of(counts.getInt(), counts.getInt());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
