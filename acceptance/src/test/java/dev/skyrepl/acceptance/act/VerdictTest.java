package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.FormEvent;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import org.junit.jupiter.api.Test;

/** Tests actions that must be rejected or must not be reported as {@code confirmed}. */
class VerdictTest extends SharedDesktopTestBase {
  @Test
  void selfUpdatingWindowConfirmsOnlyEffectiveClick() {
    try (FixtureWindow app = new FixtureWindow(desktop, "self_updating")) {
      WindowClient client = createClient(app, "Noop");
      for (int i = 0; i < 3; i++) {
        assertThat(client.callForEffect("click", "element: {name: 'Noop'}"))
            .isEqualTo("suspected_noop");
      }
      client.assertConfirmed("click", "element: {name: 'Increment'}");
      assertThat(client.callForEffect("press_key", "key: 'F7'")).isNotEqualTo("confirmed");
      assertThat(app.readEventValues("click", "Noop")).hasSize(3);
    }
  }

  @Test
  void suspendedAppIsRejectedBeforeInputAndDoesNotBlockOtherApps() {
    try (FixtureWindow suspendedApp = new FixtureWindow(desktop, "delayed_enable");
        FixtureForm responsiveForm = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowClient client = createClient(suspendedApp, "Arm");
      suspendedApp.sendSignal("STOP");
      client.assertRefused("click", "element: {name: 'Arm'}", "not_responding", "no");
      client.assertRefused("type_text", "text: 'x'", "not_responding", "no");
      createClient(responsiveForm).assertConfirmed("click", "element: {name: 'Count'}");

      suspendedApp.sendSignal("CONT");
      client.callMethod("click", "element: {name: 'Arm'}");
      assertThat(suspendedApp.readEventValues("click", "Arm")).hasSize(1);
    }
  }

  @Test
  void indexTracksRowAndBecomesStaleWhenRowIsRemovedOrRecycled() {
    try (FixtureWindow app = new FixtureWindow(desktop, "rows")) {
      WindowClient client = createClient(app, "Bob");
      JsonNode buttons = client.callMethod("find", "element: {role: 'button', name: 'Delete'}");
      String bobTarget = "element_index: " + buttons.path(1).path("index");
      String carolTarget = "element_index: " + buttons.path(2).path("index");

      app.sendSignal("USR1");
      client.awaitElement("{name: 'Zoe'}");
      client.callMethod("click", bobTarget);
      app.sendSignal("USR1");
      app.awaitEvent("step", "", "1");
      client.assertRefused("click", bobTarget, "stale", "no");
      app.sendSignal("USR1");
      app.awaitEvent("step", "", "0");
      client.assertRefused("click", carolTarget, "stale", "no");

      assertThat(app.readEventValues("click", "Delete")).containsExactly("Bob");
    }
  }

  @Test
  void clickWaitsForEnabledButtonAndReportsDisabledOnTimeout() {
    try (FixtureWindow app = new FixtureWindow(desktop, "delayed_enable")) {
      WindowClient client = createClient(app, "Arm");
      server.runCellForText(
          "await %s; await %s"
              .formatted(
                  client.buildCall("click", "element: {name: 'Arm'}"),
                  client.buildCall("click", "element: {name: 'Late'}, timeout_ms: 60000")));
      assertThat(app.readEventValues("click", "Late")).hasSize(1);

      assertThat(
              client.assertRefused(
                  "click", "element: {name: 'Never'}, timeout_ms: 200", "disabled", "no"))
          .contains("did not change within");
    }
  }

  @Test
  void reportsAppCrashCausedByClick() {
    try (FixtureWindow app = new FixtureWindow(desktop, "parent")) {
      JsonNode verdict = createClient(app, "Crash").callMethod("click", "element: {name: 'Crash'}");

      assertThat(verdict.path("note").asText()).as("%s", verdict).contains("quit or crashed");
    }
  }

  @Test
  void restoresUserFocusAfterAppSpawnsProcess() {
    try (FixtureWindow app = new FixtureWindow(desktop, "parent")) {
      WindowClient client = createClient(app, "Start");

      user.typeTextDuring(
          () -> {
            client.callMethod("click", "element: {name: 'Start'}");
            WindowFinder.awaitWindow(desktop, "^delayed_enable$");
          });
    }
  }

  @Test
  void deliversAndConfirmsHundredClicksExactlyOnce() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5)) {
      String clickCall = createClient(form).buildCall("click", "element: {name: 'Count'}");
      String effects =
          server.runCellForText(
              "const effects = new Set(); for (let i = 0; i < 100; i++) effects.add((await %s).effect); [...effects].join()"
                  .formatted(clickCall));

      assertThat(effects).contains("confirmed").doesNotContain(",");
      assertThat(form.readEventValues("click", "Count")).hasSize(100);
    }
  }

  @Test
  void invalidArgumentsAndFailedExpectationsSendNoInput() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowClient client = createClient(form);
      String nameTarget = "element: {role: 'text field', name: 'Name'}, ";
      client.assertRefused(
          "click", "element: {name: 'Count'}, expect: {name: 'Count: 5'}", "stale", "no");
      client.assertRefused(
          "click", "element: {name: 'Count'}, click_count: 0", "invalid_argument", "no");
      client.assertRefused(
          "click", "element: {name: 'Count'}, modifiers: ['super']", "denied", "no");
      client.assertRefused("type_text", nameTarget + "text: 'a\\u001b'", "invalid_argument", "no");
      client.assertRefused(
          "type_text", "element: {name: 'Count'}, text: ' '", "invalid_argument", "no");
      client.assertRefused("scroll", nameTarget, "invalid_argument", "no");
      client.assertRefused("drag", "from_x: 1, from_y: 1", "invalid_argument", "no");
      client.assertRefused(
          "set_value", "element: {name: 'Wrap'}, value: 'maybe'", "invalid_argument", "no");
      client.assertRefused("select_text", nameTarget + "text: 'absent'", "not_found", "no");
      assertThat(
              client.assertRefused(
                  "type_text", nameTarget + "text: 'a'.repeat(20001)", "invalid_argument", "no"))
          .contains("paste");
      assertThat(client.assertRefused("press_key", "key: 'Retrun'", "invalid_argument", "no"))
          .contains("\"return\"");
      assertThat(
              client.assertRefused(
                  "set_value", "element: {name: 'Volume'}, value: 101", "invalid_argument", "no"))
          .contains("0 to 100");
      assertThat(client.assertRefused("invoke_menu", "path: ['File', 'Print']", "not_found", "no"))
          .contains("\"Save\"");
      assertThat(form.readEvents()).isEmpty();

      JsonNode verdict =
          client.callMethod(
              "click", "element: {name: 'Count'}, expect: {name: 'Count: 0'}, capture_after: true");
      assertThat(verdict.path("changes").asText()).contains("text Count: 1");
      assertThat(verdict.at("/state/accessibility/tree").asText()).contains("Count: 1");
      assertThat(form.readEventValues("click", "Count")).containsExactly("1");
    }
  }

  @Test
  void minimizedWindowAcceptsKeysOnlyInForegroundAndFocusIsRestored() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      WindowClient client = createClient(form);
      desktop.runCommand("xdotool", "windowminimize", "--sync", Long.toString(form.getWindowId()));

      assertThat(client.assertRefused("press_key", "key: 'ctrl+k'", "background_unavailable", "no"))
          .contains("minimised");
      client.callMethod("press_key", "key: 'ctrl+k', delivery_mode: 'foreground'");
      JsonNode verdict =
          client.callMethod("click", "element: {name: 'Count'}, delivery_mode: 'foreground'");

      assertThat(verdict.path("route").asText()).isEqualTo("foreground");
      assertThat(form.readEvents()).extracting(FormEvent::name).containsExactly("ctrl+k", "Count");
      user.assertFocusAndPointerUnchanged();
    }
  }
}
