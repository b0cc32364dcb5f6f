package dev.skyrepl.acceptance.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ListingTest {
  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  private static ServerProcess server;
  private static long calculatorWindowId;
  private static FixtureForm form;
  private static FixtureForm deniedForm;
  private static long terminalWindowId;

  @BeforeAll
  static void openWindowsFromBackToFront() {
    desktop.spawnProcess("kcalc");
    server = desktop.startMcpServer("--deny-app", "QT5-FORM");
    calculatorWindowId = WindowFinder.awaitWindow(desktop, "KCalc$");
    form = FixtureForm.start(desktop, Toolkit.GTK3, "Zoë’s 表");
    deniedForm = FixtureForm.start(desktop, Toolkit.QT5);
    desktop.spawnProcess(
        "xterm", "-class", "kcalc", "-name", "kcalc", "-T", "Private", "-e", "cat");
    terminalWindowId = WindowFinder.awaitWindow(desktop, "^Private$");
  }

  private static JsonNode findApp(JsonNode apps, String id) {
    return apps.valueStream()
        .filter(app -> app.path("id").asText().equals(id))
        .findAny()
        .orElseThrow();
  }

  @Test
  void listsWindowsInStackingOrderWithRedactedWindowsLast() {
    JsonNode windows =
        server.evaluateJson(
            "(await sky.list_windows()).map(({app, id, title}) => [app, id, title])");

    assertThat(windows.toString())
        .isEqualTo(
            "[[\"gtk3-form\",%d,\"Zoë’s 表\"],[\"org.kde.kcalc\",%d,\"KCalc\"],[\"debian-xterm\",%d,\"\"],[\"qt5-form\",%d,\"\"]]",
            form.getWindowId(), calculatorWindowId, terminalWindowId, deniedForm.getWindowId());
  }

  @Test
  void listsRunningThenInstalledAppsWithoutDaemons() {
    JsonNode apps = server.evaluateJson("sky.list_apps()");

    assertThat(apps.path(0).path("id").asText()).isEqualTo("gtk3-form");
    assertThat(findApp(apps, "org.kde.kcalc").path("displayName").asText()).isEqualTo("KCalc");
    assertThat(findApp(apps, "org.kde.kcalc").path("isRunning").asBoolean()).isTrue();
    assertThat(findApp(apps, "org.kde.kcalc").at("/windows/0/id").asLong())
        .isEqualTo(calculatorWindowId);
    assertThat(findApp(apps, "org.kde.kate"))
        .isEqualTo(
            ServerProcess.parseJson(
                "{'id': 'org.kde.kate', 'displayName': 'Kate', 'isRunning': false, 'windows': []}"));
    assertThat(apps.valueStream().map(app -> app.path("id").asText()))
        .doesNotHaveDuplicates()
        .noneMatch(id -> id.matches(".*(openbox|dbus|at-spi|kded|kwalletd).*"));
    assertThat(apps.toString()).doesNotContain("Private", deniedForm.getTitle());
  }

  @Test
  void getWindowReturnsCurrentStateAndIgnoresAppArgument() {
    JsonNode window =
        server.evaluateJson("sky.get_window({id: %d, app: 'kcalc'})".formatted(form.getWindowId()));

    assertThat(window.path("app").asText()).isEqualTo("gtk3-form");
    assertThat(desktop.runCommand("xwininfo", "-id", Long.toString(form.getWindowId())))
        .contains(
            "Absolute upper-left X:  " + window.at("/frame/x"),
            "Width: " + window.at("/frame/width"));
  }

  @Test
  void closedWindowAndUnknownAppReturnNotFound() {
    FixtureForm closedForm = FixtureForm.start(desktop, Toolkit.GTK3, "Short-lived");
    closedForm.close();

    JsonNode closedWindowError =
        server.evaluateError("sky.get_window(%s)".formatted(closedForm.getWindowExpression()));
    assertThat(closedWindowError.path("code").asText()).isEqualTo("not_found");
    assertThat(closedWindowError.path("message").asText()).contains("is not open");
    for (String method : List.of("get_window_state", "launch_app")) {
      JsonNode unknownAppError = server.evaluateError("sky.%s({app: 'kclac'})".formatted(method));
      assertThat(unknownAppError.path("code").asText()).isEqualTo("not_found");
      assertThat(unknownAppError.path("message").asText())
          .contains("Did you mean \"org.kde.kcalc\"?");
    }
  }
}
