package dev.skyrepl.acceptance.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Measures OCR accuracy. Each app runs twice at the same size: with accessibility for the expected
 * labels, and without it for OCR.
 */
final class OcrBench implements Group {
  private static final Set<String> LABELED_ROLES =
      Set.of(
          "text",
          "menu",
          "tab",
          "cell",
          "list item",
          "tree item",
          "check box",
          "radio button",
          "column header");

  private record AppInstance(Process process, long windowId) {}

  @Override
  public void run(BenchmarkContext context) {
    MarkdownTable table =
        context.createTable(
            "Text recognition at 1280x800",
            "App",
            "Words in labels",
            "Recognised",
            "First read",
            "After a small change");
    String[][] apps = {
      {"^Application Class$", "gtk3-demo"},
      {"widget-factory$", "gtk3-widget-factory"},
      {"^GTK Widget Factory$", "gtk4-widget-factory"},
      {"^Print Editor|^GTK Print Editor", "gtk4-print-editor"},
      {"^Icon Browser$", "gtk3-icon-browser"}
    };
    for (String[] app : apps) {
      List<String> expectedWords = readLabelWords(context, launchApp(context, app, true));
      AppInstance inaccessibleApp = launchApp(context, app, false);
      // A new server per app starts with an empty OCR cache. The time includes loading the library.
      try (ServerProcess server = context.getDesktop().startMcpServer("--allow-app", "*")) {
        String windowArgument = "window: {id: " + inaccessibleApp.windowId + "}";
        server.runCellForText("void await sky.get_window_state({" + windowArgument + "})");
        String readTreeCode =
            "(await sky.get_window_state({"
                + windowArgument
                + ", include_text: true, include_screenshot: false})).accessibility.tree";
        long startNanos = System.nanoTime();
        String tree = server.evaluateJson(readTreeCode).asText();
        double firstReadMillis = (System.nanoTime() - startNanos) / 1e6;
        double[] repeatReadMillis = new double[9];
        for (int i = 0; i < repeatReadMillis.length; i++) {
          context
              .getDesktop()
              .runCommand(
                  "xdotool",
                  "windowfocus",
                  "--sync",
                  Long.toString(inaccessibleApp.windowId),
                  "key",
                  "Tab",
                  "sleep",
                  "0.2");
          startNanos = System.nanoTime();
          server.evaluateJson(readTreeCode);
          repeatReadMillis[i] = (System.nanoTime() - startNanos) / 1e6;
        }
        List<String> recognizedWords =
            new ArrayList<>(
                splitWords(
                    tree.lines()
                        .filter(line -> line.contains("(ocr) "))
                        .map(line -> line.substring(line.indexOf("(ocr) ") + 6))));
        long matchCount = expectedWords.stream().filter(recognizedWords::remove).count();
        table.addRow(
            app[1],
            expectedWords.size(),
            "%.1f%%".formatted(100.0 * matchCount / expectedWords.size()),
            firstReadMillis,
            RoundRunner.computeMedian(repeatReadMillis));
      } finally {
        inaccessibleApp.process.destroy();
      }
    }
  }

  private static AppInstance launchApp(BenchmarkContext context, String[] app, boolean accessible) {
    ProcessBuilder command = context.getDesktop().buildCommand(app[1]);
    if (!accessible) {
      command.environment().putAll(Map.of("NO_AT_BRIDGE", "1", "GTK_A11Y", "none"));
    }
    Process process = context.getDesktop().spawnProcess(command);
    long windowId = WindowFinder.awaitWindow(context.getDesktop(), app[0]);
    context
        .getDesktop()
        .runCommand("xdotool", "windowsize", Long.toString(windowId), "1280", "800", "sleep", "1");
    return new AppInstance(process, windowId);
  }

  private static List<String> readLabelWords(BenchmarkContext context, AppInstance instance) {
    JsonNode elements =
        context
            .getServer()
            .evaluateJson(
                "sky.find({window: {id: "
                    + instance.windowId
                    + "}, element: {state: '!offscreen'}})");
    instance.process.destroy();
    instance.process.onExit().join();
    // Excludes labels clipped by the edge of their list, which are unreadable.
    return splitWords(
        elements
            .valueStream()
            .filter(
                element ->
                    LABELED_ROLES.contains(element.path("role").asText())
                        && element.path("bounds").path("height").asInt() >= 12)
            .map(element -> element.path("name").asText()));
  }

  private static List<String> splitWords(Stream<String> lines) {
    return lines
        .flatMap(line -> Stream.of(line.split("[^\\p{L}\\p{N}]+")))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
