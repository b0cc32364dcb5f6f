package dev.skyrepl.acceptance.act;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.Test;

/** Runs the action matrix on GTK 4.14 or later, whose popovers have shadows under a compositor. */
class CurrentGtkMatrixTest {
  @Test
  void deliversForegroundActionsExactlyOnce() {
    try (TestDesktop desktop = TestDesktop.start("xfwm4", "--compositor=on", "--vblank=off");
        ServerProcess server = desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
        FixtureForm form = FixtureForm.of(desktop, Toolkit.GTK4).withCurrentGtk().start()) {
      new ActionMatrix(server, form, Toolkit.GTK4, true).run();
    }
  }
}
