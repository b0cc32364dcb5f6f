package dev.skyrepl.acceptance.act;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests that the X server's devices, keymap, input shapes and selections are restored. */
class DesktopStateTest extends SharedDesktopTestBase {
  private static final String NAME_TARGET = "element: {role: 'text field', name: 'Name'}, ";

  /** An environment variable that identifies the processes of one server. */
  private static final String MARKER_VARIABLE = "SKY_TEST_EXITING_SERVER";

  @Test
  void normalExitPreservesDevicesKeymapAndSelections() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5);
        FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
      createClient(form);
      copyText("clipboard", "copied by the user");
      copyText("primary", "selected by the user");
      List<String> initialState = readDesktopState();

      desktop.getEnvironment().put(MARKER_VARIABLE, "1");
      try (ServerProcess exitingServer = desktop.startMcpServer("--allow-app", "*")) {
        desktop.getEnvironment().remove(MARKER_VARIABLE);
        WindowClient windowClient = new WindowClient(exitingServer, form.getWindowExpression());
        windowClient.assertConfirmed("paste", NAME_TARGET + "text: 'pasted'");
        windowClient.assertConfirmed("set_value", NAME_TARGET + "value: 'αβγ'");
        assertThat(readDesktopState()).isEqualTo(initialState);
        WindowClient editorClient = new WindowClient(exitingServer, editor.getWindowExpression());
        editorClient.assertConfirmed("type_text", "element: {name: 'Search'}, text: 'one two'");
        editorClient.assertConfirmed("select_text", "element: {name: 'Search'}, text: 'two'");
      }

      assertThat(form.readEventValues("change", "Name")).contains("pasted").last().isEqualTo("αβγ");
      WindowFinder.awaitCondition()
          .untilAsserted(() -> assertThat(readDesktopState()).isEqualTo(initialState));
      assertThat(findSelectionOwnerProcesses()).isNotEmpty();
      copyText("clipboard", "copied later");
      copyText("primary", "selected later");
      ProcessControl.awaitExit(this::findSelectionOwnerProcesses);
    }
  }

  @Test
  void nextServerRestoresKeymapAndPreservesClipboardAfterKill() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5);
        FixtureWindow editor = new FixtureWindow(desktop, "editor");
        ServerProcess killedServer = desktop.startMcpServer("--allow-app", "*")) {
      createClient(form);
      copyText("clipboard", "copied before the kill");
      List<String> initialState = readDesktopState();
      String initialKeymap = readKeymap();
      new WindowClient(killedServer, form.getWindowExpression())
          .assertConfirmed("paste", NAME_TARGET + "text: 'pasted'");

      var unused =
          killedServer.startCell(
              new WindowClient(killedServer, editor.getWindowExpression())
                  .buildCall(
                      "type_text", "element: {name: 'Body'}, text: 'αβγδεζηθικ'.repeat(1000)"));
      WindowFinder.awaitCondition()
          .until(() -> !editor.readEventValues("change", "Body").isEmpty());
      killProcessTree(killedServer);
      assertThat(readKeymap()).isNotEqualTo(initialKeymap);
      startAndListWindows();

      assertThat(readDesktopState()).isEqualTo(initialState);
    }
  }

  @Test
  void nextServerRestoresButtonsLocksAndInputShapesAfterKill() {
    try (FixtureWindow canvas = new FixtureWindow(desktop, "canvas");
        ServerProcess killedServer =
            desktop.startMcpServer("--allow-app", "*", "--allow-foreground")) {
      createClient(canvas, "Canvas");
      String occludingWindowId = Long.toString(user.getWindowId());
      desktop.runCommand("wmctrl", "-i", "-r", occludingWindowId, "-b", "add,above");
      String initialDeviceState = readDeviceState();
      String initialWindowId = findWindowAt(canvas, 20, 50);

      String dragArguments =
          "from_x: 20, from_y: 50, to_x: 380, to_y: 50, modifiers: ['shift'], delivery_mode: 'foreground'";
      var unused =
          killedServer.startCell(
              new WindowClient(killedServer, canvas.getWindowExpression())
                  .buildCall("drag", dragArguments));
      WindowFinder.awaitCondition().until(() -> !canvas.readEventValues("dragged", "").isEmpty());
      killProcessTree(killedServer);
      assertThat(readDeviceState()).isNotEqualTo(initialDeviceState);
      startAndListWindows();

      WindowFinder.awaitCondition()
          .untilAsserted(() -> assertThat(readDeviceState()).isEqualTo(initialDeviceState));
      assertThat(findWindowAt(canvas, 20, 50)).isEqualTo(initialWindowId);
      desktop.runCommand("wmctrl", "-i", "-r", occludingWindowId, "-b", "remove,above");
    }
  }

  @Test
  void removesMasterDeviceLeakedByEarlierRelease() {
    String initialState = desktop.runCommand("xinput", "list", "--short");
    desktop.runCommand("xinput", "create-master", "sky-repl", "0");

    startAndListWindows();

    assertThat(desktop.runCommand("xinput", "list", "--short")).isEqualTo(initialState);
  }

  @Test
  void onlyTargetReceivesPastedText() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5)) {
      WindowClient windowClient = createClient(form);
      copyText("clipboard", "the user's text");

      CompletableFuture<ToolResult> pasteFuture =
          server.startCell(
              "for (let i = 0; i < 40; i++) await "
                  + windowClient.buildCall("paste", NAME_TARGET + "text: 'x'"));
      List<String> clipboardSamples = new ArrayList<>();
      do {
        clipboardSamples.add(readSelection("clipboard"));
      } while (!pasteFuture.isDone());

      pasteFuture.join().requireSuccess();
      assertThat(clipboardSamples).hasSizeGreaterThan(5).containsOnly("the user's text");
      form.awaitEvent("change", "Name", "x".repeat(40));
    }
  }

  @Test
  void restoresPrimarySelectionWhenGtkOwnerExits() {
    try (FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
      WindowClient windowClient = createClient(editor, "Search");
      copyText("primary", "selected before the action");
      windowClient.assertConfirmed("set_value", "element: {name: 'Search'}, value: 'one two'");
      windowClient.assertConfirmed("select_text", "element: {name: 'Search'}, text: 'two'");
      assertThat(readSelection("primary")).isEqualTo("two");
    }

    WindowFinder.awaitCondition()
        .until(() -> readSelection("primary").equals("selected before the action"));
  }

  @Test
  void destroyingWindowUnderPointerWithQueuedKeysDoesNotCrashXServer() throws IOException {
    try (FixtureWindow editor = new FixtureWindow(desktop, "editor")) {
      WindowClient windowClient = createClient(editor, "Body");
      String script =
          FixtureForm.FIXTURES_DIRECTORY.resolve("act/destroy_under_pointer.py").toString();
      Process xClient =
          desktop.spawnProcess(
              desktop.buildCommand(script).redirectOutput(ProcessBuilder.Redirect.PIPE));
      assertThat(xClient.inputReader(UTF_8).readLine()).isEqualTo("mapped");
      CompletableFuture<ToolResult> typingFuture =
          server.startCell(
              "await "
                  + windowClient.buildCall(
                      "type_text", "element: {name: 'Body'}, text: 'x'.repeat(1000)"));
      WindowFinder.awaitCondition()
          .until(() -> !editor.readEventValues("change", "Body").isEmpty());

      xClient.getOutputStream().close();

      assertThat(ProcessControl.awaitResult(xClient.onExit()).exitValue()).isZero();
      typingFuture.join().requireSuccess();
      editor.awaitEvent("change", "Body", "x".repeat(1000));
    }
  }

  @Test
  void concurrentServersTypeIntoSeparateFields() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5);
        ServerProcess secondServer = desktop.startMcpServer("--allow-app", "*")) {
      WindowClient windowClient = createClient(form);
      new WindowClient(secondServer, form.getWindowExpression()).awaitElement("{name: 'Count'}");
      String loopPrefix = "for (let i = 0; i < 5; i++) await ";

      CompletableFuture<ToolResult> firstFuture =
          server.startCell(
              loopPrefix
                  + windowClient.buildCall("type_text", NAME_TARGET + "text: 'a'.repeat(200)"));
      secondServer.runCellForText(
          loopPrefix
              + windowClient.buildCall(
                  "type_text", "element: {name: 'Notes'}, text: 'b'.repeat(200)"));
      firstFuture.join().requireSuccess();

      assertThat(form.readEventValues("change", "Name")).last().isEqualTo("a".repeat(1000));
      assertThat(form.readEventValues("change", "Notes")).last().isEqualTo("b".repeat(1000));
    }
  }

  @Nested
  class InputContractTests extends GtkInputContract {
    InputContractTests() {
      super(desktop, server);
    }

    @Override
    protected List<String> getDeliveryModes() {
      return List.of("background", "foreground");
    }

    @Override
    protected void activateUserWindow() {
      user.activateWindow();
    }

    @Override
    protected void assertUserWindowFocused() {
      user.assertFocusAndPointerUnchanged();
    }

    @Override
    protected void copyText(String text) {
      DesktopStateTest.this.copyText("clipboard", text);
    }

    @Override
    protected String readClipboardText() {
      return readSelection("clipboard");
    }

    /** Also asserts that the lock state, the keymap and the input shapes are restored. */
    @Override
    @ParameterizedTest
    @MethodSource("getAbortCases")
    protected void abortedDragReleasesButtonAndModifier(AbortCause cause, String deliveryMode) {
      String occludingWindowId = findWindowAt(pad, 50, 90);
      user.activateWindow();
      desktop.runCommand("xdotool", "key", "Caps_Lock");
      try {
        String initialDeviceState =
            WindowFinder.awaitCondition()
                .until(() -> readDeviceState(), state -> state.contains("modifiers 2"));
        String initialKeymap = readKeymap();

        super.abortedDragReleasesButtonAndModifier(cause, deliveryMode);

        WindowFinder.awaitCondition()
            .untilAsserted(() -> assertThat(readDeviceState()).isEqualTo(initialDeviceState));
        assertThat(readKeymap()).isEqualTo(initialKeymap);
        user.assertFocusAndPointerUnchanged();
        assertThat(findWindowAt(pad, 50, 90)).isEqualTo(occludingWindowId);
      } finally {
        desktop.runCommand(
            FixtureForm.FIXTURES_DIRECTORY.resolve("act/devices.py").toString(), "0", "0");
      }
    }
  }

  private List<String> readDesktopState() {
    return List.of(
        desktop.runCommand("xinput", "list", "--short"),
        readDeviceState(),
        readKeymap(),
        readSelection("clipboard"),
        readSelection("primary"));
  }

  private List<ProcessHandle> findSelectionOwnerProcesses() {
    return ProcessControl.findByEnvironmentVariable(MARKER_VARIABLE, "1");
  }

  private void startAndListWindows() {
    try (ServerProcess nextServer = desktop.startMcpServer()) {
      nextServer.runCellForText("await sky.list_windows()");
    }
  }

  /**
   * Sends SIGSTOP to all processes before SIGKILL, so that none detects an exit and runs cleanup.
   */
  private static void killProcessTree(ServerProcess killedServer) {
    List<ProcessHandle> processes =
        Stream.concat(
                Stream.of(killedServer.getProcess().toHandle()),
                killedServer.getProcess().descendants())
            .toList();
    processes.forEach(process -> ProcessControl.sendSignal(process, "STOP"));
    processes.forEach(ProcessHandle::destroyForcibly);
    ProcessControl.awaitExit(() -> processes);
  }

  private void copyText(String selection, String text) {
    Path file = TestFiles.writeString(desktop.getHome().getPath().resolve(selection), text);
    desktop.spawnProcess("xclip", "-quiet", "-selection", selection, file.toString());
    WindowFinder.awaitCondition().until(() -> readSelection(selection).equals(text));
  }

  private String readSelection(String selection) {
    return ProcessResult.of(desktop.buildCommand("xclip", "-o", "-selection", selection), "")
        .stdout();
  }
}
