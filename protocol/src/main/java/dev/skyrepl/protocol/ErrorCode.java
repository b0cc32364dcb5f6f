package dev.skyrepl.protocol;

/** The {@code code} of a failed {@code sky} call. */
public enum ErrorCode implements WireName {
  INVALID_ARGUMENT,
  NOT_FOUND,
  AMBIGUOUS,
  STALE,
  DISABLED,
  NOT_RESPONDING,
  DENIED,
  BACKGROUND_UNAVAILABLE,
  SCREEN_LOCKED,
  CANCELLED,
  HELPER_FAILED,
  UNSUPPORTED,
  /** The display server or a bus is missing or unreachable. */
  NO_DESKTOP,
  /** A program failed to start, or exited without showing a window. */
  LAUNCH_FAILED
}
