package dev.skyrepl.acceptance.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.harness.Result;
import dev.skyrepl.acceptance.harness.Server;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Timeouts and caps where the calls and the screenshots are real. */
class WithAnAppTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final Server server = desktop.mcp("--allow-app", "*");

  @BeforeAll
  static void findWindow() {
    server.ok("const window = await sky.launch_app({app: 'mousepad', timeout_ms: 60000})");
  }

  @Test
  void aTimeoutNamesTheWaitForAMissingButtonAndTheWindowStillWorks() {
    Result result =
        server.js(
            "console.log('so far'); await sky.click({window, element: {role: 'button', name: 'Absent'}, timeout_ms: 60000})",
            1000);

    assertThat(result.isError()).isTrue();
    assertThat(result.text())
        .startsWith("so far\n")
        .contains("timed out", "sky.click", "Variables are kept");
    assertThat(server.eval("sky.find({window, element: {role: 'text field'}})")).isNotEmpty();
  }

  @Test
  void aScreenshotIsSentOnceAndNeverAsText() {
    Result result =
        server.js(
            """
            const state = await sky.get_window_state({window});
            for (let i = 0; i < 50; i++) await nodeRepl.emitImage(state.screenshots[0]);
            console.log(state, JSON.stringify(state), state.screenshots[0].url.slice(0, 11));
            """);

    assertThat(result.images()).hasSize(1);
    assertThat(result.ok())
        .endsWith("data:image/\n")
        .doesNotContain("base64")
        .hasSizeLessThan(2000);
  }
}
