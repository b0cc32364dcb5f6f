package dev.skyrepl.acceptance.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReplayTest {
  /** Targets elements as an agent does: by index and by screenshot coordinates. */
  private static final String SAVE_AS_SCRIPT =
      """
      const window = await sky.launch_app({app: 'mousepad', args: ['--disable-server']});
      const waitForElement = (element) => sky.wait_for({window, element, timeout_ms: 60000});
      const findIndex = async (element) => (await waitForElement(element)).index;
      await sky.type_text({window, element_index: await findIndex({role: 'text field'}), text: 'Grüße "x"\\n'});
      const {x, y} = (await waitForElement({name: 'File'})).bounds;
      await sky.click({window, x: x + 9, y: y + 9, delivery_mode: 'foreground'});
      await sky.click({window, element_index: await findIndex({name: 'Save As'}), delivery_mode: 'foreground'});
      const value = nodeRepl.cwd + '/letter.txt';
      await sky.set_value({window, element_index: await findIndex({role: 'text field', name: 'Name'}), value});
      await sky.click({window, element_index: await findIndex({role: 'button', name: 'Save', state: 'enabled'})});
      await sky.wait_for({title: /letter/});
      await sky.close_window({window});
      """;

  @AutoClose private final TestDesktop desktop = TestDesktop.start();

  @Test
  void recordedSaveAsReplaysOnNewInstanceWithDifferentWindowSize() throws IOException {
    TestHome home = desktop.getHome();
    Path savedFile = home.getWorkspace().resolve("letter.txt");
    home.runCli("run", "--allow-foreground", "--trace", "trace", "-e", SAVE_AS_SCRIPT)
        .requireSuccess();
    assertThat(TestFiles.readString(savedFile)).isEqualTo("Grüße \"x\"\n");
    Files.delete(savedFile);

    String script = home.runCli("export", "trace").requireSuccess();
    assertThat(script).contains("name: \"File\"").doesNotContain("element_index", " x: ", " id: ");
    String resizingScript =
        script.replaceFirst(
            "launch_app.*\n",
            """
            $0await sky.set_window_frame({window: window1, x: 10, y: 40, width: 1111, height: 333});
            console.log((await sky.get_window({id: window1.id})).frame.width);
            """);

    assertThat(home.runCli("run", "--allow-foreground", "-e", resizingScript).requireSuccess())
        .startsWith("1111\n");
    assertThat(TestFiles.readString(savedFile)).isEqualTo("Grüße \"x\"\n");
  }
}
