package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result records of the read methods. */
public final class Results {
  private Results() {}

  public record App(
      String id,
      String displayName,
      @JsonProperty("isRunning") boolean isRunning,
      List<Window> windows) {}

  public record WindowState(
      Window window,
      @Doc("The window, then its open menus and popups.") List<Screenshot> screenshots,
      @Doc("Null unless the tree was requested.") @JsonInclude(JsonInclude.Include.ALWAYS)
          @Nullable Accessibility accessibility,
      @Doc("Why the screenshot is missing or may be inaccurate.") @Nullable String note) {}

  public record Accessibility(
      String tree,
      @JsonProperty("focused_element") @Nullable String focusedElement,
      @JsonProperty("selected_text") @Nullable String selectedText,
      @Doc("The first 8,000 characters of the main document.") @JsonProperty("document_text")
          @Nullable String documentText,
      @Doc("Why the tree is empty or incomplete, and the remedy.") @Nullable String degraded) {}

  public record Screenshot(
      String id,
      @Doc("A data: URL; from get_app_state, a file: URL.") String url,
      int width,
      int height,
      @Doc("The x of its left edge, in window coordinates.") int originX,
      int originY,
      @JsonProperty("zIndex") int zIndex) {}

  public record AppState(
      String app,
      @Doc("The tree, or its diff.") String text,
      @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Screenshot screenshot) {}

  public record Element(
      int index, String role, String name, String value, List<String> states, Rect bounds) {}

  /** The awaited element or window. Both are null after a wait with {@code gone}. */
  public record WaitResult(@Nullable Element element, @Nullable Window window) {
    @JsonValue
    public @Nullable Object getValue() {
      return element != null ? element : window;
    }
  }

  public record Text(String text, @Doc("The length of the full text.") int length) {}
}
