package dev.skyrepl.runtime.kernel.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The paths that mean more on Windows than they say. They are refused before anything is opened.
 */
final class WindowsPaths {
  /** Devices lie in every folder, and Windows drops the dots and spaces at a name's end. */
  private static final Pattern DECEPTIVE =
      Pattern.compile(
          "(?i)(?:con|prn|aux|nul|conin\\$|conout\\$|(?:com|lpt)[0-9¹²³]) *(?:\\..*)?|(?!\\.\\.?$).*[. ]");

  private WindowsPaths() {}

  /**
   * Throws {@code EACCES}.
   *
   * @param roots the folders that cells may use, one of which may be on another host
   */
  static void check(Path absolute, List<Path> roots) {
    // Merely looking at another host's file would log the person in there, and carry its name out.
    if (absolute.toString().startsWith("\\\\")
        && roots.stream().noneMatch(root -> Objects.equals(root.getRoot(), absolute.getRoot()))) {
      throw new NodeException("EACCES", "Cells have no network, and open no devices.");
    }
    for (Path name : absolute) {
      if (DECEPTIVE.matcher(name.toString()).matches()) {
        throw new NodeException(
            "EACCES", "Cells open no devices, and no names that end in a dot or a space.");
      }
    }
  }
}
