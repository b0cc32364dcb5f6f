package dev.skyrepl.protocol.rpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A JSON-RPC endpoint on a pair of streams. Requests in both directions may overlap. */
public final class Peer implements MessageSink {
  /** Called on the reader thread, in arrival order, so neither method may block. */
  public interface Handler {
    /** Returns the result. An {@link RpcException} sets the error; cancelling sends nothing. */
    CompletableFuture<JsonNode> handleRequest(JsonNode id, String method, JsonNode params);

    void handleNotification(String method, JsonNode params);
  }

  /** An outgoing request. {@code reply} fails with an {@link IOException} on disconnect. */
  public record PendingRequest(long id, CompletableFuture<JsonNode> reply) {}

  private static final int DEFAULT_MAX_LINE_BYTES = 64 << 20;

  private final OutputStream out;
  private final int maxLineBytes;
  private final Dispatcher dispatcher = new Dispatcher();

  public Peer(OutputStream out) {
    this(out, DEFAULT_MAX_LINE_BYTES);
  }

  /** Creates a peer that rejects incoming lines longer than {@code maxLineBytes}. */
  public Peer(OutputStream out, int maxLineBytes) {
    this.out = out;
    this.maxLineBytes = maxLineBytes;
  }

  /** Reads {@code in} until it ends, then fails the pending requests. */
  public void serveRequests(InputStream in, Handler handler) throws IOException {
    try (in) {
      LineReader lineReader = new LineReader(in, maxLineBytes);
      while (receiveNextMessage(lineReader, handler)) {}
    } finally {
      dispatcher.shutdown();
    }
  }

  public PendingRequest sendRequest(String method, JsonNode params) {
    return dispatcher.sendRequest(this, method, params);
  }

  @Override
  public boolean sendMessage(JsonNode message) {
    try {
      byte[] bytes = Json.MAPPER.writeValueAsBytes(message);
      byte[] line = Arrays.copyOf(bytes, bytes.length + 1);
      line[bytes.length] = '\n';
      synchronized (out) {
        out.write(line);
        out.flush();
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private boolean receiveNextMessage(LineReader lineReader, Handler handler) throws IOException {
    try {
      byte[] line = lineReader.readLine();
      if (line == null) {
        return false;
      }
      if (!isBlank(line)) {
        var response = dispatcher.receiveMessage(RpcMessages.parse(line), handler);
        var unused = response.thenAccept(message -> message.ifPresent(this::sendMessage));
      }
    } catch (RpcException parseError) {
      sendMessage(RpcMessages.createError(NullNode.getInstance(), parseError));
    }
    return true;
  }

  private static boolean isBlank(byte[] line) {
    return IntStream.range(0, line.length).allMatch(i -> " \t\r".indexOf(line[i]) >= 0);
  }
}
