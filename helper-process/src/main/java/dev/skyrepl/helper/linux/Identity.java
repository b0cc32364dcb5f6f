package dev.skyrepl.helper.linux;

import dev.skyrepl.helper.backend.AppInfo;
import dev.skyrepl.helper.linux.Catalog.Installed;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which installed app a window belongs to. The program that runs counts first. A class
 * name, which the app chooses, only picks among the entries of that program, or among those whose
 * own program is a wrapper and so never shows a window itself.
 */
final class Identity {
  private Identity() {}

  /** The catalog is plainest first, and the program has its links followed. */
  static Optional<AppInfo> of(
      @Nullable Path program, List<String> classNames, List<Installed> catalog) {
    if (program == null) {
      return claimed(classNames, catalog).findFirst().map(Installed::app);
    }
    List<Installed> sameProgram =
        Executables.isInterpreter(program)
            ? List.of()
            : catalog.stream().filter(entry -> entry.program().equals(program)).toList();
    Stream<Installed> sameName =
        catalog.stream()
            .filter(entry -> Objects.equals(entry.program().getFileName(), program.getFileName()))
            .filter(entry -> !Executables.isInterpreter(program));
    return claimed(classNames, sameProgram)
        .findFirst()
        .or(() -> sameProgram.stream().findFirst())
        .or(
            () ->
                Stream.concat(claimed(classNames, catalog), sameName)
                    .filter(entry -> Executables.isWrapper(entry.program()))
                    .findFirst())
        .map(entry -> entry.app().runningAs(program));
  }

  private static Stream<Installed> claimed(List<String> classNames, List<Installed> entries) {
    return entries.stream()
        .filter(
            installed ->
                classNames.stream()
                    .anyMatch(name -> !name.isEmpty() && installed.entry().hasClass(name)));
  }
}
