package dev.skyrepl.runtime.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the programs in sky-js/test under the real Node and in a cell. */
class NodeAgreementTest {
  @AutoClose private static final TestKernel repl = new TestKernel();

  @ParameterizedTest
  @ValueSource(strings = {"inspect", "path-and-url", "buffer", "fs", "globals"})
  void printsWhatNodePrints(String program) throws Exception {
    Path folder = TestKernel.CHECKOUT.resolve("sky-js/test");
    Process node =
        new ProcessBuilder("node", program + ".mjs")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String expected = new String(node.getInputStream().readAllBytes(), UTF_8);
    assertThat(node.waitFor()).as(expected).isZero();

    StringBuilder actual = new StringBuilder();
    repl.kernel.reset().join();
    Cell cell =
        new Cell(
            "import './" + program + ".mjs'",
            null,
            Json.createObject(),
            folder,
            Call.withTimeout(TestKernel.TIMEOUT),
            actual::append,
            true);
    assertThat(repl.kernel.run(cell).join().text()).isEmpty();

    String[] ours = actual.toString().split("\nCASE ", -1);
    String[] theirs = expected.split("\nCASE ", -1);
    for (int i = 0; i < Math.min(ours.length, theirs.length); i++) {
      assertThat(ours[i]).isEqualTo(theirs[i]);
    }
    assertThat(ours).hasSameSizeAs(theirs).hasSizeGreaterThan(400);
  }
}
