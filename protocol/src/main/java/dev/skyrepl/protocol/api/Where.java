package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The target window and the timeout of a call. */
public record Where(
    @Doc("A Window, as list_windows or launch_app returned it.") @Nullable WindowRef window,
    @Doc("An app id or name, which selects that app's front window.") @Nullable String app,
    @Doc("The timeout in milliseconds.") @JsonProperty("timeout_ms") @Nullable Integer timeoutMs) {

  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

  /** The id of a script's Window, which is its only trusted field. A bare id is also accepted. */
  public record WindowRef(long id) {}

  /** Returns the timeout for waiting for an element or a window. */
  public Duration getTimeout() {
    return timeoutMs == null ? DEFAULT_TIMEOUT : Duration.ofMillis(timeoutMs);
  }
}
