package dev.skyrepl.acceptance.guide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs every example of the guide, in order, on a real text editor. */
class GuideTest {
  private static final Pattern EXAMPLE_PATTERN = Pattern.compile("```js\n(.*?)```", Pattern.DOTALL);

  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final ServerProcess server = desktop.startMcpServer("--allow-app", "*");

  @Test
  void examplesBehaveAsDocumented() throws IOException {
    String description =
        server.sendRequest("tools/list", Json.createObject()).at("/tools/0/description").asText();
    assertThat(runExamples(description)).contains("text field");
    assertThat(runExamples(readTopic("observing"))).contains("menu", "width:", "[ 'Hello' ]");
    runExamples(readTopic("acting"));
    assertThat(server.evaluateJson("(await sky.list_windows()).length").asInt()).isEqualTo(1);
    assertThat(runExamples(readTopic("verdicts"))).startsWith("confirmed");
    assertThat(runExamples(readTopic("errors"))).isEqualTo("not_found no\n");
    runExamples(readTopic("safety"));
    runExamples(readTopic("cells"));

    assertThat(server.runCellForText("(await sky.read_text({window})).text"))
        .contains("Dear Ada", "!\n")
        .doesNotContain("Hello");
    assertThat(Path.of(server.runCellForText("nodeRepl.tmpDir"), "window.img")).isNotEmptyFile();
    assertThat(readTopic(""))
        .as("topic list; add any new topic's examples to this test")
        .contains("Topics: start, observing, acting, verdicts, errors, safety, cells\n");
  }

  private static String readTopic(String name) {
    return server.runCellForText("sky.documentation('" + name + "')");
  }

  private static String runExamples(String text) {
    List<String> examples =
        EXAMPLE_PATTERN.matcher(text).results().map(example -> example.group(1)).toList();
    assertThat(examples).isNotEmpty();
    return examples.stream().map(server::runCellForText).collect(Collectors.joining());
  }
}
