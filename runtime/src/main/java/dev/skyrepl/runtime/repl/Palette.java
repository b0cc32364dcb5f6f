package dev.skyrepl.runtime.repl;

import static org.jline.utils.AttributedStyle.CYAN;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.GREEN;
import static org.jline.utils.AttributedStyle.MAGENTA;
import static org.jline.utils.AttributedStyle.RED;
import static org.jline.utils.AttributedStyle.YELLOW;

import dev.skyrepl.runtime.script.Lexer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** The colours of code, trees, verdicts and errors. */
final class Palette {
  static final List<String> KEYWORDS =
      List.of(
          ("async await break case catch class const continue default delete do else export extends"
                  + " false finally for function if import in instanceof let new null of return"
                  + " switch this throw true try typeof undefined var void while yield")
              .split(" ", -1));

  private static final Pattern INDENT = Pattern.compile("(?m)(?<=^|^[-+~] )\\t+(?=\\d+ )");

  /** A later rule paints over an earlier one. */
  private static final List<Map.Entry<Pattern, AttributedStyle>> OUTPUT =
      List.of(
          rule("^\\+ +\\d+ .*", DEFAULT.foreground(GREEN)),
          rule("^- +\\d+ .*", DEFAULT.foreground(RED)),
          rule("^~? +\\d+(?= [a-z])", DEFAULT.foreground(CYAN)),
          rule("(?<= )(?:Value|Secondary Actions):", DEFAULT.faint()),
          rule("^Window: \".*", DEFAULT.bold()),
          rule("^confirmed(?= via |$)", DEFAULT.foreground(GREEN).bold()),
          rule("^(?:unverifiable|suspected_noop)(?= via |$)", DEFAULT.foreground(YELLOW).bold()));

  private Palette() {}

  /** Also narrows a tree's tabs, with which a deep one would not fit. */
  static AttributedString output(String text) {
    String narrow = INDENT.matcher(text).replaceAll(tabs -> "  ".repeat(tabs.group().length()));
    AttributedString styled = new AttributedString(narrow);
    for (Map.Entry<Pattern, AttributedStyle> rule : OUTPUT) {
      styled = styled.styleMatches(rule.getKey(), rule.getValue());
    }
    return styled;
  }

  static AttributedString error(String text) {
    return new AttributedString(text)
        .styleMatches(
            Pattern.compile("\\A.*?(?= \\(sent:|: |$)", Pattern.MULTILINE),
            DEFAULT.foreground(RED).bold());
  }

  static AttributedString hint(String text) {
    return new AttributedString(text, DEFAULT.faint());
  }

  static AttributedString code(String code) {
    AttributedStringBuilder styled = new AttributedStringBuilder().tabs(2);
    for (Lexer.Token token : Lexer.tokenize(code)) {
      styled.styled(
          switch (token.kind()) {
            case COMMENT -> DEFAULT.faint();
            case STRING, REGEXP -> DEFAULT.foreground(GREEN);
            case NUMBER -> DEFAULT.foreground(YELLOW);
            default ->
                token.hasText("sky")
                    ? DEFAULT.foreground(CYAN)
                    : KEYWORDS.contains(token.text()) ? DEFAULT.foreground(MAGENTA) : DEFAULT;
          },
          token.text());
    }
    return styled.toAttributedString();
  }

  private static Map.Entry<Pattern, AttributedStyle> rule(String pattern, AttributedStyle style) {
    return Map.entry(Pattern.compile(pattern, Pattern.MULTILINE), style);
  }
}
