package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestHome;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Measures kernel overhead over a full MCP round trip, without a desktop. */
final class CellBench implements Group {
  private static final int CELL_COUNT = 10_000;
  private static final RoundRunner HIGH_SAMPLE_ROUNDS = new RoundRunner(300, 301);
  private static final Pattern HISTOGRAM_ROW_PATTERN =
      Pattern.compile("\\d+: +\\d+ +(\\d+) +(\\S+)");

  @Override
  public void run(BenchmarkContext context) {
    try (TestHome home = TestHome.create()) {
      ServerProcess server = home.startMcpServer();
      measureLatencies(context.createTable("Cells", "Case", "ms", "Target, ms"), server);
      measureHeapGrowth(
          context.createTable("Live heap over many cells", "Cells run", "MB"), server);
    }
  }

  private static void measureLatencies(MarkdownTable table, ServerProcess server) {
    server.runCellForText(
        """
        const image = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), require('crypto').randomBytes(2 << 20)]);
        const encoded = image.toString('base64');
        const rows = Array.from({length: 100}, (_, index) => ({index, role: 'button', bounds: {x: 1, y: 2}}));
        """);
    table.addRow(
        "1 + 1", HIGH_SAMPLE_ROUNDS.measureMedian(createCellCase(server, "1 + 1", "2")), 2);
    table.addRow(
        "declare, await and write",
        HIGH_SAMPLE_ROUNDS.measureMedian(
            createCellCase(
                server,
                "const {a} = await {a: 1};\nfunction f() { return a }\nnodeRepl.write(f())",
                "1")),
        "");
    table.addRow(
        "print 100 objects",
        RoundRunner.DEFAULT.measureMedian(createCellCase(server, "rows", "index: 99")),
        "");
    table.addRow(
        "emit a 2 MB image",
        RoundRunner.DEFAULT.measureMedian(
            BenchmarkCase.of(
                () -> server.runCell("await nodeRepl.emitImage(image)"),
                result ->
                    assertThat(result.images().getFirst().decodeBytes()).hasSize((2 << 20) + 8))),
        50);
    table.addRow(
        "2 MB to base64",
        RoundRunner.DEFAULT.measureMedian(
            createCellCase(server, "image.toString('base64').length", "2796216")),
        50);
    table.addRow(
        "2 MB from base64",
        RoundRunner.DEFAULT.measureMedian(
            createCellCase(server, "Buffer.from(encoded, 'base64').length", "2097160")),
        50);
    table.addRow(
        "2 MB through atob and btoa",
        RoundRunner.DEFAULT.measureMedian(
            createCellCase(server, "btoa(atob(encoded)) === encoded", "true")),
        "");
  }

  private static BenchmarkCase<String> createCellCase(
      ServerProcess server, String code, String expected) {
    return BenchmarkCase.of(
        () -> server.runCellForText(code), text -> assertThat(text).contains(expected));
  }

  private static void measureHeapGrowth(MarkdownTable table, ServerProcess server) {
    for (int i = 0; i <= CELL_COUNT; i++) {
      String code =
          "import {sep} from 'path'; const n = "
              + i
              + "; function f() { return {n} } class C {} await new Promise(setImmediate); f()";
      assertThat(server.runCellForText(code)).isEqualTo("{ n: " + i + " }");
      if (i % (CELL_COUNT / 4) == 0) {
        table.addRow(i, measureLiveHeapMegabytes(server));
      }
    }
  }

  /** Sums a class histogram, which follows a full GC, so all but filler objects are live. */
  private static double measureLiveHeapMegabytes(ServerProcess server) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String histogram =
        ProcessResult.of(
                new ProcessBuilder(
                    jcmd, String.valueOf(server.getProcess().pid()), "GC.class_histogram"),
                "")
            .requireSuccess();
    return HISTOGRAM_ROW_PATTERN
            .matcher(histogram)
            .results()
            .filter(row -> !row.group(2).contains("Filler"))
            .mapToLong(row -> Long.parseLong(row.group(1)))
            .reduce(Long::sum)
            .orElseThrow()
        / 1e6;
  }
}
