package dev.skyrepl.runtime.kernel.source;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;

/**
 * Where the tokens of valid code lie. The parser's tree leaves out keywords and punctuation, but it
 * knows which slashes start a RegExp, and with that the rest needs no grammar. An operator counts
 * as one token for each character.
 */
final class Tokens {
  private final String code;
  private int[] starts = new int[64];
  private int[] ends = new int[64];
  private int count;

  Tokens(String code, Set<Integer> regExpStarts) {
    this.code = code;
    Deque<Boolean> braceIsTemplate = new ArrayDeque<>();
    for (int start = skipTrivia(0); start < code.length(); start = skipTrivia(ends[count - 1])) {
      char first = code.charAt(start);
      int end = start + 1;
      if (first == '"' || first == '\'') {
        end = after(end, first);
      } else if (first == '`' || (first == '}' && braceIsTemplate.pop())) {
        end = afterTemplatePart(end);
        if (code.charAt(end - 1) == '{') {
          braceIsTemplate.push(true);
        }
      } else if (first == '{') {
        braceIsTemplate.push(false);
      } else if (first == '/' && regExpStarts.contains(start)) {
        end = afterWord(afterRegExp(end));
      } else if (isWordPart(first)) {
        end = afterWord(start);
      }
      add(start, end);
    }
  }

  static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029';
  }

  /** The token that holds a position. */
  int indexAt(int position) {
    int found = Arrays.binarySearch(starts, 0, count, position);
    return found >= 0 ? found : -found - 2;
  }

  int start(int index) {
    return starts[index];
  }

  int end(int index) {
    return ends[index];
  }

  /** Empty beyond either end. */
  String text(int index) {
    return index < 0 || index >= count ? "" : code.substring(starts[index], ends[index]);
  }

  boolean is(int index, String text) {
    return text(index).equals(text);
  }

  private void add(int start, int end) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    starts[count] = start;
    ends[count++] = end;
  }

  private int skipTrivia(int from) {
    int at = from;
    while (at < code.length()) {
      if (code.startsWith("//", at)) {
        while (at < code.length() && !isLineBreak(code.charAt(at))) {
          at++;
        }
      } else if (code.startsWith("/*", at)) {
        at = code.indexOf("*/", at + 2) + 2;
      } else if (isSpace(code.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private int after(int from, char closer) {
    int at = from;
    while (code.charAt(at) != closer) {
      at += code.charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  private int afterTemplatePart(int from) {
    int at = from;
    while (code.charAt(at) != '`' && !code.startsWith("${", at)) {
      at += code.charAt(at) == '\\' ? 2 : 1;
    }
    return at + (code.charAt(at) == '`' ? 1 : 2);
  }

  private int afterRegExp(int from) {
    int at = from;
    while (code.charAt(at) != '/') {
      at = code.charAt(at) == '[' ? after(at + 1, ']') : at + (code.charAt(at) == '\\' ? 2 : 1);
    }
    return at + 1;
  }

  private int afterWord(int from) {
    int at = from;
    while (at < code.length() && isWordPart(code.charAt(at))) {
      at = code.startsWith("\\u{", at) ? after(at + 1, '}') : at + 1;
    }
    return at;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  private static boolean isWordPart(char c) {
    return c > 127
        ? !isSpace(c)
        : Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '\\';
  }
}
