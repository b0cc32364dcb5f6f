package dev.skyrepl.protocol.pipe;

import dev.skyrepl.protocol.WireName;
import org.jspecify.annotations.Nullable;

/**
 * What one check of {@code sky-repl doctor} found. A helper that is started with {@link #ARGUMENT}
 * prints these, one JSON line each, instead of serving calls.
 *
 * @param detail what was seen; for a failure, its cause
 * @param cure present for a warning or a failure
 */
public record Finding(String check, Status status, String detail, @Nullable String cure) {
  public static final String ARGUMENT = "doctor";

  /** The helper's argument, before a title, that has it show the window of the self-test. */
  public static final String SAMPLE = "sample";

  /** Only a failure makes {@code doctor} exit with 1. */
  public enum Status implements WireName {
    OK,
    WARN,
    FAIL,
    /** It depends on a check that failed. */
    SKIPPED
  }

  public static Finding ok(String check, String detail) {
    return new Finding(check, Status.OK, detail, null);
  }
}
