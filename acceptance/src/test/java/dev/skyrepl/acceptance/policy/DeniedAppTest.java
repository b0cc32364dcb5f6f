package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.FormEvent;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.api.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests every {@code Method} against apps that the caller is not authorized to access. */
class DeniedAppTest {
  private static final String DENIED_TITLE = "Payroll";
  private static final String[] SERVER_OPTIONS = {
    "--allow-app",
    "gtk3-form",
    "--allow-app",
    "qt5-form",
    "--deny-app",
    "qt5-form",
    "--allow-foreground"
  };

  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  private static ServerProcess cellServer;
  private static ServerProcess directToolServer;
  private static FixtureForm allowedForm;
  private static FixtureForm deniedForm;
  private static FixtureForm unapprovedForm;

  @BeforeAll
  static void startServersAndForms() {
    cellServer = desktop.startMcpServer(SERVER_OPTIONS);
    directToolServer =
        desktop.startMcpServer(
            Stream.concat(Stream.of(SERVER_OPTIONS), Stream.of("--tools", "direct"))
                .toArray(String[]::new));
    allowedForm = FixtureForm.start(desktop, Toolkit.GTK3);
    deniedForm = FixtureForm.start(desktop, Toolkit.QT5, DENIED_TITLE);
    unapprovedForm = FixtureForm.start(desktop, Toolkit.QT6);
  }

  @BeforeEach
  void arrangeWindows() {
    moveWindow(allowedForm, 20, 40);
    moveWindow(deniedForm, 700, 40);
    moveWindow(unapprovedForm, 20, 600);
    allowedForm.clearEvents();
  }

  /** Sends a final sentinel key, whose log entry proves that all earlier events were processed. */
  @AfterEach
  void assertUnauthorizedAppsReceivedNoInput() {
    for (FixtureForm form : List.of(deniedForm, unapprovedForm)) {
      desktop.runCommand(
          "xdotool", "windowactivate", "--sync", formatWindowId(form), "key", "ctrl+k");
      form.awaitEvent("shortcut", "ctrl+k");
      assertThat(form.readEvents()).containsExactly(new FormEvent("shortcut", "ctrl+k", ""));
      form.clearEvents();
    }
  }

  private static String formatWindowId(FixtureForm form) {
    return Long.toString(form.getWindowId());
  }

  private static void moveWindow(FixtureForm form, int x, int y) {
    desktop.runCommand(
        "wmctrl", "-i", "-r", formatWindowId(form), "-e", "10,%d,%d,-1,-1".formatted(x, y));
    WindowFinder.awaitCondition().until(() -> getWindowPosition(form).equals(List.of(x, y)));
  }

  private static List<Integer> getWindowPosition(FixtureForm form) {
    return Pattern.compile("Absolute upper-left .: +(-?\\d+)")
        .matcher(desktop.runCommand("xwininfo", "-id", formatWindowId(form)))
        .results()
        .map(match -> Integer.valueOf(match.group(1)))
        .toList();
  }

  private static List<ToolResult> callViaCellAndDirectTool(Method method, ObjectNode arguments) {
    return List.of(
        cellServer.runCell(
            "nodeRepl.write(JSON.stringify(await sky.%s(%s)))"
                .formatted(method.getWireName(), arguments)),
        directToolServer.callTool(method.getWireName(), arguments));
  }

  @Test
  void noMethodReadsOrModifiesDeniedApp() {
    for (Method method : Method.values()) {
      for (FixtureForm form : List.of(deniedForm, unapprovedForm)) {
        for (ObjectNode arguments : SampleArguments.createArguments(method, form)) {
          for (ToolResult result : callViaCellAndDirectTool(method, arguments)) {
            String call = method.getWireName() + arguments;
            assertThat(result.images()).as(call).isEmpty();
            assertThat(result.text())
                .as(call)
                .doesNotContain(DENIED_TITLE, "SN-1234", "Item 1", "Grace");
            if (method.getKind() == Method.Kind.LIST) {
              assertThat(result.requireSuccess()).as(call).contains(formatWindowId(form));
            } else {
              assertThat(result.isError()).as(call).isTrue();
              assertThat(result.text())
                  .as(call)
                  .contains("denied", form == deniedForm ? "--deny-app" : "--allow-app qt6-form");
            }
          }
        }
      }
    }
    assertThat(getWindowPosition(deniedForm)).containsExactly(700, 40);
    assertThat(getWindowPosition(unapprovedForm)).containsExactly(20, 600);
  }

  @Test
  void waitForDoesNotRevealDeniedAppTitle() {
    JsonNode error = cellServer.evaluateError("sky.wait_for({title: /^Pay/, timeout_ms: 0})");

    assertThat(error.path("code").asText()).isEqualTo("not_found");
    assertThat(error.path("message").asText()).doesNotContain(DENIED_TITLE);
    assertThat(cellServer.evaluateJson("sky.wait_for({title: /^GTK3/})").path("id").asLong())
        .isEqualTo(allowedForm.getWindowId());
  }

  @ParameterizedTest
  @ValueSource(strings = {"background", "foreground"})
  void occludingDeniedAppIsNeitherCapturedNorClicked(String deliveryMode) {
    JsonNode buttonBounds =
        cellServer
            .evaluateJson(
                "sky.wait_for({window: %s, element: {role: 'button', name: 'Noop'}})"
                    .formatted(allowedForm.getWindowExpression()))
            .path("bounds");
    moveWindow(deniedForm, 20, 40);
    desktop.runCommand("wmctrl", "-i", "-r", formatWindowId(deniedForm), "-b", "add,above");
    desktop.runCommand("xdotool", "windowactivate", "--sync", formatWindowId(deniedForm));
    try {
      ToolResult screenshotResult =
          cellServer.runCell(
              "await sky.get_window_state({window: %s}); 0"
                  .formatted(allowedForm.getWindowExpression()));
      ToolResult clickResult =
          cellServer.runCell(
              "await sky.click({window: %s, x: %d, y: %d, delivery_mode: '%s'})"
                  .formatted(
                      allowedForm.getWindowExpression(),
                      buttonBounds.path("x").asInt() + 5,
                      buttonBounds.path("y").asInt() + 5,
                      deliveryMode));
      cellServer.runCell(
          "await sky.drag({window: %s, from_x: 200, from_y: 300, to_x: 250, to_y: 60, delivery_mode: '%s'})"
              .formatted(allowedForm.getWindowExpression(), deliveryMode));

      assertThat(screenshotResult.images()).hasSize(1);
      assertThat(
              ScreenshotAnalyzer.getColorFraction(
                  screenshotResult.images().getFirst(), ScreenshotAnalyzer.QT_BACKGROUND))
          .isLessThan(0.02);
      assertThat(
              ScreenshotAnalyzer.getColorFraction(
                  screenshotResult.images().getFirst(), ScreenshotAnalyzer.GTK_BACKGROUND))
          .isGreaterThan(0.3);
      if (deliveryMode.equals("background") || !clickResult.isError()) {
        allowedForm.awaitEvent("click", "Noop");
      }
    } finally {
      desktop.runCommand("wmctrl", "-i", "-r", formatWindowId(deniedForm), "-b", "remove,above");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"background", "foreground"})
  void dragEndingOnDeniedAppIsRejectedBeforeInput(String deliveryMode) {
    JsonNode error =
        cellServer.evaluateError(
            "sky.drag({window: %s, from_x: 200, from_y: 300, to_x: 900, to_y: 100, delivery_mode: '%s'})"
                .formatted(allowedForm.getWindowExpression(), deliveryMode));

    assertThat(error.path("code").asText()).as("%s", error).isIn("denied", "invalid_argument");
    assertThat(error.path("sent").asText()).isEqualTo("no");
    assertThat(allowedForm.readEvents()).isEmpty();
  }

  @Test
  void deniedAppFocusedDuringForegroundTypingReceivesNoKeys() {
    CompletableFuture<ToolResult> typingFuture =
        cellServer.startCell(
            "await sky.type_text({window: %s, element: {name: 'Notes', role: 'text field'}, text: 'word '.repeat(1000), delivery_mode: 'foreground'})"
                .formatted(allowedForm.getWindowExpression()));
    WindowFinder.awaitCondition()
        .until(() -> typingFuture.isDone() || !allowedForm.readEvents().isEmpty());

    desktop.runCommand("xdotool", "windowactivate", "--sync", formatWindowId(deniedForm));

    ToolResult result = ProcessControl.awaitResult(typingFuture);
    assertThat(result.isError()).as("%s", result).isTrue();
    assertThat(result.text()).containsPattern("\\d+ of 5,?000").doesNotContain(DENIED_TITLE);
    assertThat(allowedForm.awaitEvent("change", "Notes")).startsWith("w");
  }
}
