package dev.skyrepl.runtime.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tokenizes JavaScript. Accepts incomplete or invalid code, such as partial REPL input. */
public final class Lexer {
  public enum Kind {
    WHITESPACE,
    COMMENT,
    /** A string literal, or a template literal including its substitutions. */
    STRING,
    REGEXP,
    NUMBER,
    WORD,
    /** A single character that matches no other kind. */
    PUNCTUATOR
  }

  public record Token(Kind kind, int startOffset, String text) {
    public int getEndOffset() {
      return startOffset + text.length();
    }

    public boolean hasText(String expectedText) {
      return text.equals(expectedText);
    }

    public boolean isTrivia() {
      return kind == Kind.WHITESPACE || kind == Kind.COMMENT;
    }
  }

  private static final Pattern REGEXP_PATTERN =
      Pattern.compile("(?s)/(?:[^/\\\\\\[\\n]++|\\\\.|\\[(?:[^]\\\\\\n]++|\\\\.)*+])++/[a-z]*");
  private static final Pattern CODE_POINT_ESCAPE_PATTERN =
      Pattern.compile("\\\\u\\{\\p{XDigit}++}");

  private final String code;
  private final @Nullable Set<Integer> regExpOffsets;

  /** The unclosed braces within the current template literal: true for a substitution's brace. */
  private final Deque<Boolean> templateBraces = new ArrayDeque<>();

  private int offset;
  private boolean followsValue;

  private Lexer(String code, @Nullable Set<Integer> regExpOffsets) {
    this.code = code;
    this.regExpOffsets = regExpOffsets;
  }

  /**
   * Returns tokens whose concatenated texts equal {@code code}. The previous token determines
   * whether a slash starts a RegExp, which is a heuristic.
   */
  public static List<Token> tokenize(String code) {
    return new Lexer(code, null).readTokens();
  }

  /** Returns the tokens of {@code code}, excluding whitespace and comments. */
  public static List<Token> tokenizeWithoutTrivia(String code) {
    return tokenizeWithoutTrivia(code, null);
  }

  /** Tokenizes valid code exactly, given the {@code regExpOffsets} that a parser found. */
  public static List<Token> tokenizeWithoutTrivia(
      String code, @Nullable Set<Integer> regExpOffsets) {
    List<Token> tokens = new Lexer(code, regExpOffsets).readTokens();
    tokens.removeIf(Token::isTrivia);
    return tokens;
  }

  public static boolean isLineBreak(char character) {
    return character == '\n' || character == '\r' || character == '\u2028' || character == '\u2029';
  }

  private List<Token> readTokens() {
    List<Token> tokens = new ArrayList<>();
    while (offset < code.length()) {
      int startOffset = offset;
      Kind kind = scanToken();
      while (!templateBraces.isEmpty() && offset < code.length()) {
        scanToken();
      }
      tokens.add(new Token(kind, startOffset, code.substring(startOffset, offset)));
    }
    return tokens;
  }

  /** Advances past one token, or past the text of a template up to its next substitution. */
  private Kind scanToken() {
    int startOffset = offset;
    char firstChar = code.charAt(offset);
    if (isWhitespace(firstChar)) {
      while (offset < code.length() && isWhitespace(code.charAt(offset))) {
        offset++;
      }
      return Kind.WHITESPACE;
    } else if (code.startsWith("//", offset)) {
      while (offset < code.length() && !isLineBreak(code.charAt(offset))) {
        offset++;
      }
      return Kind.COMMENT;
    } else if (code.startsWith("/*", offset)) {
      int terminatorOffset = code.indexOf("*/", offset + 2);
      offset = terminatorOffset < 0 ? code.length() : terminatorOffset + 2;
      return Kind.COMMENT;
    }
    boolean allowsRegExp =
        firstChar == '/'
            && (regExpOffsets == null ? !followsValue : regExpOffsets.contains(offset));
    followsValue = true;
    if (firstChar == '"' || firstChar == '\'' || firstChar == '`') {
      skipString(firstChar);
      return Kind.STRING;
    } else if (firstChar == '}' && !templateBraces.isEmpty() && templateBraces.pop()) {
      skipString('`');
      return Kind.STRING;
    } else if (allowsRegExp && skipMatch(REGEXP_PATTERN)) {
      return Kind.REGEXP;
    } else if (isWordPart(firstChar)) {
      boolean isNumber = firstChar >= '0' && firstChar <= '9';
      skipWord(isNumber);
      followsValue = !code.substring(startOffset, offset).equals("return");
      return isNumber ? Kind.NUMBER : Kind.WORD;
    } else if (firstChar == '{' && !templateBraces.isEmpty()) {
      templateBraces.push(false);
    }
    followsValue = ")]}".indexOf(firstChar) >= 0;
    offset++;
    return Kind.PUNCTUATOR;
  }

  /** Skips the current character and the text after it. Only a template can span lines. */
  private void skipString(char quote) {
    offset++;
    while (offset < code.length() && (quote == '`' || code.charAt(offset) != '\n')) {
      char character = code.charAt(offset++);
      if (character == quote) {
        return;
      } else if (character == '\\' && offset < code.length()) {
        offset++;
      } else if (quote == '`' && code.startsWith("${", offset - 1)) {
        offset++;
        templateBraces.push(true);
        followsValue = false;
        return;
      }
    }
  }

  private void skipWord(boolean includesDots) {
    while (offset < code.length()
        && (isWordPart(code.charAt(offset)) || (includesDots && code.charAt(offset) == '.'))) {
      if (code.charAt(offset) != '\\' || !skipMatch(CODE_POINT_ESCAPE_PATTERN)) {
        offset++;
      }
    }
  }

  /** Advances past a match of {@code pattern} at the current offset. Returns false if none. */
  private boolean skipMatch(Pattern pattern) {
    Matcher matcher = pattern.matcher(code).region(offset, code.length());
    boolean matches = matcher.lookingAt();
    offset = matches ? matcher.end() : offset;
    return matches;
  }

  private static boolean isWhitespace(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == '\uFEFF';
  }

  private static boolean isWordPart(char character) {
    return character > 127
        ? !isWhitespace(character)
        : Character.isLetterOrDigit(character) || "_$\\".indexOf(character) >= 0;
  }
}
