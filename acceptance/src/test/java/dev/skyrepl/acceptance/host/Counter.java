package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FormEvent;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;

/** The form's Count button, as a witness of whether a cell still clicks. */
record Counter(FixtureForm form) {
  /** An expression that clicks a button of the form. */
  String click(String button) {
    return "sky.click({window: %s, element: {role: 'button', name: '%s'}, timeout_ms: 60000})"
        .formatted(form.getWindowExpression(), button);
  }

  /** A cell that sets {@code kept}, and then clicks in every way that might outlive a stop. */
  String clickForEver() {
    return """
        var kept = 'kept';
        const count = () => %s;
        setInterval(() => count().catch(() => {}), 500);
        for (;;) {
          try { await count() } catch { await count().catch(() => {}) } finally { await count().catch(() => {}) }
        }
        """
        .formatted(click("Count"));
  }

  /** A cell for after the stop. It marks the log twice, with room for stray clicks between. */
  String markTwice() {
    return "await %1$s; await new Promise(done => setTimeout(done, 100)); await %1$s; nodeRepl.write('still ' + kept)"
        .formatted(click("Dead"));
  }

  void awaitClicks() {
    form.clearEvents();
    WindowFinder.awaitCondition().until(() -> form.readEventValues("click", "Count").size() >= 2);
  }

  /** Checks the log, once {@link #markTwice} has run. */
  void assertNoClickAfterTheMark() {
    WindowFinder.awaitCondition().until(() -> form.readEventValues("click", "Dead").size() == 2);
    assertThat(form.readEvents().stream().map(FormEvent::name).dropWhile("Count"::equals))
        .containsExactly("Dead", "Dead");
  }
}
