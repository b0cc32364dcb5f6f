package dev.skyrepl.runtime.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Window;
import dev.skyrepl.protocol.pipe.InspectionProtocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest {
  private static final Window NOTES_WINDOW =
      new Window("notes", 7, "A\n\"title\"", Rect.EMPTY, null, null, null);

  @TempDir Path traceDirectory;

  @Test
  void readsLatestRunAndDropsTruncatedLastLine() throws IOException {
    TraceWriter.start(traceDirectory, "1");
    TraceWriter secondWriter = TraceWriter.start(traceDirectory, "1");
    new StepJournal(secondWriter)
        .recordStep(createActionStep(Method.CLICK, Json.createObject(), List.of()));
    byte[] truncatedLine = {'{', '"', (byte) 0xc3};
    Files.write(
        secondWriter.getDirectory().resolve(Trace.STEPS_FILE_NAME),
        truncatedLine,
        StandardOpenOption.APPEND);

    assertThat(Trace.read(traceDirectory).steps()).hasSize(1);
    assertThat(Trace.read(traceDirectory.resolve("run-1")).steps()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hello                                          | is not a trace
          {"format":"sky-repl trace","version":2}        | has version 2
          {"format":"sky-repl trace","version":1}~oops~  | Line 2
          {"format":"sky-repl trace","version":1}~{}~    | Line 2
          """)
  void reportsCauseOfInvalidTrace(String text, String expectedMessage) throws IOException {
    Files.writeString(traceDirectory.resolve(Trace.STEPS_FILE_NAME), text.replace('~', '\n'));
    assertThatThrownBy(() -> Trace.read(traceDirectory)).hasMessageContaining(expectedMessage);
  }

  @Test
  void replayScriptAwaitsWindowAndFailsFastWithoutSecrets() {
    ObjectNode args = Json.createObject().put("element_index", 3).put("text", TextMasker.MASK);
    ObjectNode selector = Json.createObject().put("name", "\"}); evil(");
    List<InspectionProtocol.TargetMarker> targetMarkers =
        List.of(new InspectionProtocol.TargetMarker(1, 2, null, "password field", selector));

    assertThat(
            ReplayScriptGenerator.generateScript(
                new Trace(
                    traceDirectory,
                    List.of(createActionStep(Method.TYPE_TEXT, args, targetMarkers)))))
        .endsWith(
            """
            const secrets = [null];
            if (secrets.includes(null)) throw new Error("Fill in `secrets` first.");

            const window1 = await sky.wait_for({ app: "notes", title: "A\\n\\"title\\"", timeout_ms: 15000 });
            await sky.type_text({ window: window1, element: { role: "password field", name: "\\"}); evil(" }, text: secrets[0] });
            """);
  }

  @Test
  void replayedDragRetainsPointsAndReplacesIndexes() {
    ObjectNode args = Json.createObject().put("to_x", 5).put("to_y", 6).put("screenshotId", "s1");
    args.putObject("from").put("element_index", 3);
    InspectionProtocol.TargetMarker rowMarker =
        new InspectionProtocol.TargetMarker(
            50, 60, null, "list item", Json.createObject().put("name", "Intro"));

    assertThat(
            ReplayScriptGenerator.generateScript(
                new Trace(
                    traceDirectory,
                    List.of(createActionStep(Method.DRAG, args, List.of(rowMarker, rowMarker))))))
        .contains(
            "from: { element: { role: \"list item\", name: \"Intro\" } }, to: { x: 50, y: 60 } })");
  }

  private static Step createActionStep(
      Method method, JsonNode args, List<InspectionProtocol.TargetMarker> targetMarkers) {
    InspectionProtocol.ActionRecord actionRecord =
        new InspectionProtocol.ActionRecord(
            NOTES_WINDOW, targetMarkers, null, InspectionProtocol.Sensitivity.PLAIN, List.of());
    Step.Invocation invocation =
        new Step.Invocation(method, args, false, null, null, null, actionRecord, null);
    return new Step(1, 0, Step.Status.OK, 1L, null, invocation);
  }
}
