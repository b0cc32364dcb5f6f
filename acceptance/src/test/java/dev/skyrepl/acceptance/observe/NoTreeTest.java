package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests custom-drawn apps that have no accessibility tree. */
class NoTreeTest {
  private static final int ROUND_COUNT = Integer.getInteger("sky.chatRounds", 24);

  @AutoClose static TestDesktop desktop = TestDesktop.start();
  static ServerProcess server;

  @BeforeAll
  static void startServer() {
    server = desktop.startMcpServer("--allow-app", "*");
  }

  /** Returns "sent" on success, or the error code if no input was sent. */
  private static String attemptClick(WindowDriver window, String fields) {
    return server
        .evaluateJson(
            window.buildCall("click", fields)
                + ".then(() => 'sent', e => e.sent === 'no' ? e.code : e.message)")
        .asText();
  }

  private static String captureScreenshotArgument(WindowDriver window, String fields) {
    return "screenshotId: "
        + window.callMethod("get_window_state", fields).path("screenshots").path(0).path("id");
  }

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void clickNeverHitsRowOtherThanObservedRow() {
    Random random = new Random(28);
    int unchangedCount = 0;
    int falseStaleCount = 0;
    int movedCount = 0;
    List<String> expectedNames = new ArrayList<>();
    try (ChatFixture chat = new ChatFixture(desktop, server, "light", "en")) {
      WindowDriver window = chat.window;
      List<String> rowOrder = chat.sendCommand("tick");
      for (int round = 0; round < ROUND_COUNT; round++) {
        int rowIndex = random.nextInt(rowOrder.size());
        String targetName = rowOrder.get(rowIndex);
        // The first half of the rounds target a random point in the row, the second half an OCR
        // line.
        String target =
            round >= ROUND_COUNT / 2
                ? "element_index: "
                    + window.awaitElement("{text: '" + targetName + "'}").path("index")
                : "x: %d, y: %d, %s"
                    .formatted(
                        4 + random.nextInt(270),
                        ChatFixture.LIST_TOP
                            + rowIndex * ChatFixture.ROW_HEIGHT
                            + 4
                            + random.nextInt(ChatFixture.ROW_HEIGHT - 8),
                        captureScreenshotArgument(window, ""));
        window.runXdotool(
            "mousemove --window WINDOW 100 "
                + (ChatFixture.LIST_TOP + random.nextInt(8 * ChatFixture.ROW_HEIGHT)));
        boolean shuffled = random.nextBoolean();
        rowOrder = chat.sendCommand(shuffled ? "shuffle" : "tick");

        String clickOutcome = attemptClick(window, target);

        assertThat(clickOutcome).isIn("sent", "stale");
        if (clickOutcome.equals("sent")) {
          expectedNames.add(targetName);
          WindowFinder.awaitCondition()
              .until(() -> chat.readEvents("open").size() >= expectedNames.size());
        }
        unchangedCount += shuffled ? 0 : 1;
        falseStaleCount += !shuffled && clickOutcome.equals("stale") ? 1 : 0;
        movedCount += rowOrder.get(rowIndex).equals(targetName) ? 0 : 1;
      }
      chat.sendCommand("tick");
      System.out.printf(
          "%d rounds: target row moved in %d; %d of %d clicks rejected with the list "
              + "unchanged%n",
          ROUND_COUNT, movedCount, falseStaleCount, unchangedCount);
      assertThat(chat.readEvents("open"))
          .extracting(event -> event.path("value").asText())
          .isEqualTo(expectedNames);
    }
    assertThat(movedCount).isGreaterThan(ROUND_COUNT / 5);
    assertThat(falseStaleCount * 50).isLessThan(unchangedCount);
  }

  @ParameterizedTest
  @CsvSource({
    "light, en, Search, south, Project South, Chat with Project South, Write a message, Running late, Send",
    "dark, en, Search, Room, Room 18, Chat with Room 18, Write a message, On my way, Send",
    "light, zh, 搜索, 项目, 上海项目组, 正在和上海项目组聊天, 输入消息, 我马上到, 发送",
    "dark, zh, 搜索, 家庭, 家庭旅行, 正在和家庭旅行聊天, 输入消息, 今天下午出发, 发送"
  })
  void sendsMessageUsingOnlyTextSelectors(
      String theme,
      String language,
      String searchLabel,
      String query,
      String contact,
      String title,
      String messageFieldLabel,
      String text,
      String sendLabel) {
    try (ChatFixture chat = new ChatFixture(desktop, server, theme, language)) {
      WindowDriver window = chat.window;
      window.callMethod(
          "type_text",
          "element: {text: '%s'}, text: '%s', timeout_ms: 20000".formatted(searchLabel, query));
      window.awaitElementRemoved("{text: /Book Club|大学同学/}");
      window.callMethod("click", "element: {text: '%s'}".formatted(contact));
      window.awaitElement("{text: '%s'}".formatted(title));
      JsonNode typeVerdict =
          window.callMethod(
              "type_text", "element: {text: '%s'}, text: '%s'".formatted(messageFieldLabel, text));
      assertThat(typeVerdict.path("effect").asText()).isEqualTo("confirmed");
      assertThat(
              attemptClick(
                  window,
                  "element: {text: '%s'}, expect: {text: 'Chat with Somebody Else'}"
                      .formatted(sendLabel)))
          .isEqualTo("stale");
      window.callMethod(
          "click", "element: {text: '%s'}, expect: {text: '%s'}".formatted(sendLabel, title));

      WindowFinder.awaitCondition().until(() -> !chat.readEvents("send").isEmpty());
      assertThat(chat.readEvents("send"))
          .extracting(event -> event.path("name").asText() + ": " + event.path("value").asText())
          .containsExactly(contact + ": " + text);
    }
  }

  @Test
  void staleCheckAtRowBottomUsesSameRowName() {
    try (ChatFixture chat = new ChatFixture(desktop, server, "light", "en")) {
      List<String> rowOrder = chat.sendCommand("tick");
      for (int checkedCount = 0; checkedCount < 2; ) {
        String screenshotArgument = captureScreenshotArgument(chat.window, "");
        List<String> previousOrder = rowOrder;
        rowOrder = chat.sendCommand("shuffle");
        for (int rowIndex = 0; rowIndex + 1 < rowOrder.size(); rowIndex++) {
          if (!rowOrder.get(rowIndex).equals(previousOrder.get(rowIndex))
              && rowOrder.get(rowIndex + 1).equals(previousOrder.get(rowIndex + 1))) {
            String point =
                "x: 200, y: %d, %s"
                    .formatted(
                        ChatFixture.LIST_TOP + (rowIndex + 1) * ChatFixture.ROW_HEIGHT - 2,
                        screenshotArgument);
            assertThat(attemptClick(chat.window, point)).isEqualTo("stale");
            checkedCount++;
          }
        }
      }
    }
  }

  @Test
  void repaintAndUndeliveredTextAreNotConfirmed() {
    try (ChatFixture chat = new ChatFixture(desktop, server, "light", "en")) {
      JsonNode clickVerdict = chat.window.callMethod("click", "element: {text: 'Book Club'}");
      assertThat(clickVerdict.path("effect").asText()).isEqualTo("unverifiable");
      assertThat(clickVerdict.path("changes").asText()).contains("Chat with Book Club");

      JsonNode typeVerdict = chat.window.callMethod("type_text", "text: 'Book Club'");
      assertThat(typeVerdict.path("effect").asText()).isNotEqualTo("confirmed");
    }
  }

  @Test
  void staleCheckIgnoresCaretButDetectsTypedTextAndResize() {
    try (ChatFixture chat = new ChatFixture(desktop, server, "dark", "en")) {
      WindowDriver window = chat.window;
      chat.sendCommand("tick");
      chat.sendCommand("tick");
      String searchFieldTarget = "x: 150, y: 28, " + captureScreenshotArgument(window, "");
      assertThat(attemptClick(window, searchFieldTarget)).isEqualTo("sent");
      assertThat(attemptClick(window, searchFieldTarget))
          .as("click result while the caret is visible")
          .isEqualTo("sent");

      window.callMethod("type_text", "text: 'book'");
      window.awaitElement("{text: /^book/}");
      assertThat(attemptClick(window, searchFieldTarget)).isEqualTo("stale");

      String emptyAreaTarget = "x: 500, y: 300, " + captureScreenshotArgument(window, "");
      window.runXdotool("windowsize --sync WINDOW 700 500");
      assertThat(window.callForError("click", emptyAreaTarget).path("message").asText())
          .contains("resized");
    }
  }

  @Test
  void regionScreenshotHasFullResolutionAndMapsPointsToWindow() {
    try (ChatFixture chat = new ChatFixture(desktop, server, "light", "en")) {
      WindowDriver window = chat.window;
      window.runXdotool("windowmove WINDOW 0 0 windowsize --sync WINDOW 1900 600");
      List<String> rowOrder = chat.sendCommand("tick");
      window.awaitElement("{text: 'Book Club'}");

      JsonNode croppedScreenshot =
          window
              .callMethod("get_window_state", "region: {x: 0, y: 185, width: 231, height: 93}")
              .path("screenshots")
              .path(0);

      assertThat(
              List.of(
                  croppedScreenshot.path("width").asInt(),
                  croppedScreenshot.path("height").asInt(),
                  croppedScreenshot.path("originY").asInt()))
          .containsExactly(280, 113, 185);
      assertThat(
              attemptClick(window, "x: 200, y: 62, screenshotId: " + croppedScreenshot.path("id")))
          .isEqualTo("sent");
      WindowFinder.awaitCondition().until(() -> !chat.readEvents("open").isEmpty());
      assertThat(chat.readEvents("open").getFirst().path("value").asText())
          .isEqualTo(rowOrder.get(4));
      assertThat(
              window
                  .callForError("get_window_state", "region: {x: 5000, y: 0, width: 9, height: 9}")
                  .path("message")
                  .asText())
          .contains("outside the window");
    }
  }

  @Test
  void operatesInaccessibleCalculatorThroughOcrLabels() {
    ProcessBuilder builder = desktop.buildCommand("galculator");
    builder.environment().put("NO_AT_BRIDGE", "1");
    Process calculator = desktop.spawnProcess(builder);
    try {
      WindowDriver window =
          WindowDriver.attachAndAwaitElement(
              desktop, server, WindowFinder.awaitWindow(desktop, "^galculator$"), "sqrt");
      assertThat(window.readAccessibility("").path("degraded").asText())
          .contains("no accessibility tree", "flagged ocr");
      window.callMethod("type_text", "text: '1369'");
      window.awaitElement("{text: '1369'}");
      window.callMethod("click", "element: {text: 'sqrt'}");
      window.awaitElement("{text: '37'}");
    } finally {
      calculator.destroy();
    }
  }

  @Test
  void ocrAddsOnlyMissingTextAndOnlyOnRequest() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowDriver window = WindowDriver.of(desktop, server, form);
      assertThat(window.readTree("ocr: true"))
          .contains("button Open Dialog", "text (ocr) Notes")
          .doesNotContain("(ocr) Open Dialog");
      assertThat(window.readTree()).doesNotContain("(ocr)");
    }
  }

  @Test
  void missingTesseractIsReportedAndCoordinateClicksWork() {
    desktop.getEnvironment().put("SKY_REPL_TESSERACT", "libtesseract-absent.so");
    try (ServerProcess serverWithoutOcr = desktop.startMcpServer("--allow-app", "*");
        ChatFixture chat = new ChatFixture(desktop, serverWithoutOcr, "light", "en")) {
      assertThat(chat.window.readAccessibility("").path("degraded").asText())
          .contains("install the package tesseract-ocr");
      assertThat(
              chat.window
                  .callForError("click", "element: {text: 'Search'}, timeout_ms: 0")
                  .path("message")
                  .asText())
          .contains("tesseract-ocr");
      chat.window.callMethod("click", "x: 100, y: 80");
      WindowFinder.awaitCondition().until(() -> !chat.readEvents("open").isEmpty());
    } finally {
      desktop.getEnvironment().remove("SKY_REPL_TESSERACT");
    }
  }
}
