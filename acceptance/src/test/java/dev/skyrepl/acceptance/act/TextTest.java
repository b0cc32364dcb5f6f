package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that text is delivered unmodified and only to its target. */
class TextTest extends SharedDesktopTestBase {
  private static final String NAME_TARGET = "element: {role: 'text field', name: 'Name'}, ";
  private static final String PRINTABLE_ASCII =
      IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());

  @ParameterizedTest
  @CsvSource({"GTK3, background", "QT5, background", "QT5, foreground"})
  void textAndShortcutsAreIndependentOfLayoutAndCapsLock(Toolkit toolkit, String deliveryMode) {
    try (FixtureForm form = FixtureForm.start(desktop, toolkit)) {
      WindowClient client = createClient(form);
      String deliveryOption = ", delivery_mode: '" + deliveryMode + "'";
      for (String layout : List.of("de 0 0", "de 0 2", "us,ru 1 0", "us,ru 1 2", "ru 0 0")) {
        List<String> layoutFields = List.of(layout.split(" "));
        setKeyboardState(layoutFields.get(0), layoutFields.get(1), layoutFields.get(2));
        String initialKeymap = readKeymap();
        String initialDeviceState = readDeviceState();
        client.callMethod("set_value", NAME_TARGET + "value: ''" + deliveryOption);

        client.assertConfirmed(
            "type_text",
            NAME_TARGET + "text: " + WindowClient.quoteString(PRINTABLE_ASCII) + deliveryOption);
        assertThat(form.readEventValues("change", "Name"))
            .as(layout)
            .last()
            .isEqualTo(PRINTABLE_ASCII);
        // A GTK 3 entry has no undo.
        for (String key :
            toolkit == Toolkit.GTK3 ? List.of("ctrl+a", "Delete") : List.of("ctrl+z")) {
          client.assertConfirmed("press_key", "key: '" + key + "'" + deliveryOption);
        }
        assertThat(form.readEventValues("change", "Name").getLast())
            .as("text after undo with layout " + layout)
            .hasSizeLessThan(PRINTABLE_ASCII.length());

        assertThat(readKeymap()).isEqualTo(initialKeymap);
        assertThat(readDeviceState()).isEqualTo(initialDeviceState);
      }
    } finally {
      setKeyboardState("us", "0", "0");
    }
  }

  @Test
  void textSubmittedByReturnIsNeverReportedAsNoop() {
    try (FixtureWindow app = new FixtureWindow(desktop, "messenger")) {
      WindowClient client = createClient(app, "Message");
      String messageTarget = "element: {name: 'Message'}, ";

      client.assertConfirmed("type_text", messageTarget + "text: 'Hello Ada\\n'");
      client.assertConfirmed("type_text", messageTarget + "text: 'Hello Ada\\n'");
      assertThat(client.callForEffect("type_text", messageTarget + "text: 'unseen\\n'"))
          .isEqualTo("unverifiable");

      assertThat(app.readEventValues("sent", ""))
          .containsExactly("Hello Ada", "Hello Ada", "unseen");
    }
  }

  @Test
  void slowAppReceivesHundredsOfUnmappedCharacters() {
    String text =
        IntStream.range(0, 500)
                .mapToObj(i -> Character.toString(0x4e00 + 7 * i))
                .collect(Collectors.joining())
            + " Привет ÀÉÎÕÜ ß 😀👩‍👩‍👧";
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      WindowClient client = createClient(app, "Body");
      String initialKeymap = readKeymap();
      writeClipboard("user clipboard text", "UTF8_STRING");

      user.typeTextDuring(
          () ->
              client.assertConfirmed(
                  "type_text", "element: {name: 'Body'}, text: " + WindowClient.quoteString(text)));

      assertThat(app.readEventValues("change", "Body")).last().isEqualTo(text);
      assertThat(app.readEventValues("change", "Search")).isEmpty();
      assertThat(readKeymap()).isEqualTo(initialKeymap);
      assertThat(readClipboard("UTF8_STRING")).isEqualTo("user clipboard text");
    }
  }

  @Test
  void pastePreservesNewlinesAndRestoresLargeCustomClipboard() {
    String userClipboard = "0123456789".repeat(200_000);
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5)) {
      WindowClient client = createClient(form);
      writeClipboard(userClipboard, "application/x-custom");

      client.assertConfirmed("paste", "element: {name: 'Notes'}, text: '\\ufeffone\\r\\ntwo 😀'");

      assertThat(form.readEventValues("change", "Notes")).containsExactly("one\ntwo 😀");
      assertThat(readClipboard("application/x-custom").equals(userClipboard))
          .as("clipboard content is restored")
          .isTrue();
    }
  }

  @Test
  void typingStopsAndReportsSentCountWhenAppMovesFocus() {
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      String message =
          createClient(app, "Body")
              .assertRefused(
                  "type_text", "element: {name: 'Autotab'}, text: 'x'.repeat(120)", "stale", "yes");

      assertThat(message).contains("Search", "first 50 of 120 characters");
      assertThat(app.readEventValues("change", "Search")).isEmpty();
    }
  }

  @Test
  void backgroundTypingContinuesWhileUserChangesFocus() {
    try (FixtureWindow otherWindow = new FixtureWindow(desktop, "delayed_enable");
        FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      CompletableFuture<ToolResult> typingFuture = startTyping(app, "background");
      desktop.runCommand(
          "xdotool", "windowactivate", "--sync", Long.toString(otherWindow.windowId));
      // The window manager must also detect a focus change to the window that is being typed in.
      desktop.runCommand("xdotool", "windowactivate", "--sync", Long.toString(app.windowId));
      user.activateWindow();

      assertThat(typingFuture.join().requireSuccess()).contains("confirmed");
      assertThat(app.readEventValues("change", "Body").getLast()).hasSize(1500);
    }
  }

  @Test
  void foregroundTypingStopsOnFocusLoss() {
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      CompletableFuture<ToolResult> typingFuture = startTyping(app, "foreground");
      desktop.runCommand("xdotool", "windowactivate", "--sync", Long.toString(user.getWindowId()));

      assertReportedCountMatchesText(typingFuture.join(), app);
    }
  }

  @Test
  void interruptReportsSentCount() {
    try (FixtureWindow app = new FixtureWindow(desktop, "editor")) {
      CompletableFuture<ToolResult> typingFuture = startTyping(app, "background");
      server.interruptTurn();

      assertReportedCountMatchesText(typingFuture.join(), app);
      assertThat(typingFuture.join().text()).contains("type_text (sent: ");
    }
  }

  private CompletableFuture<ToolResult> startTyping(FixtureWindow app, String deliveryMode) {
    String arguments =
        "element: {name: 'Body'}, text: 'x'.repeat(1500), delivery_mode: '%s'"
            .formatted(deliveryMode);
    CompletableFuture<ToolResult> typingFuture =
        server.startCell(
            "(await " + createClient(app, "Body").buildCall("type_text", arguments) + ").effect");
    WindowFinder.awaitCondition().until(() -> !app.readEventValues("change", "Body").isEmpty());
    return typingFuture;
  }

  private static void assertReportedCountMatchesText(ToolResult result, FixtureWindow app) {
    Matcher countMatcher =
        Pattern.compile("first (\\d+) of 1500 characters").matcher(result.text());
    assertThat(countMatcher.find()).as(result.text()).isTrue();
    app.awaitEvent("change", "Body", "x".repeat(Integer.parseInt(countMatcher.group(1))));
  }

  private void setKeyboardState(String layouts, String group, String lockedModifiers) {
    desktop.runCommand("setxkbmap", layouts);
    desktop.runCommand(
        FixtureForm.FIXTURES_DIRECTORY.resolve("act/devices.py").toString(),
        group,
        lockedModifiers);
  }

  private void writeClipboard(String content, String mimeType) {
    Path file = TestFiles.writeString(desktop.getHome().getPath().resolve("copied"), content);
    desktop.spawnProcess(
        "xclip", "-quiet", "-selection", "clipboard", "-t", mimeType, file.toString());
    WindowFinder.awaitCondition().until(() -> readClipboard(mimeType).equals(content));
  }

  private String readClipboard(String mimeType) {
    return ProcessResult.of(
            desktop.buildCommand("xclip", "-o", "-selection", "clipboard", "-t", mimeType), "")
        .stdout();
  }
}
