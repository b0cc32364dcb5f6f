package dev.skyrepl.runtime.trace;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Verdict;
import dev.skyrepl.protocol.api.Window;
import dev.skyrepl.protocol.pipe.InspectionProtocol;
import dev.skyrepl.protocol.pipe.InspectionProtocol.Sensitivity;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.CellResult;
import dev.skyrepl.runtime.trace.Step.Invocation;
import dev.skyrepl.runtime.trace.Step.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records the cells and calls of one kernel's job. A failure to record never fails a call. */
public final class Recorder {
  /** Makes a {@link InspectionProtocol} request under the job's own grants. */
  public interface Helper {
    JsonNode ask(String name, Object params, Call call);
  }

  private static final Duration TIME_TO_ASK = Duration.ofSeconds(5);
  private static final int LONGEST_OUTPUT = 8000;
  private static final int MAX_SPLIT_WORD_LENGTH = 256;

  /** An error quotes the start of its source line, which can end inside a literal. */
  private static final Pattern QUOTED_CODE = Pattern.compile("\\n  line \\d+: .*");

  private final Journal journal;
  private final Helper helper;

  // Guarded by output.
  private final StringBuilder output = new StringBuilder();
  private boolean isOutputTruncated;

  /** The characters pressed one by one in a password field. Actions run one at a time. */
  private final StringBuilder pressed = new StringBuilder();

  public Recorder(Journal journal, Helper helper) {
    this.journal = journal;
    this.helper = helper;
  }

  /** Records {@code cell} before and after it runs. Its calls can release some of its literals. */
  public CellResult cell(Cell cell, Function<Cell, CellResult> run) {
    Started started = new Started(journal.nextId());
    Secrets secrets = journal.secrets();
    secrets.withholdLiterals(cell.code());
    journal.put(
        started.step(Status.RUNNING, new Step.Code(secrets.maskLiterals(cell.code()), ""), null));
    Consumer<String> stream = cell.stream();
    CellResult result =
        run.apply(
            new Cell(
                cell.code(),
                cell.file(),
                cell.meta(),
                cell.workspace(),
                cell.call(),
                stream == null ? null : stream.andThen(this::keepOutput),
                cell.awaitsTimers()));
    keepOutput(result.text());
    Step.Code code =
        new Step.Code(
            secrets.maskLiterals(cell.code()), QUOTED_CODE.matcher(keepOutput("")).replaceAll(""));
    Status status =
        switch (result.outcome()) {
          case OK -> Status.OK;
          case THREW -> Status.FAILED;
          case STOPPED -> Status.STOPPED;
        };
    journal.put(started.step(status, code, null));
    return result;
  }

  public JsonNode call(Method method, JsonNode args, Call call, Supplier<JsonNode> send) {
    Started started = new Started(journal.nextId());
    Optional<PendingSecretText> typed = PendingSecretText.by(method, args);
    JsonNode masked = typed.map(text -> text.mask(method, args)).orElse(args);
    Invocation begun =
        new Invocation(method, masked, typed.isPresent(), null, null, null, null, null);
    journal.put(started.step(Status.RUNNING, null, begun));
    boolean acts = method.getKind() == Method.Kind.ACT;
    if (acts) {
      ask(InspectionProtocol.BEGIN_RECORDING, new InspectionProtocol.BeginParams(journal.trace() != null), JsonNode.class, call);
    }
    JsonNode result = MissingNode.getInstance();
    SkyException.Data error = null;
    try {
      result = send.get();
      return result;
    } catch (SkyException e) {
      error = e.getData();
      throw e;
    } finally {
      Status status =
          !result.isMissingNode() ? Status.OK : call.isCancelled() ? Status.STOPPED : Status.FAILED;
      Step ended = started.step(status, null, begun);
      InspectionProtocol.ActionRecord account = acts ? account() : null;
      boolean hides = typed.isPresent() && isSecret(typed.get(), account, status);
      if (status == Status.OK) {
        journal.secrets().releaseArguments(hides ? masked : args);
      }
      Verdict verdict = acts && status == Status.OK ? verdictIn(result) : null;
      Window window =
          !acts && method != Method.GET_WINDOW && result.has("frame")
              ? Json.fromTree(result, Window.class)
              : null;
      List<InspectionProtocol.ImageLayer> after =
          method.getKind().isRepeatable()
              ? null
              : pictureOf(afterwards(verdict, account == null ? window : account.window()), call);
      Invocation whole =
          new Invocation(
              method, hides ? masked : args, hides, verdict, window, error, account, after);
      journal.put(new Step(ended.id(), ended.at(), status, ended.ms(), null, whole));
    }
  }

  private boolean isSecret(
      PendingSecretText typed, InspectionProtocol.@Nullable ActionRecord account, Status status) {
    Sensitivity secrecy = requireNonNull(account).secrecy();
    if (secrecy == Sensitivity.PASSWORD) {
      boolean isKey = typed.fields().contains("key");
      if (!isKey) {
        journal.maskPassword(typed.text());
      } else if (typed.text().length() == 1) {
        journal.maskPassword(typed.text() + "\n" + pressed.append(typed.text()));
      }
    }
    boolean secret = secrecy != Sensitivity.PLAIN || status != Status.OK;
    if (secret) {
      journal.withholdText(typed.text());
    }
    return secret;
  }

  /** Asked under a call of its own, since a stopped action has an account too. */
  private InspectionProtocol.ActionRecord account() {
    InspectionProtocol.ActionRecord told =
        ask(InspectionProtocol.GET_ACTION_RECORD, Json.createObject(), InspectionProtocol.ActionRecord.class, Call.withTimeout(TIME_TO_ASK))
            .orElse(InspectionProtocol.ActionRecord.NONE);
    return new InspectionProtocol.ActionRecord(
        told.window(), told.aims(), told.focus(), told.secrecy(), stored(told.before()));
  }

  private static Verdict verdictIn(JsonNode result) {
    ObjectNode withoutState = Json.createObject().setAll((ObjectNode) result);
    return Json.fromTree(withoutState.without("state"), Verdict.class);
  }

  /** The window that shows best what an action did. */
  private static @Nullable Window afterwards(@Nullable Verdict verdict, @Nullable Window acted) {
    return verdict == null || verdict.opened().isEmpty() ? acted : verdict.opened().getFirst();
  }

  /** A window that has closed gives way to its app's next one, and never to another app's. */
  private @Nullable List<InspectionProtocol.ImageLayer> pictureOf(@Nullable Window window, Call call) {
    if (window == null || journal.trace() == null) {
      return null;
    }
    InspectionProtocol.ViewParams peek = new InspectionProtocol.ViewParams(window.id(), window.app(), false, null);
    return ask(InspectionProtocol.GET_VIEW, peek, InspectionProtocol.DesktopView.class, call)
        .filter(view -> view.window() != null && view.window().app().equals(window.app()))
        .map(InspectionProtocol.DesktopView::contents)
        .map(contents -> stored(contents.picture()))
        .orElse(null);
  }

  private List<InspectionProtocol.ImageLayer> stored(List<InspectionProtocol.ImageLayer> picture) {
    TraceWriter trace = journal.trace();
    return trace == null ? List.of() : trace.store(picture);
  }

  private <T> Optional<T> ask(String name, Object params, Class<T> answer, Call call) {
    try (Call part = call.createChild(TIME_TO_ASK)) {
      return Optional.of(Json.fromTree(helper.ask(name, params, part), answer));
    } catch (SkyException e) {
      return Optional.empty();
    }
  }

  /** Adds as much as there is room for, and gives all that is kept. */
  private String keepOutput(String more) {
    synchronized (output) {
      int room = LONGEST_OUTPUT - output.length();
      if (!isOutputTruncated) {
        output.append(more, 0, Math.min(more.length(), room));
        if (more.length() > room) {
          // The limit can split a secret, whose prefix would not be recognized.
          int wordStart = Math.max(output.lastIndexOf(" "), output.lastIndexOf("\n")) + 1;
          output.setLength(Math.max(wordStart, LONGEST_OUTPUT - MAX_SPLIT_WORD_LENGTH));
          output.append("…");
          isOutputTruncated = true;
        }
      }
      return output.toString();
    }
  }

  private record Started(int id, long at, long nanos) {
    Started(int id) {
      this(id, System.currentTimeMillis(), System.nanoTime());
    }

    Step step(Status status, Step.@Nullable Code cell, @Nullable Invocation call) {
      Long ms = status == Status.RUNNING ? null : (System.nanoTime() - nanos) / 1_000_000;
      return new Step(id, at, status, ms, cell, call);
    }
  }
}
