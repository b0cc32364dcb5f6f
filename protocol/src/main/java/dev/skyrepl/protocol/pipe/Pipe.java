package dev.skyrepl.protocol.pipe;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The helper's JSON-RPC methods. Besides these, each {@code sky} method is a request under its own
 * name, with a {@link Request} as its parameters. The helper ends when its input does.
 */
public final class Pipe {
  /** First request to a helper: {@link Start}. Answered once the notes' undoing is done. */
  public static final String START = "start";

  /** Request to the helper that is answered by its reading thread, to show that it lives. */
  public static final String PING = "ping";

  /**
   * Notification to the helper: {@link Cancel}. The cancelled request is still answered, and only
   * once it will send no more input and holds no key.
   */
  public static final String CANCEL = "cancel";

  /** Notification from the helper: {@link Note}. */
  public static final String NOTE = "note";

  /** The JSON-RPC error code whose {@code data} is a {@link SkyException.Data}. */
  public static final int SKY_ERROR = 1;

  /**
   * Like {@link #SKY_ERROR}, for an action whose cleanup failed because the display server hung.
   * The runtime replaces the helper, which ends its grabs and undoes its notes.
   */
  public static final int FATAL_ERROR = 2;

  /** The notes that earlier helpers of this runtime left behind. */
  public record Start(Map<String, String> notes) {}

  /**
   * One {@code sky} call.
   *
   * @param args as the script gave them; the helper checks them
   * @param client names the reader, since a diff is against the last tree that it was given
   * @param budgetMs the time that the cell has left
   */
  public record Request(JsonNode args, Grants grants, String client, long budgetMs) {}

  /** Fires the cancel signal of the request with this id. */
  public record Cancel(long id, String reason) {}

  /** What a replacement helper must know or undo. A null value withdraws the note. */
  public record Note(String key, @Nullable String value) {}

  private Pipe() {}
}
