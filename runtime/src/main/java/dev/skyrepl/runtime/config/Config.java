package dev.skyrepl.runtime.config;

import java.nio.file.Path;
import java.util.List;

/**
 * The parsed settings of the config file.
 *
 * @param allowApps equivalent to {@code --allow-app}
 * @param denyApps equivalent to {@code --deny-app}
 * @param grantedApps app ids granted "always" at a prompt; a grant never covers a protected app
 * @param allowForeground equivalent to {@code --allow-foreground}; also set by "always"
 * @param allowRead equivalent to {@code --allow-read}
 * @param allowWrite equivalent to {@code --allow-write}
 */
public record Config(
    List<String> allowApps,
    List<String> denyApps,
    List<String> grantedApps,
    boolean allowForeground,
    List<Path> allowRead,
    List<Path> allowWrite) {

  /** The settings used if the file does not exist: nothing is allowed. */
  public static final Config DEFAULT =
      new Config(List.of(), List.of(), List.of(), false, List.of(), List.of());
}
