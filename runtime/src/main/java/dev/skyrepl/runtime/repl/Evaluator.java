package dev.skyrepl.runtime.repl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.runtime.consent.ConsentPrompt;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.CellResult;
import dev.skyrepl.runtime.session.KernelExecutor;
import dev.skyrepl.runtime.session.Session;
import dev.skyrepl.runtime.turn.TurnTask;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the person's code, one cell at a time. {@link #interrupt} is for any thread. */
final class Evaluator {
  private static final Duration TIME_TO_COMPLETE = Duration.ofSeconds(10);

  private final Session session;
  private final KernelExecutor workbench;
  private final Screen screen;
  private final Path workspace;
  private volatile @Nullable Call running;

  Evaluator(Session session, Screen screen) throws IOException {
    this.session = session;
    this.screen = screen;
    workspace = Path.of("").toRealPath();
    session.warmUp(true);
    workbench = session.getKernelExecutor("");
  }

  /** Runs a cell and prints what comes of it. True if it succeeded. */
  boolean run(String code, @Nullable Path file) {
    TurnTask work = begin();
    JsonNode meta = Json.createObject().put("terminal", true);
    Cell cell = new Cell(code, file, meta, workspace, work.getCall(), screen::write, false);
    return print(await(work, () -> workbench.runCell(cell)), true);
  }

  /** Runs a function of sky-js's terminal.js as a dot command. */
  boolean command(String function, String argument) {
    TurnTask work = begin();
    Cell cell = inTerminalJs(function, new TextNode(argument), work.getCall(), screen::write);
    return print(await(work, () -> workbench.getKernel().run(cell).join()), false);
  }

  /** The names that a function of terminal.js answers with; none if it fails. */
  List<String> names(String function, List<String> argument) {
    TurnTask work = begin();
    Call call = work.getCall().createChild(TIME_TO_COMPLETE);
    Cell cell = inTerminalJs(function, Json.toTree(argument), call, screen::writeLater);
    CellResult result =
        workbench.submit(work, ConsentPrompt.NONE, access -> workbench.getKernel().run(cell).join()).join();
    return result.meta().path("names").valueStream().map(JsonNode::asText).toList();
  }

  void reset() {
    workbench.getKernel().reset().join();
  }

  void interrupt() {
    Call call = running;
    if (call != null) {
      call.cancel("you pressed Ctrl-C");
    }
  }

  /** Lines from a pipe are all one turn, so that {@code sky-repl stop} also bars the later ones. */
  private TurnTask begin() {
    return screen.isTerminal() ? session.beginTaskInNewTurn() : session.beginTask(Json.createObject());
  }

  private Cell inTerminalJs(String function, JsonNode argument, Call call, Consumer<String> out) {
    String code = "await __skyRepl.terminal().%s(%s)".formatted(function, argument);
    return new Cell(code, null, Json.createObject(), workspace, call, out, false);
  }

  private CellResult await(TurnTask work, Supplier<CellResult> job) {
    running = work.getCall();
    try (var unused = screen.showProgress(work.getCall())) {
      return workbench.submit(work, ConsentPrompt.NONE, access -> job.get()).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof SkyException notRun) {
        return new CellResult(
            CellResult.Outcome.STOPPED, notRun.getMessage(), List.of(), Json.createObject());
      }
      throw e;
    } finally {
      running = null;
    }
  }

  private boolean print(CellResult result, boolean isOwnCode) {
    if (result.isError()) {
      // Where in terminal.js a command failed is of no use to the person.
      screen.error(isOwnCode ? result.text() : result.text().replaceFirst("(?s)\n +at .*", ""));
    } else {
      screen.line(result.text());
    }
    if (isOwnCode && !result.images().isEmpty()) {
      screen.hint("A terminal shows no pictures: .shot saves one, and .inspect shows them live.");
    }
    return !result.isError();
  }
}
