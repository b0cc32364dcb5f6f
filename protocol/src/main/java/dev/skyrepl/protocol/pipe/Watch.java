package dev.skyrepl.protocol.pipe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The helper's requests for traces and the inspector. Each takes a {@link Pipe.Request}, obeys its
 * grants, and changes nothing that a script can see: no index, diff or screenshot id.
 */
public final class Watch {
  public static final String PREFIX = "watch.";

  /** {@link Begin}: has the client's next action witnessed. */
  public static final String BEGIN = PREFIX + "begin";

  /** Gives the {@link Account} of that action. */
  public static final String ACCOUNT = PREFIX + "account";

  /** {@link Peek}: gives a {@link View}. */
  public static final String PEEK = PREFIX + "peek";

  /** {@link Pick}: gives that element's {@link Mark}. */
  public static final String PICK = PREFIX + "pick";

  public record Begin(boolean picture) {}

  /** Where an action's text went, from harmless to secret. */
  public enum Secrecy implements WireName {
    PLAIN,
    /** The window does not say what its fields are, or the action never got that far. */
    UNKNOWN,
    /** Into a password field, or possibly so. */
    PASSWORD
  }

  /**
   * A place in a window, in the window's own space.
   *
   * @param bounds of the element there, if there is one
   * @param selector matches that element alone, where one does
   */
  public record Mark(
      int x, int y, @Nullable Rect bounds, @Nullable String role, @Nullable ObjectNode selector) {}

  /** A window or one of its popups. Pictures are lists of these, bottom first. */
  public record Layer(String url, Rect place) {}

  /**
   * What an action did, beyond its verdict.
   *
   * @param window the one that got the input, as it was before
   * @param aims its targets, in order
   * @param focus where its keys went
   */
  public record Account(
      @Nullable Window window,
      List<Mark> aims,
      @Nullable Mark focus,
      Secrecy secrecy,
      List<Layer> before) {
    public static final Account NONE =
        new Account(null, List.of(), null, Secrecy.UNKNOWN, List.of());
  }

  /**
   * Asks for a window: the one with this id, else this app's front one, else the front one.
   *
   * @param known the version of a view that the asker has already
   */
  public record Peek(
      @Nullable Long window, @Nullable String app, boolean tree, @Nullable String known) {}

  /** A window, and whether the grants let it be read. */
  public record Listed(Window window, boolean allowed) {}

  /**
   * A line of a tree.
   *
   * @param key stays with the element
   */
  public record Element(
      int key,
      int depth,
      String role,
      String name,
      String value,
      List<String> flags,
      Rect bounds) {}

  /** What a window shows, and what keeps any of it from being read. */
  public record Contents(List<Layer> picture, List<Element> tree, @Nullable String note) {}

  /**
   * The desktop now.
   *
   * @param window null if none can be read
   * @param contents null if the version is the known one
   */
  public record View(
      List<Listed> windows, @Nullable Window window, String version, @Nullable Contents contents) {}

  public record Pick(long window, int key) {}

  private Watch() {}
}
