package dev.skyrepl.runtime.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The arguments of {@code sky-repl.cmd}, which passes them in a variable. On its command line,
 * java.exe would replace a {@code *} by file names, and lose what the ANSI code page cannot hold.
 */
public final class WindowsArguments {
  private static final String VARIABLE = "SKY_REPL_ARGUMENTS";

  private WindowsArguments() {}

  public static String[] orElse(String[] given) {
    String line = given.length == 0 ? System.getenv(VARIABLE) : null;
    return line == null ? given : split(line).toArray(String[]::new);
  }

  /** By the rules of Microsoft's C runtime. */
  static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    boolean quoted = false;
    Matcher token = Pattern.compile("(\\\\*+)\"|\\\\++|[^\\\\\"]").matcher(line);
    int closedAt = -1;
    while (token.find()) {
      String backslashes = token.group(1);
      if (!quoted && token.group().matches("[ \\t]")) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (backslashes == null) {
        word.append(token.group());
      } else if (backslashes.length() % 2 == 1) {
        word.append("\\".repeat(backslashes.length() / 2)).append('"');
      } else {
        // Two quotes within quotes stand for one.
        word.append("\\".repeat(backslashes.length() / 2));
        word.append(backslashes.isEmpty() && token.start() == closedAt ? "\"" : "");
        closedAt = quoted ? token.end() : -1;
        quoted = !quoted;
      }
    }
    if (word != null) {
      words.add(word.toString());
    }
    return words;
  }
}
