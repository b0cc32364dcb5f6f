package dev.skyrepl.acceptance.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DirectToolsTest {
  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final ServerProcess server =
      desktop.startMcpServer("--tools", "direct", "--allow-app", form.getAppId());

  @BeforeAll
  static void awaitAccessibilityTree() {
    callTool("wait_for", "'element': {'name': 'Noop'}, 'timeout_ms': 60000").requireSuccess();
  }

  @Test
  void listsEveryMethodWithSchemaAndNoJsTool() {
    JsonNode tools = server.sendRequest("tools/list", Json.createObject()).path("tools");
    assertThat(tools)
        .extracting(tool -> tool.path("name").asText())
        .containsExactlyElementsOf(
            Stream.concat(
                    Stream.of(Method.values()).map(Method::getWireName), Stream.of("turn_ended"))
                .toList());
    JsonNode clickSchema =
        tools.path(List.of(Method.values()).indexOf(Method.CLICK)).path("inputSchema");
    assertThat(clickSchema.at("/properties/mouse_button/enum"))
        .isEqualTo(ServerProcess.parseJson("['left', 'right', 'middle']"));
    assertThat(clickSchema.at("/properties/element/properties/name/type").asText())
        .isEqualTo("string");
    assertThatThrownBy(() -> server.runCell("1")).hasMessageContaining("There is no tool");
  }

  @Test
  void actionReturnsNewStateAsTextAndImage() {
    ToolResult state = callTool("get_app_state", "'disableDiff': true");
    String index = state.requireSuccess().replaceFirst("(?s).*\\s(\\d+) button Count\\n.*", "$1");
    ToolResult clickResult = callTool("click", "'element_index': '%s'".formatted(index));
    form.awaitEvent("click", "Count", 1);
    assertThat(clickResult.requireSuccess())
        .contains("\"effect\":\"confirmed\"", "Count: 1", "check box Wrap")
        .doesNotContain("base64");
    assertThat(clickResult.images())
        .singleElement()
        .satisfies(image -> assertThat(image.decodeBytes()).hasSizeGreaterThan(1000));
  }

  @Test
  void setsValueTypesTextPressesKeyAndScrolls() {
    callTool("set_value", "'element': {'role': 'slider', 'name': 'Volume'}, 'value': 55")
        .requireSuccess();
    form.awaitEvent("change", "Volume", 55);
    callTool("type_text", "'element': {'role': 'text field', 'name': 'Name'}, 'text': 'Ada'")
        .requireSuccess();
    form.awaitEvent("change", "Name", "Ada");
    callTool("press_key", "'key': 'ctrl+k'").requireSuccess();
    form.awaitEvent("shortcut", "ctrl+k");
    callTool("scroll", "'element': {'name': 'Item 2', 'nth': 0}, 'direction': 'down'")
        .requireSuccess();
    form.awaitEvent("scroll", "Items");
  }

  @Test
  void actionThatClosesWindowSucceeds() {
    try (FixtureForm secondForm = FixtureForm.start(desktop, Toolkit.GTK3, "Second")) {
      assertThat(
              server
                  .callTool(
                      "close_window", Json.createObject().put("window", secondForm.getWindowId()))
                  .requireSuccess())
          .contains("reading the new state failed");
      ProcessControl.awaitResult(secondForm.getProcess().onExit());
    }
  }

  @Test
  void invalidArgumentReturnsErrorResult() {
    ToolResult result = callTool("click", "'element_indx': 3");
    assertThat(result.isError()).isTrue();
    assertThat(result.text())
        .contains("SkyError [invalid_argument]", "Did you mean element_index", "(sent: no)");
  }

  private static ToolResult callTool(String toolName, String fields) {
    return server.callTool(toolName, "{'app': '%s', %s}".formatted(form.getAppId(), fields));
  }
}
