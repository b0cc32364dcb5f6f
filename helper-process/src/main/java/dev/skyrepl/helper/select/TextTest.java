package dev.skyrepl.helper.select;

import dev.skyrepl.helper.tree.Names;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.TextMatch;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A script's string or RegExp, ready to try on an app's texts. */
public final class TextTest {
  /** A pattern that backtracks without end must not hang the call. */
  private static final int MOST_STEPS = 5_000_000;

  private TextTest() {}

  /**
   * A string must be the whole text, but for case, spacing, mnemonics and a trailing colon or
   * ellipsis.
   */
  public static Predicate<String> whole(TextMatch match) {
    String folded = Names.fold(match.source());
    return match.flags() != null
        ? pattern(match, match.flags())
        : text -> Names.fold(text).equals(folded);
  }

  /** A string may be any part of the text, but for case and spacing. */
  public static Predicate<String> part(TextMatch match) {
    String wanted = Names.tidy(match.source()).toLowerCase(Locale.ROOT);
    return match.flags() != null
        ? pattern(match, match.flags())
        : text -> Names.tidy(text).toLowerCase(Locale.ROOT).contains(wanted);
  }

  private static Predicate<String> pattern(TextMatch match, String flags) {
    int options =
        (flags.contains("i") ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0)
            | (flags.contains("m") ? Pattern.MULTILINE : 0)
            | (flags.contains("s") ? Pattern.DOTALL : 0);
    Pattern pattern;
    try {
      pattern =
          Pattern.compile(
              match.source().replace("[^]", "[\\s\\S]").replace("\\u{", "\\x{"), options);
    } catch (PatternSyntaxException e) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "The pattern " + match + " cannot be used here: " + e.getDescription() + ".");
    }
    return text -> pattern.matcher(new Counted(text, match)).find();
  }

  private static final class Counted implements CharSequence {
    private final String text;
    private final TextMatch match;
    private int steps;

    Counted(String text, TextMatch match) {
      this.text = text;
      this.match = match;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MOST_STEPS) {
        throw new SkyException(
            ErrorCode.INVALID_ARGUMENT,
            "The pattern " + match + " backtracks too much. Use a simpler one.");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
