// Generated from the method table by scripts/generate.

export type Accessibility = {
  tree: string;
  focused_element?: string;
  selected_text?: string;
  /** The first 8,000 characters of the main document. */
  document_text?: string;
  /** Why the tree is empty or incomplete, and the remedy. */
  degraded?: string;
};

export type App = {
  id: string;
  displayName: string;
  isRunning: boolean;
  windows: Window[];
};

export type AppState = {
  app: string;
  /** The tree, or its diff. */
  text: string;
  screenshot: Screenshot | null;
};

export type Delivery = {
  /** "foreground" uses real input, and requires separate consent. */
  delivery_mode?: "background" | "foreground";
  /** Adds the window's state to the verdict. */
  capture_after?: boolean;
  /** A selector that must match just before input is sent. */
  expect?: Selector;
};

export type Element = {
  index: number;
  role: string;
  name: string;
  value: string;
  states: string[];
  bounds: Rect;
};

export type Escalation = {
  recommended: "px" | "foreground";
  reason: string;
};

export type Rect = {
  x: number;
  y: number;
  width: number;
  height: number;
};

export type Screenshot = {
  id: string;
  /** A data: URL; from get_app_state, a file: URL. */
  url: string;
  width: number;
  height: number;
  /** The x of its left edge, in window coordinates. */
  originX: number;
  originY: number;
  zIndex: number;
};

export type Selector = {
  /** A role as the tree shows it, or its ARIA name. */
  role?: string;
  /** The full name or label, ignoring case, spacing and a trailing colon or ellipsis. */
  name?: string | RegExp;
  /** Matches the name or the value. */
  text?: string | RegExp;
  value?: string | RegExp;
  /** Flags such as "checked", or "!checked" for their absence. */
  state?: string[];
  /** A selector that an ancestor must match. */
  within?: Selector;
  /** The zero-based index among several matches. Negative counts from the end. */
  nth?: number;
};

export type Target = {
  /** An index from the tree. */
  element_index?: number;
  /** A selector. The call waits for exactly one usable match. */
  element?: Selector;
  /** An address such as "B7" in the window's sheet. */
  cell?: string;
  /** With y, a point in the pixels of the window's screenshot. */
  x?: number;
  y?: number;
  /** The screenshot that x and y refer to. */
  screenshotId?: string;
};

export type Text = {
  text: string;
  /** The length of the full text. */
  length: number;
};

export type Verdict = {
  effect: "confirmed" | "unverifiable" | "suspected_noop";
  /** How the input was delivered. */
  route: string;
  /** The diff of the tree. */
  changes: string;
  /** Windows that appeared. */
  opened: Window[];
  /** What to try instead, after suspected_noop. */
  escalation?: Escalation;
  /** Additional information for the caller. */
  note?: string;
  /** With capture_after, the window's state after the action. */
  state?: WindowState;
};

export type Where = {
  /** A Window, as list_windows or launch_app returned it. */
  window?: Window | number;
  /** An app id or name, which selects that app's front window. */
  app?: string;
  /** The timeout in milliseconds. */
  timeout_ms?: number;
};

export type Window = {
  /** The id of the app that owns it. */
  app: string;
  id: number;
  /** Empty for a protected or denied app. */
  title: string;
  /** Its bounds in screen pixels, without the window manager's frame. */
  frame: Rect;
  /** Present if it has the keyboard focus. */
  focused?: boolean;
  /** Present if it is minimized. */
  minimized?: boolean;
  /** For a dialog, the id of its owner window. */
  owner?: number;
};

export type WindowState = {
  window: Window;
  /** The window, then its open menus and popups. */
  screenshots: Screenshot[];
  /** Null unless the tree was requested. */
  accessibility: Accessibility | null;
  /** Why the screenshot is missing or may be inaccurate. */
  note?: string;
};

/** The error that a rejected or failed call throws. */
export interface SkyError extends Error {
  code: "invalid_argument" | "not_found" | "ambiguous" | "stale" | "disabled" | "not_responding" | "denied" | "background_unavailable" | "screen_locked" | "cancelled" | "helper_failed" | "unsupported" | "no_desktop" | "launch_failed";
  /** Whether input reached the desktop. */
  sent: "no" | "yes" | "unknown";
}

export interface Sky {
  target: "linux" | "windows" | "mac";

  /** Returns the help for a topic, a method or a type, or an index if `subject` is omitted. */
  documentation(subject?: string): Promise<string>;

  /** Lists running and installed apps, each with its windows. */
  list_apps(args?: {
    timeout_ms?: number;
  }): Promise<App[]>;

  /** Lists open windows and dialogs, frontmost first. */
  list_windows(args?: {
    timeout_ms?: number;
  }): Promise<Window[]>;

  /** Returns the current properties of the window with this id. */
  get_window(args: {
    id: number;
    timeout_ms?: number;
  }): Promise<Window>;

  /** Starts an app and returns its window once the window is readable. */
  launch_app(args: {
    /** A desktop id, a name, an executable or a path. */
    app: string;
    /** Arguments, such as files or URLs to open. */
    args?: string[];
    /** The timeout for the window to appear, in milliseconds. */
    timeout_ms?: number;
  }): Promise<Window>;

  /** Returns a window's screenshot and, with include_text, its accessibility tree. */
  get_window_state(args: Where & {
    /** Default true. */
    include_screenshot?: boolean;
    /** Adds the tree. Default false, unless diff, query, root or ocr is given. */
    include_text?: boolean;
    /** Returns only the changes since the previous tree. */
    diff?: boolean;
    /** Returns only the lines that match this, including offscreen ones. */
    query?: string | RegExp;
    /** Returns only the subtree of this target. */
    root?: Target;
    /** Draws the indexes on the screenshot. */
    marks?: boolean;
    /** Adds the text lines that OCR recognizes to the tree. */
    ocr?: boolean;
    /** Captures only this region of the window, at full resolution. */
    region?: Rect;
    /** Bypasses the cache and reads everything from the app again. */
    fresh?: boolean;
  }): Promise<WindowState>;

  /** Returns the tree and screenshot of an app's front window. Later calls return a diff. */
  get_app_state(args: Where & {
    /** Returns the full tree instead of a diff. */
    disableDiff?: boolean;
  }): Promise<AppState>;

  /** Lists the elements that match a selector, including offscreen ones. Does not wait. */
  find(args: Where & {
    element: Selector;
  }): Promise<Element[]>;

  /** Waits for an element to appear or disappear, or for a window with a title. */
  wait_for(args: Where & {
    element?: Selector;
    /** Waits until there is no match. */
    gone?: boolean;
    /** Waits for a window with this title, instead of an element. */
    title?: string | RegExp;
  }): Promise<Element | Window | null>;

  /** Reads the text of a document, page or field, including offscreen text. */
  read_text(args: Where & Target & {
    /** The zero-based index of the first character. */
    offset?: number;
    /** The maximum number of characters to return. Default 20000. */
    limit?: number;
  }): Promise<Text>;

  /** Reads a sheet, list view or table as rows of displayed strings. */
  read_table(args: Where & Target & {
    /** A cell range, such as "A1:F200". */
    range?: string;
  }): Promise<string[][]>;

  /** Clicks an element, a cell or a point. */
  click(args: Where & Target & Delivery & {
    mouse_button?: "left" | "l" | "right" | "r" | "middle" | "m";
    /** 2 for a double click. */
    click_count?: number;
    /** Modifier keys to hold, such as "ctrl" or "shift". */
    modifiers?: string[];
  }): Promise<Verdict>;

  /** Types at the caret of the target, or of the focused field. A newline is the Return key. */
  type_text(args: Where & Target & Delivery & {
    text: string;
  }): Promise<Verdict>;

  /** Pastes at the caret of the target, or of the focused field, and restores the clipboard. */
  paste(args: Where & Target & Delivery & {
    text: string;
  }): Promise<Verdict>;

  /** Presses a key or a chord. */
  press_key(args: Where & Delivery & {
    /** X keysym names joined by +, such as "ctrl+s" or "Return". */
    key: string;
  }): Promise<Verdict>;

  /** Replaces a field's text, a number, a combo box's option, a check state, a date or a cell. */
  set_value(args: Where & Target & Delivery & {
    value: string | number | boolean;
  }): Promise<Verdict>;

  /** Selects text in a field, or moves the caret before or after it. */
  select_text(args: Where & Target & Delivery & {
    text: string;
    /** The string directly before the text, if the text occurs more than once. */
    prefix?: string;
    /** The string directly after the text. */
    suffix?: string;
    selection_type?: "text" | "cursor_before" | "cursor_after";
  }): Promise<Verdict>;

  /** Scrolls by pixels, or by pages in a direction. */
  scroll(args: Where & Target & Delivery & {
    /** Pixels to the right. */
    scrollX?: number;
    /** Pixels down. */
    scrollY?: number;
    direction?: "up" | "u" | "down" | "d" | "left" | "l" | "right" | "r";
    /** The page count, with direction. Default 1. */
    pages?: number;
  }): Promise<Verdict>;

  /** Drags from one point or element to another. */
  drag(args: Where & Delivery & {
    from_x?: number;
    from_y?: number;
    to_x?: number;
    to_y?: number;
    /** The screenshot that the coordinates refer to. */
    screenshotId?: string;
    /** A target, instead of from_x and from_y. */
    from?: Target;
    /** A target, instead of to_x and to_y. */
    to?: Target;
    /** Modifier keys to hold, such as "ctrl" or "shift". */
    modifiers?: string[];
  }): Promise<Verdict>;

  /** Hovers over an element or a point. */
  move(args: Where & Target & Delivery): Promise<Verdict>;

  /** Performs one of the Secondary Actions that the tree lists for an element. */
  perform_secondary_action(args: Where & Target & Delivery & {
    action: string;
  }): Promise<Verdict>;

  /** Invokes a menu item by its path from the menu bar. */
  invoke_menu(args: Where & Delivery & {
    /** The menu item names, such as ["File", "Save As"]. */
    path: string[];
  }): Promise<Verdict>;

  /** Enters rows into a sheet as if typed, so that = starts a formula. */
  write_table(args: Where & Delivery & {
    /** The top left cell, such as "A1". */
    cell: string;
    rows: (string | number | boolean)[][];
  }): Promise<Verdict>;

  /** Raises and focuses a window, if foreground input is allowed. */
  activate_window(args: Where & Delivery): Promise<Verdict>;

  /** Requests that a window close, as its close button does. */
  close_window(args: Where & Delivery): Promise<Verdict>;

  /** Moves and resizes a window, in screen pixels. */
  set_window_frame(args: Where & Delivery & {
    x?: number;
    y?: number;
    width?: number;
    height?: number;
  }): Promise<Verdict>;
}

export const sky: Sky;
