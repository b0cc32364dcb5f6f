package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that no character is delivered after {@code turn_ended} has returned. */
class StopTypingTest extends SharedDesktopTestBase {
  /** A page that blocks for 2 ms per key and logs synchronously. */
  private static final String SLOW_PAGE =
      """
      <input aria-label="Slow"><script>
        oninput = ({ target }) => {
          for (const endTime = performance.now() + 2; performance.now() < endTime; );
          const request = new XMLHttpRequest();
          request.open("POST", "/log", false);
          request.send(JSON.stringify({ event: "change", name: "Slow", value: target.value }));
        };
      </script>
      """;

  @ParameterizedTest
  @CsvSource({"qt5, background", "qt5, foreground", "slow_field, background"})
  void nativeAppHandlesAllSentKeysBeforeInterruptReturns(String fixtureName, String deliveryMode) {
    try (FixtureWindow app =
        new FixtureWindow(desktop, fixtureName, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")) {
      CompletableFuture<ToolResult> typingFuture =
          startTyping(createClient(app, "Slow"), deliveryMode);
      WindowFinder.awaitCondition().until(() -> app.readEventValues("change", "Slow").size() > 30);

      server.interruptTurn();
      String textAtInterrupt = app.readEventValues("change", "Slow").getLast();

      assertThat(textAtInterrupt).hasSize(getSentCount(typingFuture.join()));
    }
  }

  @Test
  void slowPageHandlesAllSentKeysBeforeInterruptReturns() {
    try (FixtureForm form = FixtureForm.of(desktop, Toolkit.CHROMIUM).withHtml(SLOW_PAGE).start()) {
      CompletableFuture<ToolResult> typingFuture =
          startTyping(createClient(form.getWindowExpression(), "Slow"), "background");
      WindowFinder.awaitCondition().until(() -> form.readEventValues("change", "Slow").size() > 60);

      server.interruptTurn();
      String textAtInterrupt = form.readEventValues("change", "Slow").getLast();

      assertThat(textAtInterrupt).hasSize(getSentCount(typingFuture.join()));
    }
  }

  private CompletableFuture<ToolResult> startTyping(WindowClient client, String deliveryMode) {
    String arguments =
        "element: {name: 'Slow'}, text: 'x'.repeat(5000), delivery_mode: '%s'"
            .formatted(deliveryMode);
    return server.startCell("await " + client.buildCall("type_text", arguments));
  }

  private static int getSentCount(ToolResult result) {
    Matcher countMatcher =
        Pattern.compile("first (\\d+) of 5000 characters").matcher(result.text());
    assertThat(countMatcher.find()).as(result.text()).isTrue();
    return Integer.parseInt(countMatcher.group(1));
  }
}
