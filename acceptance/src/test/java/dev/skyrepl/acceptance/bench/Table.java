package dev.skyrepl.acceptance.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table. A cell that is a double is rounded, and NaN shows as a dash. */
final class Table {
  private final String title;
  private final List<String> lines = new ArrayList<>();

  Table(String title, String... headings) {
    this.title = title;
    row((Object[]) headings);
    lines.add("|---" + "|--:".repeat(headings.length - 1) + "|");
  }

  void row(Object... cells) {
    lines.add(Stream.of(cells).map(Table::format).collect(Collectors.joining(" | ", "| ", " |")));
  }

  /** How many times faster we are. */
  static String ratio(double theirs, double ours) {
    return Double.isNaN(theirs / ours) ? "-" : format(theirs / ours) + "x";
  }

  static String count(double whole) {
    return Double.isNaN(whole) ? "-" : Long.toString(Math.round(whole));
  }

  private static String format(Object cell) {
    if (!(cell instanceof Double number)) {
      return cell.toString();
    }
    return number.isNaN()
        ? "-"
        : String.format(Locale.ROOT, number < 1 ? "%.2f" : number < 100 ? "%.1f" : "%,.0f", number);
  }

  @Override
  public String toString() {
    return "\n### " + title + "\n\n" + String.join("\n", lines);
  }
}
