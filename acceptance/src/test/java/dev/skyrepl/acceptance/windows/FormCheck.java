package dev.skyrepl.acceptance.windows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.act.InputContract;
import dev.skyrepl.acceptance.act.WindowClient;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests standard controls through window messages, while a foreground window covers the form. */
class FormCheck {
  private static final int MAGENTA = 0xFF00FF;
  private static final int GREEN = 0x008000;

  @AutoClose static final WineDesktop wine = new WineDesktop();
  static ServerProcess server;
  static WindowClient form;

  @BeforeAll
  static void launchFormAndCoverWindow() throws IOException {
    String coverExecutable = WineDesktop.TEST_DIRECTORY + "\\apps\\user.exe";
    Files.copy(
        WineDesktop.toHostPath(WineDesktop.FORM_EXECUTABLE),
        WineDesktop.toHostPath(coverExecutable));
    wine.runProgram(WineDesktop.FORM_EXECUTABLE, "link", "Order Form");
    server = wine.startMcpServer("--allow-app", "*", "--allow-foreground");
    server.runCellForText("var form = await sky.launch_app({app: 'Order Form'})");
    form = new WindowClient(server, "form");
    wine.spawnProgram(coverExecutable, "cover");
    server.runCellForText("var coverWindow = await sky.wait_for({title: 'Cover'})");
  }

  @BeforeEach
  void activateCoverWindow() {
    server.runCellForText("await sky.activate_window({window: coverWindow})");
    wine.clearLog();
  }

  @Test
  void listsStartMenuAppWithWindow() {
    assertThat(
            server
                .evaluateJson(
                    "(await sky.list_apps()).filter(app => app.id === 'form').map(app => [app.displayName, app.isRunning, app.windows[0].title])")
                .toString())
        .isEqualTo("[[\"Order Form\",true,\"Form\"]]");
  }

  @Test
  void readsAllStandardControlsAndRedactsPassword() {
    assertThat(form.readTree())
        .containsPattern("text field( \\(focused\\))? Name")
        .containsPattern("password field.* Secret\n")
        .containsPattern("check box.* I agree")
        .containsPattern("combo box.* Fruit Value: \\w+")
        .containsPattern("list.* Cities Secondary Actions: Scroll")
        .containsPattern("slider.* Volume Value: \\d+")
        .containsPattern("tab.* Advanced")
        .containsPattern("tree item.* Europe")
        .doesNotContain("hunter2");
    assertThat(
            form.callMethod("read_table", "element: {role: 'table'}, range: 'A1:B41'").toString())
        .startsWith("[[\"File\",\"Size\"],[\"file0.txt\",\"0 KB\"]")
        .endsWith("[\"file39.txt\",\"390 KB\"]]");
  }

  @Test
  void fillsFormInBackground() {
    List<String> initialState = wine.readDesktopState();

    form.assertConfirmed("set_value", "element: {name: 'Name'}, value: ''");
    form.assertConfirmed("type_text", "element: {name: 'Name'}, text: 'Zoë 李'");
    form.assertConfirmed("set_value", "element: {name: 'Notes'}, value: 'one\\ntwo'");
    form.assertConfirmed("select_text", "element: {name: 'Notes'}, text: 'two'");
    form.assertConfirmed("paste", "element: {name: 'Notes'}, text: '2'");
    form.assertConfirmed("set_value", "element: {name: 'Secret'}, value: 'opensesame'");
    form.assertConfirmed("set_value", "element: {name: 'I agree'}, value: true");
    form.assertConfirmed("set_value", "element: {name: 'Fruit'}, value: 'Cherry'");
    form.assertConfirmed("click", "element: {name: 'City 33'}");
    form.assertConfirmed("set_value", "element: {name: 'Volume'}, value: 70");
    form.assertConfirmed("click", "element: {role: 'tab', name: 'Advanced'}");
    form.assertConfirmed("click", "element: {role: 'cell', name: 'file25.txt'}");
    form.assertConfirmed("perform_secondary_action", "element: {name: 'Europe'}, action: 'Expand'");
    form.awaitElement("{role: 'tree item', name: 'Portugal'}");
    form.assertConfirmed("click", "element: {name: 'Press'}");

    wine.awaitLog(
        "name=Zoë 李",
        "notes=one\\r\\ntwo",
        "notes=one\\r\\n2",
        "secret=opensesame",
        "agree=1",
        "fruit=2",
        "city=33",
        "volume=70",
        "tab=1",
        "file=25",
        "pressed");
    assertThat(wine.readLog()).containsOnlyOnce("pressed", "agree=1").doesNotContain("stray key");
    assertThat(wine.readDesktopState()).isEqualTo(initialState).contains("foreground=Cover");
  }

  @ParameterizedTest
  @ValueSource(strings = {"background", "foreground"})
  void deliversExactPointerAndKeyEvents(String deliveryMode) {
    List<String> initialState = wine.readDesktopState();
    String deliveryArgument = ", delivery_mode: '" + deliveryMode + "'";

    form.callMethod("click", "x: 400, y: 280, modifiers: ['ctrl']" + deliveryArgument);
    form.callMethod("click", "x: 440, y: 290, click_count: 2" + deliveryArgument);
    form.callMethod("click", "x: 480, y: 300, mouse_button: 'right'" + deliveryArgument);
    form.callMethod("scroll", "x: 400, y: 280, scrollY: 54" + deliveryArgument);
    form.callMethod("press_key", "key: 'ctrl+shift+F5'" + deliveryArgument);
    form.callMethod("press_key", "key: 'Left'" + deliveryArgument);

    assertThat(wine.readLog().stream().filter(line -> line.startsWith("pad")))
        .containsExactly(
            "pad down 400,280 ctrl",
            "pad up 400,280 ctrl",
            "pad down 440,290",
            "pad up 440,290",
            "pad double 440,290",
            "pad up 440,290",
            "pad right 480,300",
            "pad wheel -120",
            "pad key 74 ctrl shift",
            "pad key 25");
    assertThat(wine.readDesktopState())
        .isEqualTo(initialState)
        .contains("foreground=Cover", "down=0");
  }

  @Test
  void scrollsListByPages() {
    form.assertConfirmed("click", "element: {name: 'City 0'}");

    form.assertConfirmed("scroll", "element: {name: 'Cities'}, direction: 'down', pages: 2");

    assertThat(form.readTree()).contains("City 9").doesNotContain("City 0");
  }

  @Test
  void modalDialogAcceptsInputAndBlocksOwner() {
    JsonNode clickResult = form.callMethod("click", "element: {name: 'Ask'}");

    assertThat(clickResult.path("opened").path(0).path("title").asText()).isEqualTo("Question");
    form.assertRefused("close_window", "", "disabled", "no");
    form.assertConfirmed("click", "element: {name: 'No'}");
    wine.awaitLog("answer=7");
  }

  @Test
  void screenshotMasksOccludingWindow() {
    BufferedImage occludedScreenshot = form.captureScreenshots().getFirst();
    form.callMethod("activate_window", "");

    assertThat(countPixels(occludedScreenshot, MAGENTA)).isZero();
    assertThat(countPixels(occludedScreenshot, 0x606060)).isGreaterThan(50_000);
    assertThat(occludedScreenshot.getRGB(400, 280) & 0xFFFFFF).isEqualTo(GREEN);
    assertThat(countPixels(form.captureScreenshots().getFirst(), 0x606060)).isLessThan(1000);
    new WindowClient(server, "coverWindow")
        .assertRefused("get_window_state", "", "unsupported", "no");
  }

  @Test
  void clicksAndRestoresMinimizedWindow() {
    wine.runProgram(WineDesktop.FORM_EXECUTABLE, "minimise");
    try {
      form.assertConfirmed("click", "element: {name: 'Press'}");
      form.assertRefused("press_key", "key: 'a'", "background_unavailable", "no");
      form.assertRefused("get_window_state", "", "unsupported", "no");
    } finally {
      form.assertConfirmed("activate_window", "");
    }

    assertThat(wine.readLog()).containsOnlyOnce("pressed");
    // Wine maps and paints the window some time after it reports it as restored.
    Awaitility.await()
        .atMost(Checkout.WAIT_TIMEOUT)
        .until(() -> (form.captureScreenshots().getFirst().getRGB(400, 280) & 0xFFFFFF) == GREEN);
  }

  @Test
  void setsWindowFrame() {
    JsonNode originalFrame = server.evaluateJson("(await sky.get_window(form)).frame");

    form.assertConfirmed("set_window_frame", "x: 60, y: 90, width: 620, height: 390");

    form.assertConfirmed("set_window_frame", "..." + originalFrame);
  }

  @Test
  void frozenAppIsReportedAndReceivesNoDelayedInput() {
    form.assertRefused("click", "element: {name: 'Freeze'}", "not_responding", "yes");
    form.assertRefused("click", "element: {name: 'Press'}", "not_responding", "no");
    assertThat(server.evaluateJson("(await sky.list_windows()).map(w => w.title)").toString())
        .contains("Form");

    WineDesktop.writeFile(WineDesktop.TEST_DIRECTORY + "\\apps\\thaw", "");

    form.assertConfirmed("click", "element: {name: 'Press'}");
    assertThat(wine.readLog()).containsOnlyOnce("pressed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"background", "foreground"})
  void interruptStopsLoopAndPreservesVariables(String deliveryMode) {
    CompletableFuture<ToolResult> loopResult =
        server.startCell(
            "var rounds = 0; for (;; rounds++) await sky.click({window: form, element: {name: 'Press'}, delivery_mode: '%s'})"
                .formatted(deliveryMode));
    wine.awaitLog("pressed", "pressed", "pressed");

    server.interruptTurn();
    long pressCount = wine.readLog().stream().filter("pressed"::equals).count();

    assertThat(ProcessControl.awaitResult(loopResult).isError()).isTrue();
    assertThat(server.evaluateJson("rounds").asLong()).isBetween(pressCount - 1, pressCount);
    form.callMethod("click", "x: 400, y: 280");
    assertThat(wine.readLog().stream().filter("pressed"::equals).count()).isEqualTo(pressCount);
    assertThat(wine.readDesktopState()).contains("down=0");
  }

  @Test
  void deniesWinKeyAndExecutableArguments() {
    form.assertRefused("press_key", "key: 'win+r'", "denied", "no");
    form.assertRefused("press_key", "key: 'ctrl+Escape'", "denied", "no");
    form.assertRefused("press_key", "key: 'ctrl+nosuchkey'", "invalid_argument", "no");

    for (String argument : List.of("C:\\a.BAT", "C:\\a.lnk.", "file:///C:/a.%65xe", "/c")) {
      assertThat(
              server
                  .evaluateError(
                      "sky.launch_app({app: 'form', args: [%s]})"
                          .formatted(WindowClient.quoteString(argument)))
                  .path("code")
                  .asText())
          .as(argument)
          .isEqualTo("denied");
    }
  }

  @Nested
  class InputContractTests extends InputContract {
    InputContractTests() {
      super(320, 250);
    }

    @Override
    protected WindowClient getClient() {
      return form;
    }

    @Override
    protected List<String> readPadLog() {
      return wine.readLog().stream()
          .filter(line -> line.startsWith("pad "))
          .map(line -> line.substring("pad ".length()))
          .toList();
    }

    @Override
    protected List<String> getDeliveryModes() {
      return List.of("background", "foreground");
    }

    /** The enclosing class activates the cover window before each test. */
    @Override
    protected void activateUserWindow() {}

    @Override
    protected void assertUserWindowFocused() {
      WindowFinder.awaitCondition()
          .untilAsserted(
              () -> assertThat(wine.readDesktopState()).contains("foreground=Cover", "down=0"));
    }

    @Override
    protected void copyText(String text) {
      wine.runProgram(WineDesktop.FORM_EXECUTABLE, "copy", text);
    }

    @Override
    protected String readClipboardText() {
      return wine.readDesktopState().getFirst().substring("clipboard=".length());
    }

    /** Windows does not identify the reader, so the clipboard is restored immediately. */
    @Override
    protected String getDelayedPasteText(String userText) {
      return userText;
    }

    @Override
    protected ProcessHandle findHelper() {
      return wine.findHelper();
    }
  }

  private static long countPixels(BufferedImage image, int color) {
    return IntStream.of(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .filter(pixel -> (pixel & 0xFFFFFF) == color)
        .count();
  }
}
