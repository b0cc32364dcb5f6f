package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Code to evaluate, with the parameters of its request.
 *
 * @param file the script that the code was read from, for stack traces and relative imports
 * @param meta the request's {@code _meta}
 * @param workspace the directory that the cell may read, and the base of relative paths
 * @param call its deadline is paused while the cell is queued. Cancelling it after the cell has
 *     ended removes the cell's pending timers
 * @param stream receives text as it is written, on the JavaScript thread and without truncation
 */
public record Cell(
    String code,
    @Nullable Path file,
    JsonNode meta,
    @Nullable Path workspace,
    Call call,
    @Nullable Consumer<String> stream,
    Mode mode) {
  /** The entry point that submitted the cell. */
  public enum Mode {
    /** Prints the final value only if the cell has no other output. */
    TOOL,
    /** Like {@link #TOOL}, and runs until its timers have fired, as a Node script does. */
    SCRIPT,
    /** Always prints the final value, formatted for the user. */
    TERMINAL
  }

  /** Returns a copy that also passes the streamed text, if any, to {@code listener}. */
  public Cell withStreamListener(Consumer<String> listener) {
    Consumer<String> newStream = stream == null ? null : stream.andThen(listener);
    return new Cell(code, file, meta, workspace, call, newStream, mode);
  }
}
