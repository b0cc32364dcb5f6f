package dev.skyrepl.runtime.consent;

import dev.skyrepl.runtime.config.Config;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The permissions set by command-line flags.
 *
 * @param trustedCode true if the user wrote the code, which disables consent prompts
 */
public record Permissions(
    boolean trustedCode,
    List<String> allowApps,
    List<String> denyApps,
    boolean allowForeground,
    List<Path> readablePaths,
    List<Path> writablePaths) {

  /** Returns these permissions merged with the allow and deny lists of {@code config}. */
  public Permissions mergeWith(Config config) {
    return new Permissions(
        trustedCode,
        concatLists(allowApps, config.allowApps()),
        concatLists(denyApps, config.denyApps()),
        allowForeground || config.allowForeground(),
        concatLists(readablePaths, config.allowRead()),
        concatLists(writablePaths, config.allowWrite()));
  }

  static <T> List<T> concatLists(Collection<T> first, Collection<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
