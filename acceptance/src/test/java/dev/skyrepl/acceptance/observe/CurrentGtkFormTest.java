package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests the form on GTK 4.14 or later, regardless of the system's GTK version. */
@ParameterizedClass
@EnumSource(value = Toolkit.class, names = "GTK4")
class CurrentGtkFormTest extends FormObservationTestBase {
  @AutoClose private static final TestDesktop x11Desktop = TestDesktop.start();
  private static final ServerProcess x11Server = x11Desktop.startMcpServer("--allow-app", "*");

  CurrentGtkFormTest() {
    super(x11Desktop, x11Server);
  }

  @Override
  protected FixtureForm launchForm(Toolkit formToolkit) {
    FixtureForm startedForm = FixtureForm.of(x11Desktop, formToolkit).withCurrentGtk().start();
    assertThat(startedForm.getGtk4MinorVersion())
        .as(
            "GTK 4's minor version in %s; scripts/setup installs a newer one",
            FixtureForm.CURRENT_GTK_PYTHON)
        .isGreaterThanOrEqualTo(14);
    return startedForm;
  }
}
