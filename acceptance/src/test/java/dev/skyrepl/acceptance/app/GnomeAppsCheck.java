package dev.skyrepl.acceptance.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests GNOME 48 and libadwaita 1.7 apps on X11. Run with {@code scripts/test debian13}. */
class GnomeAppsCheck {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();

  @Test
  void textEditorSavesCalculatorResult() {
    // By default, Calculator downloads exchange rates at startup.
    desktop.getEnvironment().put("GSETTINGS_BACKEND", "keyfile");
    TestFiles.writeString(
        desktop.getHome().getPath().resolve(".config/glib-2.0/settings/keyfile"),
        "[org/gnome/calculator]\nrefresh-interval=0\n");

    desktop
        .getHome()
        .runCli(
            "run", "--allow-foreground", Checkout.ROOT.resolve("examples/gnome-apps.js").toString())
        .requireSuccess();

    assertThat(desktop.getHome().getWorkspace().resolve("sum.txt")).hasContent("123×45=5535");
  }

  @Test
  void passwordRowIsPasswordFieldWithTextOmittedFromResults() {
    Process app =
        desktop.spawnProcess(
            FixtureForm.FIXTURES_DIRECTORY.resolve("gtk4-masked.py").toString(), "adwaita");
    long windowId = WindowFinder.awaitWindow(desktop, "^Masked$");
    try (ServerProcess server = desktop.startMcpServer("--allow-app", "*")) {
      String expression =
          """
          (async (window) => [
            await sky.wait_for({window, element: {role: 'password field', name: 'Passphrase'}}),
            await sky.get_window_state({window, include_text: true, include_screenshot: false}),
            await sky.read_text({window, element: {role: 'list'}}),
            await sky.read_table({window, element: {role: 'list'}}),
          ])({id: %d})"""
              .formatted(windowId);
      assertThat(server.evaluateJson(expression).toString())
          .contains("Token")
          .doesNotContain("secret", "●");
    } finally {
      WindowFinder.killAndAwaitClose(desktop, app, windowId);
    }
  }
}
