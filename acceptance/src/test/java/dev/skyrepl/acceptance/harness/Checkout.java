package dev.skyrepl.acceptance.harness;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Paths of the repository checkout under test. */
public final class Checkout {
  public static final Path ROOT = findRoot();
  public static final Path LAUNCHER = ROOT.resolve("bin/sky-repl");

  /** Timeout for an expected condition. It expires only in a failing test. */
  public static final Duration WAIT_TIMEOUT =
      Duration.ofSeconds(Long.getLong("sky.waitTimeoutSeconds", 90));

  private Checkout() {}

  private static Path findRoot() {
    Path directory = Path.of("").toAbsolutePath();
    while (!Files.exists(directory.resolve("bin/sky-repl"))) {
      directory =
          requireNonNull(
              directory.getParent(),
              "bin/sky-repl not found in any parent directory; run the tests inside the checkout");
    }
    return directory;
  }
}
