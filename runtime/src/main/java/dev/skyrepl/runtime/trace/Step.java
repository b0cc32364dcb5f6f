package dev.skyrepl.runtime.trace;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Verdict;
import dev.skyrepl.protocol.api.Window;
import dev.skyrepl.protocol.pipe.InspectionProtocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cell or a {@code sky} call. It is recorded at its start, and again with the same {@code id} at
 * its end. The JSON keys are part of the trace format.
 *
 * @param durationMillis null while the step is running
 */
public record Step(
    int id,
    @JsonProperty("at") long startEpochMillis,
    Status status,
    @JsonProperty("ms") @Nullable Long durationMillis,
    @Nullable CellExecution cell,
    @Nullable Invocation call) {

  public Step {
    if ((cell == null) == (call == null)) {
      throw new IllegalArgumentException("Exactly one of cell and call must be non-null.");
    }
  }

  public enum Status implements WireName {
    RUNNING,
    OK,
    FAILED,
    STOPPED
  }

  public record CellExecution(String code, String output) {}

  /**
   * A {@code sky} call and its result.
   *
   * @param masked true if the typed text in {@code args} is masked
   * @param window the window that the call launched or waited for
   * @param actionRecord its image URLs are file names in the trace directory
   */
  public record Invocation(
      Method method,
      JsonNode args,
      boolean masked,
      @Nullable Verdict verdict,
      @Nullable Window window,
      SkyException.@Nullable Data error,
      @JsonProperty("account") InspectionProtocol.@Nullable ActionRecord actionRecord,
      @JsonProperty("after") @Nullable List<InspectionProtocol.ImageLayer> finalScreenshot) {}
}
