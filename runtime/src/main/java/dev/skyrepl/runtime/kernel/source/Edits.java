package dev.skyrepl.runtime.kernel.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a text, by its original positions, that keep every line where it was. */
final class Edits {
  private record Edit(int start, int end, String text) {}

  private final String code;
  private final List<Edit> edits = new ArrayList<>();

  Edits(String code) {
    this.code = code;
  }

  /** Insertions at one place keep their order, and come before a replacement there. */
  void insert(int position, String text) {
    replace(position, position, text);
  }

  void replace(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
  }

  /** The line breaks in a range, and nothing else. */
  String lineBreaks(int start, int end) {
    StringBuilder breaks = new StringBuilder();
    for (int i = start; i < end; i++) {
      if (Tokens.isLineBreak(code.charAt(i))) {
        breaks.append('\n');
      }
    }
    return breaks.toString();
  }

  /** Takes a range out, leaving an empty statement, and returns it with its own edits made. */
  String extract(int start, int end) {
    List<Edit> inside =
        edits.stream().filter(edit -> edit.start > start && edit.start < end).toList();
    edits.removeIf(edit -> edit.start > start && edit.start < end);
    replace(start, end, ";");
    return apply(inside, start, end);
  }

  String apply() {
    return apply(edits, 0, code.length());
  }

  private String apply(List<Edit> chosen, int start, int end) {
    List<Edit> sorted = new ArrayList<>(chosen);
    sorted.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int done = start;
    for (Edit edit : sorted) {
      result
          .append(code, done, edit.start)
          .append(edit.text)
          .append(lineBreaks(edit.start, edit.end));
      done = edit.end;
    }
    return result.append(code, done, end).toString();
  }
}
