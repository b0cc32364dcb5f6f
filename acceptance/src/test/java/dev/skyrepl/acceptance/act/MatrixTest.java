package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the action matrix per toolkit while a simulated user types in a window occluding the form.
 */
class MatrixTest {
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class WindowManagerTestBase {
    @AutoClose final ServerProcess server;
    @AutoClose final TestDesktop desktop;

    private final SimulatedUser user;
    private final Map<String, Boolean> confirmedByAction = new LinkedHashMap<>();

    WindowManagerTestBase(String... windowManager) {
      desktop = TestDesktop.start(windowManager);
      server = desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
      user = new SimulatedUser(desktop);
    }

    void runInBackground(Toolkit toolkit) {
      try (FixtureForm form = FixtureForm.start(desktop, toolkit)) {
        ActionMatrix matrix = new ActionMatrix(server, form, toolkit);
        user.typeTextDuring(matrix::run);
        if (matrix.acceptsInputEvents()) {
          user.movePointerDuring(matrix::dragSliderToMinimum);
        }
        user.typeTextDuring(() -> matrix.checkWindowActions(desktop));
        confirmedByAction.putAll(matrix.confirmedByAction);
      }
    }

    void runInForeground(Toolkit toolkit) {
      try (FixtureForm form = FixtureForm.start(desktop, toolkit)) {
        ActionMatrix matrix = new ActionMatrix(server, form, toolkit, true);
        user.activateWindow();
        matrix.run();
        user.assertFocusAndPointerUnchanged();
        confirmedByAction.putAll(matrix.confirmedByAction);
      }
    }

    @AfterAll
    void assertNinetyPercentOfActionsConfirmed() {
      List<String> unconfirmedActions =
          confirmedByAction.keySet().stream()
              .filter(action -> !confirmedByAction.get(action))
              .toList();
      System.out.printf(
          "%d actions succeeded. Unconfirmed: %s%n", confirmedByAction.size(), unconfirmedActions);
      assertThat(unconfirmedActions).hasSizeLessThanOrEqualTo(confirmedByAction.size() / 10);
    }
  }

  @Nested
  class Openbox extends WindowManagerTestBase {
    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4", "QT5", "QT6", "CHROMIUM", "FIREFOX"})
    void deliversActionsExactlyOnceWithoutLosingUserInput(Toolkit toolkit) {
      runInBackground(toolkit);
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void backgroundUnavailableActionsSucceedInForeground(Toolkit toolkit) {
      runInForeground(toolkit);
    }
  }

  @Nested
  class Xfwm4Compositing extends WindowManagerTestBase {
    Xfwm4Compositing() {
      super("xfwm4", "--compositor=on", "--vblank=off");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "QT6", "CHROMIUM"})
    void deliversActionsExactlyOnceWithoutLosingUserInput(Toolkit toolkit) {
      runInBackground(toolkit);
    }
  }
}
