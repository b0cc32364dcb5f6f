package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.skyrepl.protocol.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameter record of each method. A nullable component is optional. */
public final class Params {
  private Params() {}

  /** Parameters that identify a window. */
  public interface WindowScoped {
    Where where();
  }

  /** Parameters of an action. */
  public interface Action extends WindowScoped {
    Delivery delivery();
  }

  /** A pointer button. */
  public enum MouseButton implements WireName {
    LEFT,
    RIGHT,
    MIDDLE;

    @Override
    public List<String> getAliases() {
      return List.of(getWireName().substring(0, 1));
    }
  }

  /** A scroll direction. */
  public enum Direction implements WireName {
    UP,
    DOWN,
    LEFT,
    RIGHT;

    @Override
    public List<String> getAliases() {
      return List.of(getWireName().substring(0, 1));
    }
  }

  /** The selection or caret position that {@code select_text} sets. */
  public enum SelectionType implements WireName {
    TEXT,
    CURSOR_BEFORE,
    CURSOR_AFTER
  }

  public record ListOptions(@JsonProperty("timeout_ms") @Nullable Integer timeoutMs) {}

  public record GetWindow(long id, @JsonProperty("timeout_ms") @Nullable Integer timeoutMs) {}

  public record Launch(
      @Doc("A desktop id, a name, an executable or a path.") String app,
      @Doc("Arguments, such as files or URLs to open.") @Nullable List<String> args,
      @Doc("The timeout for the window to appear, in milliseconds.") @JsonProperty("timeout_ms")
          @Nullable Integer timeoutMs) {}

  public record WindowState(
      @Inline Where where,
      @Doc("Default true.") @JsonProperty("include_screenshot") @Nullable Boolean includeScreenshot,
      @Doc("Adds the tree. Default false, unless diff, query, root or ocr is given.")
          @JsonProperty("include_text")
          @Nullable Boolean includeText,
      @Doc("Returns only the changes since the previous tree.") @Nullable Boolean diff,
      @Doc("Returns only the lines that match this, including offscreen ones.")
          @Nullable TextMatch query,
      @Doc("Returns only the subtree of this target.") @Nullable Target root,
      @Doc("Draws the indexes on the screenshot.") @Nullable Boolean marks,
      @Doc("Adds the text lines that OCR recognizes to the tree.") @Nullable Boolean ocr,
      @Doc("Captures only this region of the window, at full resolution.") @Nullable Rect region,
      @Doc("Bypasses the cache and reads everything from the app again.") @Nullable Boolean fresh)
      implements WindowScoped {}

  public record AppState(
      @Inline Where where,
      @Doc("Returns the full tree instead of a diff.") @Nullable Boolean disableDiff)
      implements WindowScoped {}

  public record Find(@Inline Where where, Selector element) implements WindowScoped {}

  public record WaitFor(
      @Inline Where where,
      @Nullable Selector element,
      @Doc("Waits until there is no match.") @Nullable Boolean gone,
      @Doc("Waits for a window with this title, instead of an element.") @Nullable TextMatch title)
      implements WindowScoped {}

  public record ReadText(
      @Inline Where where,
      @Inline Target target,
      @Doc("The zero-based index of the first character.") @Nullable Integer offset,
      @Doc("The maximum number of characters to return. Default 20000.") @Nullable Integer limit)
      implements WindowScoped {}

  public record ReadTable(
      @Inline Where where,
      @Inline Target target,
      @Doc("A cell range, such as \"A1:F200\".") @Nullable String range)
      implements WindowScoped {}

  public record Click(
      @Inline Where where,
      @Inline Target target,
      @JsonProperty("mouse_button") @Nullable MouseButton mouseButton,
      @Doc("2 for a double click.") @JsonProperty("click_count") @Nullable Integer clickCount,
      @Doc("Modifier keys to hold, such as \"ctrl\" or \"shift\".")
          @Nullable List<String> modifiers,
      @Inline Delivery delivery)
      implements Action {}

  public record EnterText(
      @Inline Where where, @Inline Target target, String text, @Inline Delivery delivery)
      implements Action {}

  public record PressKey(
      @Inline Where where,
      @Doc("X keysym names joined by +, such as \"ctrl+s\" or \"Return\".") String key,
      @Inline Delivery delivery)
      implements Action {}

  public record SetValue(
      @Inline Where where, @Inline Target target, Scalar value, @Inline Delivery delivery)
      implements Action {}

  public record SelectText(
      @Inline Where where,
      @Inline Target target,
      String text,
      @Doc("The string directly before the text, if the text occurs more than once.")
          @Nullable String prefix,
      @Doc("The string directly after the text.") @Nullable String suffix,
      @JsonProperty("selection_type") @Nullable SelectionType selectionType,
      @Inline Delivery delivery)
      implements Action {}

  public record Scroll(
      @Inline Where where,
      @Inline Target target,
      @Doc("Pixels to the right.") @Nullable Double scrollX,
      @Doc("Pixels down.") @Nullable Double scrollY,
      @Nullable Direction direction,
      @Doc("The page count, with direction. Default 1.") @Nullable Double pages,
      @Inline Delivery delivery)
      implements Action {}

  public record Drag(
      @Inline Where where,
      @JsonProperty("from_x") @Nullable Double fromX,
      @JsonProperty("from_y") @Nullable Double fromY,
      @JsonProperty("to_x") @Nullable Double toX,
      @JsonProperty("to_y") @Nullable Double toY,
      @Doc("The screenshot that the coordinates refer to.") @Nullable String screenshotId,
      @Doc("A target, instead of from_x and from_y.") @Nullable Target from,
      @Doc("A target, instead of to_x and to_y.") @Nullable Target to,
      @Doc("Modifier keys to hold, such as \"ctrl\" or \"shift\".")
          @Nullable List<String> modifiers,
      @Inline Delivery delivery)
      implements Action {}

  public record Move(@Inline Where where, @Inline Target target, @Inline Delivery delivery)
      implements Action {}

  public record SecondaryAction(
      @Inline Where where, @Inline Target target, String action, @Inline Delivery delivery)
      implements Action {}

  public record InvokeMenu(
      @Inline Where where,
      @Doc("The menu item names, such as [\"File\", \"Save As\"].") List<String> path,
      @Inline Delivery delivery)
      implements Action {}

  public record WriteTable(
      @Inline Where where,
      @Doc("The top left cell, such as \"A1\".") String cell,
      List<List<Scalar>> rows,
      @Inline Delivery delivery)
      implements Action {}

  public record WindowAction(@Inline Where where, @Inline Delivery delivery) implements Action {}

  public record SetWindowFrame(
      @Inline Where where,
      @Nullable Integer x,
      @Nullable Integer y,
      @Nullable Integer width,
      @Nullable Integer height,
      @Inline Delivery delivery)
      implements Action {}
}
