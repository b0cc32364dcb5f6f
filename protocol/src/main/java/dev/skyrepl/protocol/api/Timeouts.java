package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Computes the timeouts of a {@code sky} call from its unvalidated arguments. */
public final class Timeouts {
  /** The time that reading, acting and verifying may take in addition to {@code timeout_ms}. */
  private static final Duration PROCESSING_TIMEOUT = Duration.ofSeconds(30);

  private static final Duration TIMEOUT_PER_CHARACTER = Duration.ofMillis(100);

  private Timeouts() {}

  /** Returns {@code timeout_ms}, if the script specified it. */
  public static Optional<Duration> getRequestedTimeout(JsonNode arguments) {
    return Optional.of(arguments.path("timeout_ms").asInt(-1))
        .filter(millis -> millis >= 0)
        .map(Duration::ofMillis);
  }

  /** Returns the duration after which the call is aborted unconditionally. */
  public static Duration getHardTimeout(JsonNode arguments) {
    long characterCount =
        Stream.of("text", "value", "rows")
            .mapToLong(name -> arguments.path(name).toString().length())
            .sum();
    return getRequestedTimeout(arguments)
        .orElse(Where.DEFAULT_TIMEOUT)
        .plus(PROCESSING_TIMEOUT)
        .plus(TIMEOUT_PER_CHARACTER.multipliedBy(characterCount));
  }
}
