package dev.skyrepl.helper.backend;

import dev.skyrepl.protocol.Call;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Waits for a condition that the desktop's events bear on. */
public final class Waiting {
  private Waiting() {}

  /** Looks at once and after each signal. False if the limit or the call's deadline comes first. */
  public static boolean until(
      Changes changes, Call call, Duration limit, BooleanSupplier condition) {
    try (Call wait = call.child(limit)) {
      return changes
          .until(wait, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty())
          .isPresent();
    }
  }
}
