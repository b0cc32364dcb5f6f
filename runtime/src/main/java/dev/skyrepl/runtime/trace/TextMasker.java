package dev.skyrepl.runtime.trace;

import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Replaces occurrences of secrets in free text by {@link #MASK}. */
final class TextMasker {
  /** Unquoted in code, so that a history line with it is a syntax error and cannot type it. */
  static final String MASK = "•••";

  /** A shorter secret occurs in unrelated words by chance, and masking those would reveal it. */
  static final int MIN_SUBSTRING_LENGTH = 4;

  private TextMasker() {}

  /**
   * Masks each word that contains one of {@code secrets}, each of which may be a password fragment.
   * Secrets shorter than {@link #MIN_SUBSTRING_LENGTH} are ignored.
   */
  static String maskWords(String text, Set<String> secrets) {
    StringBuilder maskedText = new StringBuilder(text);
    for (String secret : secrets) {
      if (secret.length() >= MIN_SUBSTRING_LENGTH && secret.length() <= text.length()) {
        for (String variant : listEscapedVariants(secret)) {
          maskOccurrences(maskedText, variant, codeUnit -> !Character.isWhitespace(codeUnit), true);
        }
      }
    }
    return maskedText.toString();
  }

  /**
   * Masks the secrets that {@link #maskWords} ignores and that have at least {@code minLength}
   * characters, where no letter or digit is adjacent.
   */
  static String maskShortTokens(String text, Set<String> secrets, int minLength) {
    StringBuilder maskedText = new StringBuilder(text);
    for (String secret : secrets) {
      if (secret.length() >= minLength && secret.length() < MIN_SUBSTRING_LENGTH) {
        maskOccurrences(maskedText, secret, Character::isLetterOrDigit, false);
      }
    }
    return maskedText.toString();
  }

  /** Returns {@code secret} unescaped, and escaped as in a JSON or JavaScript string literal. */
  private static List<String> listEscapedVariants(String secret) {
    String escapedSecret = secret.replace("\\", "\\\\");
    return Stream.of(secret, escapedSecret.replace("\"", "\\\""), escapedSecret.replace("'", "\\'"))
        .distinct()
        .toList();
  }

  private static void maskOccurrences(
      StringBuilder text, String secret, IntPredicate isWordCharacter, boolean masksLongerWords) {
    for (int index = text.indexOf(secret); index >= 0; ) {
      int start = index;
      int end = index + secret.length();
      while (start > 0 && isWordCharacter.test(text.charAt(start - 1))) {
        start--;
      }
      while (end < text.length() && isWordCharacter.test(text.charAt(end))) {
        end++;
      }
      if (masksLongerWords || end - start == secret.length()) {
        text.replace(start, end, MASK);
        end = start + MASK.length();
      }
      index = text.indexOf(secret, end);
    }
  }
}
