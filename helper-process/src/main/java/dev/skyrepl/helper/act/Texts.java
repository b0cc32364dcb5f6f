package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks text that is to be entered, and types it in pieces. */
final class Texts {
  static final int MOST_TYPED = 20_000;
  static final int MOST_PASTED = 1_000_000;

  private static final Pattern UNTYPABLE = Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\n\\t]]");

  private static final Pattern BEYOND_ONE_UNIT =
      Pattern.compile("[\\x{10000}-\\x{10FFFF}][\\x{10000}-\\x{10FFFF}\\u200D\\uFE0F]*");

  private Texts() {}

  /** The text with every line ending as a newline, once policy and the limit allow it. */
  static String admit(Attempt attempt, String given, int most) {
    if (given.length() > most) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "The text has %d characters, and %s takes up to %d.%s"
              .formatted(
                  given.length(),
                  attempt.job.method().wireName(),
                  most,
                  most < MOST_PASTED ? " Use paste." : ""));
    }
    String text = given.replace("\r\n", "\n").replace('\r', '\n').replaceFirst("^\\uFEFF", "");
    Matcher untypable = UNTYPABLE.matcher(text);
    if (untypable.find()) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "The text has a control character or half of a surrogate pair at offset %d. Use press_key for keys such as Escape or BackSpace."
              .formatted(untypable.start()));
    }
    attempt.desk.gate().input().checkText(text);
    return text;
  }

  /**
   * Types the text. A failure says how much of it went.
   *
   * @param field where it must go, up to the first key that may move the focus
   * @param before the field as it was, if all of the text goes into one that can be read
   */
  static void type(
      Attempt attempt, String text, Aim.@Nullable Element field, Fields.@Nullable Before before) {
    type(attempt, text, field, before, false);
  }

  /** The first key may open a field, to which GTK gives no keys until it has been drawn. */
  static void typeHesitantly(Attempt attempt, String text) {
    type(attempt, text, null, null, true);
  }

  private static void type(
      Attempt attempt,
      String text,
      Aim.@Nullable Element field,
      Fields.@Nullable Before before,
      boolean hesitant) {
    TypingThrottle throttle = new TypingThrottle(attempt, before);
    int sent = 0;
    boolean mayHaveMoved = false;
    boolean focusWasReported = true;
    try {
      while (sent < text.length()) {
        if (sent > 0) {
          attempt.awaitRead();
        }
        int batchSize = throttle.waitForCapacity();
        if (sent > 0) {
          requireNoDialog(attempt);
          if (field != null && !mayHaveMoved) {
            focusWasReported = checkFocus(attempt, field, focusWasReported);
          }
        }
        int start = sent;
        boolean alone = hesitant && start == 0;
        sent += send(attempt, text, start, alone ? 1 : batchSize);
        throttle.addSent(text.codePointCount(start, sent));
        if (alone && sent < text.length() && attempt.judge.drawsPromptly()) {
          attempt.judge.awaitStill();
        }
        mayHaveMoved |= hasBreaks(text.substring(start, sent));
      }
    } catch (SkyException e) {
      throw sent == 0 && e.code() != ErrorCode.CANCELLED
          ? e
          : new SkyException(
              e.code(),
              e.sent(),
              "%s The first %d of %d characters were sent."
                  .formatted(
                      e.getMessage(),
                      text.codePointCount(0, sent),
                      text.codePointCount(0, text.length())));
    }
  }

  /** Sends some of the text from this offset on, and returns the length of that. */
  private static int send(Attempt attempt, String text, int start, int most) {
    String piece = text.substring(start, endOfPiece(text, start, most));
    Matcher emoji = BEYOND_ONE_UNIT.matcher(piece);
    if (!attempt.desk.routes().dropsSurrogates(attempt.toolkit()) || !emoji.find()) {
      return attempt.type(piece);
    }
    if (emoji.start() > 0) {
      return attempt.type(piece.substring(0, emoji.start()));
    }
    if (start > 0) {
      awaitTyped(
          attempt, text.substring(Math.max(0, start - TypingThrottle.MAX_BATCH_SIZE), start));
    }
    attempt.paste(emoji.group());
    return emoji.end();
  }

  /** Qt answers a ping while keys still wait in a queue of its own, and a paste can pass them. */
  private static void awaitTyped(Attempt attempt, String typed) {
    Node field = attempt.scene().focused().map(Item::node).orElse(null);
    if (field != null && Fields.isField(field) && field.role() != Role.PASSWORD_FIELD) {
      attempt.judge.reaches(() -> Fields.standsBeforeCaret(attempt, field, typed));
    }
  }

  /** Whether typing the text would press Return or Tab. */
  static boolean hasBreaks(String text) {
    return text.contains("\n") || text.contains("\t");
  }

  /** A piece ends after Return or Tab, either of which can open a dialog. */
  private static int endOfPiece(String text, int start, int most) {
    int end = start;
    for (int count = 0; count < most && end < text.length(); count++) {
      int codePoint = text.codePointAt(end);
      end += Character.charCount(codePoint);
      if (codePoint == '\n' || codePoint == '\t') {
        break;
      }
    }
    return end;
  }

  static void requireNoDialog(Attempt attempt) {
    NativeWindow window = attempt.desk.gate().live(attempt.window().id());
    if (!attempt.desk.observer().modalsOver(window, attempt.job).isEmpty()) {
      throw new SkyException(
          ErrorCode.STALE, "A dialog opened, which would have got the rest of the text.");
    }
  }

  /**
   * Throws {@code stale} if the focus has moved from {@code field} to another element.
   *
   * @param focusWasReported the previous result. If false, the focus is not awaited again
   * @return false if the app reports no focused element
   */
  private static boolean checkFocus(Attempt attempt, Aim.Element field, boolean focusWasReported) {
    // A list of completions is given as focused while the field still gets the keys.
    if (attempt.refresh(field.node()).filter(now -> now.is(State.FOCUSED)).isPresent()
        || !attempt.desk.windows().popupsOf(attempt.window()).isEmpty()) {
      return true;
    }
    // The event of the focus change may be yet to come, so no cached reply is used.
    attempt.desk.observer().forget();
    if (focusWasReported) {
      // After a focus change, GTK 3 reports no focused element until its main loop is idle.
      attempt.judge.sawOnly(look -> look.focused().isPresent());
    }
    Optional<Item> focusedItem = attempt.scene().focused();
    if (focusedItem.isPresent() && !Fields.hasFocus(attempt, field)) {
      throw new SkyException(
          ErrorCode.STALE,
          "The focus moved to %s, which would have got the rest of the text."
              .formatted(attempt.desk.indexes().brief(focusedItem.get())));
    }
    return focusedItem.isPresent();
  }
}
