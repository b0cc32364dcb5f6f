package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import java.util.List;

/**
 * The output and outcome of a cell.
 *
 * @param text the text that was not streamed: output, then the final value or the error
 * @param meta the fields that the cell passed to {@code nodeRepl.setResponseMeta}
 */
public record CellResult(Outcome outcome, String text, List<Image> images, ObjectNode meta) {
  /** The termination status of a cell. */
  public enum Outcome {
    OK,
    THREW,
    /** Terminated by its timeout, a cancellation or the heap monitor. */
    STOPPED
  }

  /** Returns the result of a cell that was cancelled before it ran. */
  public static CellResult ofCancellation(String message) {
    return new CellResult(Outcome.STOPPED, message, List.of(), Json.createObject());
  }

  public boolean isError() {
    return outcome != Outcome.OK;
  }
}
