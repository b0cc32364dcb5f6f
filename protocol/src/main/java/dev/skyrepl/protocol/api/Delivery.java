package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.skyrepl.protocol.WireName;
import org.jspecify.annotations.Nullable;

/** The input delivery options that every action accepts. */
public record Delivery(
    @Doc("\"foreground\" uses real input, and requires separate consent.")
        @JsonProperty("delivery_mode")
        @Nullable Mode mode,
    @Doc("Adds the window's state to the verdict.") @JsonProperty("capture_after")
        @Nullable Boolean captureAfter,
    @Doc("A selector that must match just before input is sent.") @Nullable Selector expect) {

  /** Whether input may take the user's keyboard focus and pointer. */
  public enum Mode implements WireName {
    BACKGROUND,
    FOREGROUND
  }
}
