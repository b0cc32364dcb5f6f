package dev.skyrepl.acceptance.windows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.act.WindowClient;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ServerProcess;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the programs bundled with Wine, without UI Automation. */
class NotepadCheck {
  @AutoClose static final WineDesktop wine = new WineDesktop();
  static final ServerProcess server =
      wine.startMcpServer(
          "--allow-app", "*", "--allow-app", "notepad", "--allow-app", "winecfg.exe");

  @Test
  void typesUnicodeIntoNotepadAndSavesThroughDialog() {
    String filePath = WineDesktop.WORK_DIRECTORY + "\\grüße.txt";
    server.runCellForText("var notepad = await sky.launch_app({app: 'notepad'})");
    WindowClient notepad = new WindowClient(server, "notepad");
    assertThat(server.evaluateJson("[sky.target, notepad.app]").toString())
        .isEqualTo("[\"windows\",\"notepad\"]");

    notepad.assertConfirmed(
        "type_text", "element: {role: 'text field'}, text: 'Grüße, 世界 😀\\n\\tПривет'");
    assertThat(notepad.readTree()).contains("Value: Grüße, 世界 😀\\n\\tПривет", "status bar");
    notepad.assertConfirmed("select_text", "element: {role: 'text field'}, text: 'Привет'");
    notepad.assertConfirmed("type_text", "text: 'Olá'");

    JsonNode saveResult = notepad.callMethod("press_key", "key: 'ctrl+s'");
    server.runCellForText("var dialog = await sky.wait_for({app: 'notepad', title: 'Save As'})");
    WindowClient dialog = new WindowClient(server, "dialog");
    dialog.assertConfirmed(
        "set_value", "element: {name: 'File name'}, value: " + WindowClient.quoteString(filePath));
    dialog.assertConfirmed(
        "set_value", "element: {role: 'combo box', name: 'Encoding'}, value: 'Unicode (UTF-8)'");
    dialog.assertConfirmed("click", "element: {role: 'button', name: 'Save'}");
    server.runCellForText("await sky.wait_for({app: 'notepad', title: /grüße/})");

    assertThat(saveResult.path("route").asText()).isEqualTo("window_events");
    assertThat(WineDesktop.readFile(filePath)).isEqualTo("\uFEFFGrüße, 世界 😀\r\n\tOlá");
    notepad.assertConfirmed("close_window", "");
  }

  @Test
  void togglesCheckBoxAndSelectsComboItemInWinecfg() {
    String registryKey = "HKCU\\Software\\Wine";
    wine.runProgram(
        "reg", "add", registryKey + "\\X11 Driver", "/v", "GrabFullscreen", "/d", "N", "/f");
    wine.runProgram(
        "reg",
        "add",
        registryKey + "\\AppDefaults\\sample.exe",
        "/v",
        "Version",
        "/d",
        "win10",
        "/f");
    server.runCellForText("var settings = await sky.launch_app({app: 'winecfg'})");
    WindowClient settings = new WindowClient(server, "settings");

    settings.assertConfirmed("click", "element: {role: 'list item', name: 'sample.exe'}");
    settings.assertConfirmed("set_value", "element: {role: 'combo box'}, value: 'Windows 8.1'");
    settings.assertConfirmed("click", "element: {role: 'list item', name: 'Default Settings'}");
    settings.assertConfirmed("click", "element: {role: 'tab', name: 'Graphics'}");
    settings.assertConfirmed("click", "element: {role: 'check box', name: /capture the mouse/}");
    settings.assertConfirmed("click", "element: {role: 'button', name: 'OK'}");

    assertThat(wine.runForOutput("reg", "query", registryKey + "\\X11 Driver"))
        .containsPattern("GrabFullscreen\\s+REG_SZ\\s+Y");
    assertThat(wine.runForOutput("reg", "query", registryKey + "\\AppDefaults\\sample.exe"))
        .contains("win81");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cmd.exe",
        "CMD",
        "c:/WINDOWS/system32/../system32/Cmd.exe",
        "powershell",
        "wscript",
        "rundll32",
        "regedit"
      })
  void deniesLaunchOfCommandInterpreter(String program) {
    JsonNode error =
        server.evaluateError(
            "sky.launch_app({app: %s})".formatted(WindowClient.quoteString(program)));

    assertThat(error.path("code").asText()).isEqualTo("denied");
    assertThat(error.path("message").asText()).contains("is protected");
  }

  @Test
  void deniesUserOpenedConsoleAndRunDialog() {
    wine.spawnProgram("wineconsole", "cmd");
    wine.spawnProgram(WineDesktop.FORM_EXECUTABLE, "run");

    for (String app : List.of("conhost", "form")) {
      Awaitility.await()
          .atMost(Checkout.WAIT_TIMEOUT)
          .until(
              () ->
                  server
                      .evaluateJson(
                          "(globalThis.found = (await sky.list_windows()).find(w => w.app === '%s'))"
                              .formatted(app))
                      .isObject());
      WindowClient window = new WindowClient(server, "found");
      assertThat(server.evaluateJson("found.title").asText()).isEmpty();
      assertThat(window.assertRefused("type_text", "text: 'dir'", "denied", "no"))
          .contains(app.equals("form") ? "as a run dialog" : "as a terminal");
      window.assertRefused("get_window_state", "", "denied", "no");
    }
  }
}
