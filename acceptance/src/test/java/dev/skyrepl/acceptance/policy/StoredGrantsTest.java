package dev.skyrepl.acceptance.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Tests per-app consent stored in the config file. */
class StoredGrantsTest {
  @AutoClose static final TestDesktop desktop = TestDesktop.start();

  private static final Path CONFIG_FILE =
      desktop.getHome().getPath().resolve(".config/sky-repl/config.toml");

  private static ServerProcess server;
  private static FixtureForm form;

  @BeforeAll
  static void startServerAndForm() {
    server = desktop.startMcpServer("--allow-write", desktop.getHome().getPath().toString());
    form = FixtureForm.start(desktop, Toolkit.GTK3);
  }

  private static ToolResult observeForm() {
    return server.runCell(
        "(await sky.wait_for({window: %s, element: {role: 'button', name: 'Count'}})).name"
            .formatted(form.getWindowExpression()));
  }

  @Test
  void acceptsConfigWithBomAndCrlfAndRevokesGrantImmediately() {
    TestFiles.writeString(
        CONFIG_FILE, "\uFEFFversion = 1\r\n# Mine\r\ngranted_apps = [\"GTK3-Form\"]\r\n");
    assertThat(observeForm().requireSuccess()).contains("Count");
    assertThat(desktop.getHome().runCli("grants").requireSuccess()).contains("granted\tGTK3-Form");

    desktop.getHome().runCli("grants", "revoke", "gtk3-form").requireSuccess();

    assertThat(observeForm().text()).contains("denied", "--allow-app gtk3-form");
    assertThat(TestFiles.readString(CONFIG_FILE)).contains("# Mine\r\ngranted_apps = []\r\n");
  }

  @Test
  void denyListOverridesAllowList() {
    TestFiles.writeString(
        CONFIG_FILE, "allow_apps = ['*', 'gtk3-form']\ndeny_apps = ['GTK3-FORM.py']\n");

    assertThat(observeForm().text()).contains("denied", "deny list");
  }

  @Test
  void invalidConfigFailsStartupAndDeniesAccessInRunningServer() {
    TestFiles.writeString(CONFIG_FILE, "allow_apps = ['*']\ndeny_app = ['gtk3-form']\n");

    ProcessResult startupResult = desktop.getHome().runCli("mcp");

    assertThat(startupResult.exitCode()).isNotZero();
    assertThat(startupResult.stdout()).isEmpty();
    assertThat(startupResult.stderr())
        .contains(CONFIG_FILE + ", line 2: deny_app is not a setting; use deny_apps");
    assertThat(observeForm().text()).contains("denied", "line 2");
  }

  @Test
  void cellCannotAccessConfigInsideWritableDirectory() {
    TestFiles.writeString(CONFIG_FILE, "version = 1\n");
    String fsModule = "(await import('node:fs'))";
    server.runCellForText(
        "%s.writeFileSync('%s/note', '')".formatted(fsModule, desktop.getHome().getPath()));

    for (String callTemplate :
        List.of("readFileSync('%s')", "writeFileSync('%s', '')", "unlinkSync('%s')")) {
      assertThat(server.runCell(fsModule + "." + callTemplate.formatted(CONFIG_FILE)).text())
          .as(callTemplate)
          .contains("EACCES");
    }
    Path directory = CONFIG_FILE.getParent().getParent();
    assertThat(
            server
                .runCell("%s.renameSync('%s', '%s.old')".formatted(fsModule, directory, directory))
                .text())
        .contains("EACCES");
    assertThat(CONFIG_FILE).hasContent("version = 1\n");
  }

  @Test
  void portalFileChooserInheritsOwnerConsentAndPermissionPromptIsProtected() {
    TestFiles.writeString(CONFIG_FILE, "granted_apps = ['portal-client']\n");
    Path logFile = desktop.getHome().getPath().resolve("portal.log");
    Process client =
        desktop.spawnProcess(
            FixtureForm.FIXTURES_DIRECTORY.resolve("portal-client.py").toString(),
            logFile.toString());
    long ownerWindowId = WindowFinder.awaitWindow(desktop, "^Portal Client$");

    server.evaluateJson(
        "sky.click({app: 'portal-client', element: {name: 'Ask Permission'}, timeout_ms: 60000})");
    long promptWindowId =
        WindowFinder.awaitWindow(desktop, "", List.of(ownerWindowId, form.getWindowId()));
    assertThat(
            server
                .runCell("await sky.get_window_state({window: {id: %d}})".formatted(promptWindowId))
                .text())
        .contains("protected, as a prompt of the desktop portal");
    assertThat(
            server
                .runCell(
                    "await sky.press_key({window: {id: %d}, key: 'Return'})"
                        .formatted(ownerWindowId))
                .text())
        .contains("denied");
    desktop.runCommand("wmctrl", "-i", "-c", Long.toString(promptWindowId));
    WindowFinder.awaitCondition()
        .until(
            () -> !server.evaluateJson("sky.list_windows()").toString().contains("desktop-portal"));

    server.evaluateJson(
        "sky.click({app: 'portal-client', element: {name: 'Choose File'}, timeout_ms: 60000})");
    long chooserWindowId = WindowFinder.awaitWindow(desktop, "^Pick a File$");
    assertThat(desktop.runCommand("xdotool", "getwindowpid", Long.toString(chooserWindowId)))
        .isNotEqualTo(Long.toString(client.pid()));
    server.runCellForText(
        """
        const window = await sky.wait_for({app: 'portal-client', title: 'Pick a File'});
        await sky.set_value({window, element: {role: 'text field', name: 'Name'}, value: 'report.txt', timeout_ms: 60000});
        await sky.click({window, element: {role: 'button', name: 'Save'}});
        """);
    WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("report.txt"));
  }
}
