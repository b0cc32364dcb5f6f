package dev.skyrepl.protocol.api;

import dev.skyrepl.protocol.WireName;
import java.util.Optional;

/**
 * The method table. Argument validation, the policy class, type declarations, the API reference and
 * the direct tools all derive from it. Loading it uses no reflection.
 */
public enum Method implements WireName {
  LIST_APPS(
      Kind.LIST,
      Params.ListOptions.class,
      Results.App[].class,
      "Lists running and installed apps, each with its windows."),
  LIST_WINDOWS(
      Kind.LIST,
      Params.ListOptions.class,
      Window[].class,
      "Lists open windows and dialogs, frontmost first."),
  GET_WINDOW(
      Kind.LIST,
      Params.GetWindow.class,
      Window.class,
      "Returns the current properties of the window with this id."),
  LAUNCH_APP(
      Kind.LAUNCH,
      Params.Launch.class,
      Window.class,
      "Starts an app and returns its window once the window is readable."),
  GET_WINDOW_STATE(
      Kind.READ,
      Params.WindowState.class,
      Results.WindowState.class,
      "Returns a window's screenshot and, with include_text, its accessibility tree."),
  GET_APP_STATE(
      Kind.READ,
      Params.AppState.class,
      Results.AppState.class,
      "Returns the tree and screenshot of an app's front window. Later calls return a diff."),
  FIND(
      Kind.READ,
      Params.Find.class,
      Results.Element[].class,
      "Lists the elements that match a selector, including offscreen ones. Does not wait."),
  WAIT_FOR(
      Kind.READ,
      Params.WaitFor.class,
      Results.WaitResult.class,
      "Waits for an element to appear or disappear, or for a window with a title."),
  READ_TEXT(
      Kind.READ,
      Params.ReadText.class,
      Results.Text.class,
      "Reads the text of a document, page or field, including offscreen text."),
  READ_TABLE(
      Kind.READ,
      Params.ReadTable.class,
      String[][].class,
      "Reads a sheet, list view or table as rows of displayed strings."),
  CLICK(Params.Click.class, "Clicks an element, a cell or a point."),
  TYPE_TEXT(
      Params.EnterText.class,
      "Types at the caret of the target, or of the focused field. A newline is the Return key."),
  PASTE(
      Params.EnterText.class,
      "Pastes at the caret of the target, or of the focused field, and restores the clipboard."),
  PRESS_KEY(Params.PressKey.class, "Presses a key or a chord."),
  SET_VALUE(
      Params.SetValue.class,
      "Replaces a field's text, a number, a combo box's option, a check state, a date or a cell."),
  SELECT_TEXT(
      Params.SelectText.class, "Selects text in a field, or moves the caret before or after it."),
  SCROLL(Params.Scroll.class, "Scrolls by pixels, or by pages in a direction."),
  DRAG(Params.Drag.class, "Drags from one point or element to another."),
  MOVE(Params.Move.class, "Hovers over an element or a point."),
  PERFORM_SECONDARY_ACTION(
      Params.SecondaryAction.class,
      "Performs one of the Secondary Actions that the tree lists for an element."),
  INVOKE_MENU(Params.InvokeMenu.class, "Invokes a menu item by its path from the menu bar."),
  WRITE_TABLE(
      Params.WriteTable.class, "Enters rows into a sheet as if typed, so that = starts a formula."),
  ACTIVATE_WINDOW(
      Params.WindowAction.class, "Raises and focuses a window, if foreground input is allowed."),
  CLOSE_WINDOW(
      Params.WindowAction.class, "Requests that a window close, as its close button does."),
  SET_WINDOW_FRAME(Params.SetWindowFrame.class, "Moves and resizes a window, in screen pixels.");

  /** The policy class, which determines the required consent and whether retries are safe. */
  public enum Kind {
    LIST,
    READ,
    LAUNCH,
    ACT;

    /** Returns true if the method has no side effects and can be retried. */
    public boolean isRepeatable() {
      return this == LIST || this == READ;
    }
  }

  private final Kind kind;
  private final Class<? extends Record> paramsType;
  private final Class<?> resultType;
  private final String description;

  /** Declares an action, which returns a {@link Verdict}. */
  Method(Class<? extends Record> paramsType, String description) {
    this(Kind.ACT, paramsType, Verdict.class, description);
  }

  Method(Kind kind, Class<? extends Record> paramsType, Class<?> resultType, String description) {
    this.kind = kind;
    this.paramsType = paramsType;
    this.resultType = resultType;
    this.description = description;
  }

  public static Optional<Method> findByWireName(String wireName) {
    return WireName.findConstant(Method.class, wireName);
  }

  public Kind getKind() {
    return kind;
  }

  public Class<? extends Record> getParamsType() {
    return paramsType;
  }

  public Class<?> getResultType() {
    return resultType;
  }

  public String getDescription() {
    return description;
  }
}
