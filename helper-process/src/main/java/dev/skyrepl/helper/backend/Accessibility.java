package dev.skyrepl.helper.backend;

import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.api.Rect;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what apps expose to assistive technology. Safe for use from any thread. */
public interface Accessibility {
  /** How much of a window to read. */
  enum Reach {
    /** What is on screen. */
    SHOWING,
    /** Also what is scrolled out of view, which is flagged {@link State#OFFSCREEN}. */
    SCROLLED
  }

  /** The family of toolkits that draws a window. */
  enum Toolkit {
    GTK3,
    GTK4,
    QT,
    CHROMIUM,
    FIREFOX,
    LIBREOFFICE,
    SWING,
    UNKNOWN
  }

  /**
   * A window's elements, unpruned, with its open menus and popups.
   *
   * @param problem why the tree is empty or thin, and what to do
   */
  record Reading(Node root, Toolkit toolkit, @Nullable String problem) {}

  /** A range of characters (code points) in an element's text; empty for a caret. */
  record Span(int start, int end) {}

  /**
   * Reads from the app, without a cache.
   *
   * @throws SkyException {@code not_responding} if the app does not answer
   */
  Reading read(NativeWindow window, Reach reach, Call call);

  /** Whether the window's app has put its tree on offer yet. */
  boolean isExposed(NativeWindow window, Call call);

  /** One element as it is now, without its children, or nothing if it is gone. */
  Optional<Node> refresh(NativeWindow window, Node element, Call call);

  /**
   * A number that grows with each event from the window's app, and includes all that the app had
   * sent before it answered this call. Events signal {@link Changes}.
   */
  long eventCount(NativeWindow window, Call call);

  /** All the text in and below an element. Empty for a password field. */
  String text(Node element, Call call);

  /** The selection in an element's own text, or else its caret. */
  Optional<Span> selection(Node element, Call call);

  /** Part of an element's own text. Empty for a password field. */
  String text(Node element, Span span, Call call);

  /** The cells of a table in the given rows and columns (from 0), clipped to its size. */
  List<List<Node>> cells(NativeWindow window, Node table, Rect range, Call call);
}
