package dev.skyrepl.protocol;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 200;

  private Spelling() {}

  /** The candidate that differs from the word only in case, separators or a slip of the hand. */
  public static Optional<String> nearMiss(String word, Collection<String> candidates) {
    String folded = fold(word);
    int allowed = folded.length() < 4 ? 0 : folded.length() < 9 ? 1 : 2;
    return candidates.stream()
        .filter(candidate -> distance(folded, fold(candidate)) <= allowed)
        .min(Comparator.comparingInt(candidate -> distance(folded, fold(candidate))));
  }

  /** Edits (insert, delete, replace, swap neighbours) between the starts of two strings. */
  public static int distance(String left, String right) {
    int rows = Math.min(left.length(), LONGEST_COMPARED);
    int columns = Math.min(right.length(), LONGEST_COMPARED);
    int[][] edits = new int[rows + 1][columns + 1];
    for (int i = 0; i <= rows; i++) {
      for (int j = 0; j <= columns; j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && left.charAt(i - 1) == right.charAt(j - 2)
            && left.charAt(i - 2) == right.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[rows][columns];
  }

  private static String fold(String word) {
    return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }
}
