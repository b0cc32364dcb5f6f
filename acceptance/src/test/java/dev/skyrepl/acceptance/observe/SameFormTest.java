package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs the form observation tests for every toolkit on X11. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SameFormTest {
  @AutoClose private final TestDesktop x11Desktop = TestDesktop.start();
  private final ServerProcess server =
      x11Desktop.startMcpServer("--allow-app", "*", "--allow-app", "SwingForm");

  abstract class FormTests extends FormObservationTestBase {
    FormTests(Toolkit toolkit) {
      super(x11Desktop, server, FixtureForm.start(x11Desktop, toolkit));
    }
  }

  @Nested
  class Gtk3 extends FormTests {
    Gtk3() {
      super(Toolkit.GTK3);
    }
  }

  @Nested
  class Gtk4 extends FormTests {
    Gtk4() {
      super(Toolkit.GTK4);
    }
  }

  @Nested
  class Qt5 extends FormTests {
    Qt5() {
      super(Toolkit.QT5);
    }
  }

  @Nested
  class Qt6 extends FormTests {
    Qt6() {
      super(Toolkit.QT6);
    }
  }

  @Nested
  class Swing extends FormTests {
    Swing() {
      super(Toolkit.SWING);
    }
  }

  @Nested
  class Chromium extends FormTests {
    Chromium() {
      super(Toolkit.CHROMIUM);
    }
  }

  @Nested
  class Firefox extends FormTests {
    Firefox() {
      super(Toolkit.FIREFOX);
    }
  }

  /** Tests GTK 4.14 or later, regardless of the system's GTK version. */
  @Nested
  class CurrentGtk4 extends FormObservationTestBase {
    CurrentGtk4() {
      super(x11Desktop, server, FixtureForm.of(x11Desktop, Toolkit.GTK4).withCurrentGtk().start());
    }

    @Test
    void usesGtk414OrLater() {
      assertThat(form.getGtk4MinorVersion())
          .as(
              "GTK 4's minor version in %s; scripts/setup installs a newer one",
              FixtureForm.CURRENT_GTK_PYTHON)
          .isGreaterThanOrEqualTo(14);
    }
  }
}
