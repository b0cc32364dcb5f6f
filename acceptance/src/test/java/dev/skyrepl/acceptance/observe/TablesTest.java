package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Tests views that create cells lazily, and documents longer than the viewport. */
class TablesTest {

  @AutoClose static TestDesktop desktop = TestDesktop.start();
  static ServerProcess server;

  @BeforeAll
  static void startServer() {
    server = desktop.startMcpServer("--allow-app", "*");
  }

  private static WindowDriver openOfficeDocument(
      String fileName, String documentType, String content, String expectedElementName)
      throws IOException {
    String document =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
         xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
         xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" office:version="1.2"
         office:mimetype="application/vnd.oasis.opendocument.%1$s">
        <office:body><office:%1$s>%2$s</office:%1$s></office:body></office:document>"""
            .formatted(documentType, content);
    Path file = Files.writeString(desktop.getHome().getPath().resolve(fileName), document);
    ProcessBuilder officeCommand =
        desktop.buildCommand("soffice", "--nologo", "--norestore", file.toString());
    officeCommand.environment().put("SAL_USE_VCLPLUGIN", "gtk3");
    desktop.spawnProcess(officeCommand);
    return WindowDriver.attachAndAwaitElement(
        desktop, server, WindowFinder.awaitWindow(desktop, "^" + fileName), expectedElementName);
  }

  private static String buildRowXml(int columnIndex, String text) {
    return "<table:table-row>"
        + "<table:table-cell/>".repeat(columnIndex)
        + "<table:table-cell office:value-type=\"string\"><text:p>"
        + text
        + "</text:p></table:table-cell></table:table-row>";
  }

  private static String buildEmptyRowsXml(int rowCount) {
    return "<table:table-row table:number-rows-repeated=\""
        + rowCount
        + "\"><table:table-cell/></table:table-row>";
  }

  @Test
  void spreadsheetListsVisibleCellsAndReadsAnyRange() throws IOException {
    WindowDriver window =
        openOfficeDocument(
            "sparse.fods",
            "spreadsheet",
            "<table:table table:name=\"Data\">"
                + buildRowXml(0, "top")
                + buildEmptyRowsXml(3)
                + buildRowXml(2, "middle")
                + buildEmptyRowsXml(4994)
                + buildRowXml(0, "far")
                + "</table:table>",
            "C5");

    assertThat(
            window.readTreeLines().stream()
                .filter(line -> line.startsWith("cell"))
                .map(line -> line.replace("(focused) ", "")))
        .containsExactly("cell A1 Value: top", "cell C5 Value: middle");
    assertThat(window.readTreeLines()).containsOnlyOnce("menu File");
    assertThat(window.callMethod("read_table", "range: 'A4999:B5000'").toString())
        .isEqualTo("[[\"\",\"\"],[\"far\",\"\"]]");
    assertThat(window.callMethod("read_table", "").toString())
        .startsWith("[[\"top\",\"\",\"\"],")
        .endsWith("[\"\",\"\",\"middle\"]]");
    assertThat(window.callForError("read_table", "range: 'A1:Z100000'").path("message").asText())
        .contains("at most 50000 cells");
    assertThat(window.findElements("{name: 'no such thing'}")).isEmpty();

    // Calc's focused state verifies which cell the click hit.
    assertThat(window.findElements("{name: 'C5', state: 'focused'}")).isEmpty();
    window.activateAndClick("{role: 'cell', name: 'C5'}", 1);
    window.awaitElement("{role: 'cell', name: 'C5', state: 'focused'}");
  }

  @Test
  void readsWriterDocumentBeyondFirstPage() throws IOException {
    List<String> paragraphs =
        IntStream.rangeClosed(1, 150).mapToObj(i -> i == 3 ? "" : "Paragraph " + i).toList();
    WindowDriver window =
        openOfficeDocument(
            "long.fodt",
            "text",
            paragraphs.stream()
                .map(text -> "<text:p>" + text + "</text:p>")
                .collect(Collectors.joining()),
            "Standard");
    window.awaitElement("{role: 'paragraph', value: 'Paragraph 2'}");

    assertThat(window.readTree()).doesNotContain("Paragraph 150");
    // Writer lays out subsequent pages asynchronously.
    WindowFinder.awaitCondition()
        .untilAsserted(
            () ->
                assertThat(window.callMethod("read_text", "").path("text").asText())
                    .isEqualTo(String.join("\n", paragraphs)));
  }

  @Test
  void largeTableCallCountDependsOnVisibleRowsOnly() {
    Process app =
        desktop.spawnProcess(
            FixtureForm.FIXTURES_DIRECTORY.resolve("gtk3-long-table.py").toString());
    try {
      WindowDriver window =
          WindowDriver.attachAndAwaitElement(
              desktop, server, WindowFinder.awaitWindow(desktop, "^Long Table$"), "Row 60000");

      assertThat(window.readTreeLines())
          .contains("cell Row 60003", "cell 120006")
          .anyMatch(line -> line.matches("table .*Scroll Up, Scroll Down"))
          .hasSizeLessThan(60);
      assertThat(BusCallCounter.countCallsForRead(desktop, window)).isLessThan(400);
      assertThat(window.callMethod("read_table", "range: 'A100001:B100005'").toString())
          .isEqualTo("[[\"Row 100000\",\"200000\"]]");
    } finally {
      app.destroy();
    }
  }
}
