package dev.skyrepl.runtime.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.pipe.CheckResult;
import dev.skyrepl.protocol.pipe.CheckResult.Status;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The findings so far. For a person they are printed as they come, and as JSON at the end. */
public final class Report {
  private final PrintStream out;
  private final boolean asJson;
  private final List<CheckResult> findings = new ArrayList<>();

  public Report(PrintStream out, boolean asJson) {
    this.out = out;
    this.asJson = asJson;
  }

  public void add(CheckResult finding) {
    findings.add(finding);
    if (!asJson) {
      String label = finding.status() == Status.FAIL ? "FAIL" : finding.status().getWireName();
      line(label, finding.check(), finding.detail());
      if (finding.cure() != null) {
        line("", "", "Cure: " + finding.cure());
      }
    }
  }

  /** Ends the report, and gives the exit status. */
  public int finish() {
    long failed = findings.stream().filter(finding -> finding.status() == Status.FAIL).count();
    if (asJson) {
      JsonNode whole = Json.createObject().put("ok", failed == 0).set("checks", Json.toTree(findings));
      out.println(whole.toPrettyString());
    } else if (failed == 0) {
      out.println("\nsky-repl is ready.");
    } else {
      out.println("\n" + failed + (failed == 1 ? " check" : " checks") + " failed.");
    }
    return failed == 0 ? 0 : 1;
  }

  /** Apps and window managers choose their own names, which must not command the terminal. */
  private void line(String status, String check, String text) {
    out.printf("%-8s %-18s %s%n", status, check, text.replaceAll("\\p{Cc}+", " "));
  }
}
