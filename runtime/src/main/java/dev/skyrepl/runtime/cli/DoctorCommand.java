package dev.skyrepl.runtime.cli;

import dev.skyrepl.runtime.cli.DesktopOptions.DesktopType;
import dev.skyrepl.runtime.doctor.DoctorCheckRunner;
import dev.skyrepl.runtime.doctor.DoctorReport;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl doctor}, which checks the installation and the desktop. */
final class DoctorCommand extends ArgumentGroup {
  private final OptionSpec jsonOption = addFlag("--json", "Prints the check results as JSON.");
  private final OptionSpec selfTestOption =
      addFlag("--self-test", "Also tests tree reads, input and screenshots on a sample window.");
  private final OptionSpec desktopTypeOption =
      addOption(
          "--desktop",
          "current|private",
          DesktopType.class,
          "The desktop to check: the current one (the default), or a virtual one.");

  CommandSpec createSpec() {
    return createSpec(
        this::runChecks, "doctor", "Checks each component, and prints a remedy for each failure.");
  }

  private int runChecks() {
    DoctorReport report = new DoctorReport(System.out, jsonOption.getValue());
    boolean isPrivate = desktopTypeOption.getValue() == DesktopType.PRIVATE;
    new DoctorCheckRunner(report, System.getenv())
        .runAllChecks(isPrivate, selfTestOption.getValue());
    return report.printSummary();
  }
}
