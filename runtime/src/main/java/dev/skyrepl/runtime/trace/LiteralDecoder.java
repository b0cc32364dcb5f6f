package dev.skyrepl.runtime.trace;

import dev.skyrepl.runtime.script.Lexer.Kind;
import dev.skyrepl.runtime.script.Lexer.Token;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Computes the values of JavaScript literals, which may be unterminated. */
final class LiteralDecoder {
  private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{[^{}]*+}");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:[ux](\\p{XDigit}{2}(?<=u..)\\p{XDigit}{2}|\\p{XDigit}{2})|(.))");

  private LiteralDecoder() {}

  /** Returns the value of {@code literal}, or a template's texts between its substitutions. */
  static Stream<String> decodeValues(Token literal) {
    String source = literal.text();
    if (literal.kind() != Kind.STRING) {
      return Stream.of(source);
    }
    String quote = source.substring(0, 1);
    boolean isTerminated = source.length() > 1 && source.endsWith(quote);
    String content = source.substring(1, source.length() - (isTerminated ? 1 : 0));
    return (quote.equals("`") ? SUBSTITUTION.splitAsStream(content) : Stream.of(content))
        .map(LiteralDecoder::decodeEscapes);
  }

  private static String decodeEscapes(String text) {
    return ESCAPE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(decodeEscape(match)));
  }

  private static String decodeEscape(MatchResult escape) {
    if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1), 16));
    }
    return switch (escape.group(2)) {
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      default -> escape.group(2);
    };
  }
}
