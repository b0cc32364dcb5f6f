package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Accessibility.Span;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Gets the focus into a field, and reads back what was entered there. */
final class Fields {
  /** How many times longer an editor's indenting may make a text. */
  private static final int MOST_INDENTED = 10;

  static final Pattern SPACE = Pattern.compile("[\\s\\u00a0]+");

  /**
   * A field's text around the caret before something is entered.
   *
   * @param replaced the selection, or the caret
   * @param prose all the text of a page's rich editor that may stay, as {@link RichText} gives it
   */
  record Before(Node field, Span replaced, int length, String prose) {}

  private final Clicks clicks;

  Fields(Clicks clicks) {
    this.clicks = clicks;
  }

  static boolean isField(Node node) {
    return node.role() == Role.TEXT_FIELD
        || node.role() == Role.PASSWORD_FIELD
        || node.role() == Role.SPIN_BUTTON
        || (node.is(State.EDITABLE)
            && (node.role() == Role.PARAGRAPH || node.role() == Role.COMBO_BOX));
  }

  /** The element itself, or the field that it wraps, as a combo box does. */
  static Aim.Element inner(Aim.Element element) {
    return isField(element.node()) && element.node().role() != Role.COMBO_BOX
        ? element
        : element.item().children().stream()
            .filter(child -> element.node().role() == Role.COMBO_BOX && isField(child.node()))
            .findFirst()
            .map(child -> new Aim.Element(element.scene(), child))
            .orElse(element);
  }

  static void requireWritable(Attempt attempt, Aim.Element field) {
    if (field.node().is(State.READONLY)) {
      throw new SkyException(
          ErrorCode.DISABLED, attempt.desk.indexes().brief(field.item()) + " is read-only.");
    }
  }

  /**
   * Puts the focus in the element by a click, since asking for it raises the window in GTK 3 and
   * Chromium. A field keeps its selection or caret; one that has none, or a rich editor, gets the
   * caret at its end. That is all that happens where no click can go.
   */
  void focus(Attempt attempt, Aim.Element element) {
    Node node = element.node();
    if (isField(node) && Insertions.areTheOnlyWay(attempt)) {
      int length = length(attempt, node);
      if (!node.is(State.FOCUSED)
          && length > 0
          && selection(attempt, node).filter(span -> span.end() > 0).isEmpty()) {
        select(attempt, node, new Span(length, length));
      }
      return;
    }
    attempt.attend();
    if (hasFocus(attempt, element)) {
      return;
    }
    Optional<Span> kept = selection(attempt, node).filter(span -> span.end() > 0);
    clickToFocus(attempt, element);
    int length = length(attempt, node);
    if (isField(node) && length > 0) {
      Span span = kept.orElse(new Span(length, length));
      if (RichText.isIn(attempt, node) || !select(attempt, node, span)) {
        attempt.press("ctrl+End");
      }
    }
  }

  /**
   * Focuses {@code element} without positioning the caret. In Firefox a caret key can take effect
   * after a later selection request, and collapse the selection.
   */
  void focusForSelection(Attempt attempt, Aim.Element element) {
    if (!Insertions.areTheOnlyWay(attempt)) {
      attempt.attend();
      if (!hasFocus(attempt, element)) {
        clickToFocus(attempt, element);
      }
    }
  }

  private void clickToFocus(Attempt attempt, Aim.Element element) {
    Node node = element.node();
    if (!isField(node) && !node.is(State.EDITABLE) && !Cells.takesKeys(node)) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          attempt.desk.indexes().brief(element.item())
              + " takes no text. Aim at a text field, or click first and give no target.");
    }
    clicks.tap(attempt, element);
    if (!attempt.judge.reaches(() -> hasFocus(attempt, element))
        && attempt.scene().focused().isPresent()) {
      throw new SkyException(
          ErrorCode.STALE,
          "%s did not take the focus when it was clicked, so no text was sent. The focus is in %s."
              .formatted(
                  attempt.desk.indexes().brief(element.item()),
                  attempt.scene().focused().map(attempt.desk.indexes()::brief).orElse("nothing")));
    }
  }

  /** Whether the selection is, or could be made, this span. */
  static boolean select(Attempt attempt, Node field, Span span) {
    BooleanSupplier there = () -> selection(attempt, field).filter(span::equals).isPresent();
    return there.getAsBoolean()
        || (attempt.request(controls -> controls.select(field, span, attempt.call))
            && attempt.judge.reaches(there));
  }

  static boolean hasFocus(Attempt attempt, Aim.Element element) {
    return attempt
        .scene()
        .find(element.item().identity())
        .map(item -> item.flatten().stream().anyMatch(each -> each.node().is(State.FOCUSED)))
        .orElseGet(
            () -> attempt.refresh(element.node()).filter(now -> now.is(State.FOCUSED)).isPresent());
  }

  static Optional<Span> selection(Attempt attempt, Node field) {
    return attempt.desk.accessibility().selection(field, attempt.call);
  }

  static int length(Attempt attempt, Node field) {
    return attempt.desk.controls().length(field, attempt.call).orElse(0);
  }

  static String text(Attempt attempt, Node field, int start, int end) {
    return start >= end
        ? ""
        : attempt.desk.accessibility().text(field, new Span(start, end), attempt.call);
  }

  static Before before(Attempt attempt, Node field) {
    int length = length(attempt, field);
    return new Before(
        field,
        selection(attempt, field).orElse(new Span(length, length)),
        length,
        RichText.mayBeIn(attempt, field) ? RichText.prose(attempt, field) : "");
  }

  /**
   * Whether the text now stands where the caret was, and the field has grown by it. Editors indent
   * what is typed after a newline, so a text of several lines is compared without its spaces. Of a
   * password field only the length is read.
   */
  static boolean holds(Attempt attempt, Before before, String text) {
    Node field = before.field();
    if (field.role() == Role.SPIN_BUTTON) {
      // Chromium brings its text up to date only when it is read as an element.
      attempt.refresh(field);
    }
    // An editor that is emptied keeps a line break.
    if (text.isEmpty() ? RichText.mayBeIn(attempt, field) : RichText.isIn(attempt, field)) {
      return RichText.hasGained(before.prose(), RichText.prose(attempt, field), text);
    }
    int start = before.replaced().start();
    int added = length(attempt, field) - before.length() + before.replaced().end() - start;
    if (field.role() == Role.PASSWORD_FIELD) {
      return added == text.length() || added == text.codePointCount(0, text.length());
    }
    String found = text(attempt, field, start, start + added);
    return Texts.hasBreaks(text)
        ? added > 0
            && SPACE.matcher(found).replaceAll("").equals(SPACE.matcher(text).replaceAll(""))
        : found.replace('\u00a0', ' ').equals(text.replace('\u00a0', ' '));
  }

  /** Whether the text before the caret ends with this, however the app has indented it. */
  static boolean standsBeforeCaret(Attempt attempt, Node field, String text) {
    int caret = before(attempt, field).replaced().start();
    String found = text(attempt, field, Math.max(0, caret - MOST_INDENTED * text.length()), caret);
    return SPACE.matcher(found).replaceAll(" ").endsWith(SPACE.matcher(text).replaceAll(" "));
  }

  /** The outcome of entering text into a field that can be read. */
  static Outcome judge(Attempt attempt, Before before, String text) {
    if (attempt.judge.reaches(() -> holds(attempt, before, text))) {
      return Outcome.CONFIRMED;
    }
    Node field = before.field();
    Before now = before(attempt, field);
    boolean same =
        before.replaced().equals(now.replaced())
            && before.length() == now.length()
            && (before.prose().isEmpty() || before.prose().equals(now.prose()))
            && attempt.refresh(field).filter(read -> !read.value().equals(field.value())).isEmpty();
    return same
        ? attempt.judge.noop("The field's text did not change.")
        : Outcome.unverifiable(
            "The field changed, but does not hold exactly this text: the app may have completed,"
                + " corrected or cut it.");
  }
}
