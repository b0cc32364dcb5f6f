package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.Disk;
import dev.skyrepl.acceptance.fixture.Form;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.Windows;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** In a page with headers, banners and veils, a click reaches its element or is not sent. */
class LayersTest extends OnSharedDesktop {
  @ParameterizedTest
  @EnumSource(names = {"CHROMIUM", "FIREFOX"})
  void nothingElseGetsAClick(Toolkit browser) {
    String html = Disk.read(Form.FOLDER.resolve("act/layers.html"));
    try (Form page = Form.of(desktop, browser).showing(html).start()) {
      Agent agent = agentOn(page.window(), "Accept");
      List<String> expected = new ArrayList<>();

      // A real click just after one by request is the likeliest to be lost.
      for (int round = 0; round < 6; round++) {
        agent.call("click", "element: {role: 'check box', name: 'I agree'}");
        agent.call("click", "element: {name: 'Accept'}");
        expected.addAll(List.of("agree", "accept"));
      }
      agent.call("click", "element: {role: 'link'}");
      assertThat(
              agent.refuses(
                  "click", "element: {name: 'Under'}, timeout_ms: 300", "disabled", "yes"))
          .contains("Veil");
      assertThat(
              agent.refuses("click", "element: {name: 'Next'}, timeout_ms: 300", "disabled", "yes"))
          .contains("Hints");
      for (String name : List.of("Low", "Far", "Top", "Slid")) {
        agent.call("click", "element: {name: '%s'}".formatted(name));
      }
      expected.addAll(List.of("link", "low", "far", "top", "slid"));

      Windows.awaitCondition()
          .untilAsserted(() -> assertThat(page.values("click", "")).isEqualTo(expected));
    }
  }

  @Test
  void clicksRowThatIsClippedToTheBorderOfItsList() {
    String html = Disk.read(Form.FOLDER.resolve("act/clipped-row.html"));
    try (Form page = Form.of(desktop, Toolkit.CHROMIUM).showing(html).start()) {
      Agent agent = agentOn(page.window(), "Clip");

      agent.call("click", "element: {name: 'Clip'}");
      Windows.awaitCondition()
          .until(() -> agent.await("{name: 'Row 1'}").at("/bounds/height").asInt() == 2);
      agent.call("click", "element: {name: 'Row 1'}");
      Windows.awaitCondition()
          .untilAsserted(() -> assertThat(page.values("click", "")).containsExactly("Row 1"));
    }
  }
}
