package dev.skyrepl.protocol.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeerTest {
  private static final int MAX_LINE_BYTES = 200_000;
  private static final String PING_REQUEST =
      "{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"echo\",\"params\":{\"alive\":true}}";
  private static final String SAMPLE_BATCH =
      "[{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"echo\",\"params\":{\"a\":[1.5,null,\"é\\n\"]}},{\"jsonrpc\":\"2.0\",\"method\":\"note\"}]";

  private static final Peer.Handler ECHO_HANDLER =
      new Peer.Handler() {
        @Override
        public CompletableFuture<JsonNode> handleRequest(
            JsonNode id, String method, JsonNode params) {
          return switch (method) {
            case "echo" -> completedFuture(params);
            case "withdrawn" -> CompletableFuture.failedFuture(new CancellationException());
            default -> throw new RpcException(RpcException.METHOD_NOT_FOUND, method);
          };
        }

        @Override
        public void handleNotification(String method, JsonNode params) {}
      };

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"jsonrpc":"2.0","id":1,"method":                      | -32700 | null
          {"jsonrpc":"2.0","id":1,"method":"echo"} trailing      | -32700 | null
          42                                                     | -32600 | null
          []                                                     | -32600 | null
          {"id":7,"method":"echo"}                               | -32600 | 7
          {"jsonrpc":"2.0","id":7}                               | -32600 | 7
          {"jsonrpc":"2.0","id":7,"method":3}                    | -32600 | 7
          {"jsonrpc":"2.0","id":7,"method":"echo","params":"x"}  | -32600 | 7
          {"jsonrpc":"2.0","id":null,"method":"echo"}            | -32600 | null
          {"jsonrpc":"2.0","id":{"a":1},"method":"echo"}         | -32600 | null
          {"jsonrpc":"2.0","id":"x","method":"other"}            | -32601 | "x"
          """)
  void rejectsMalformedMessageAndContinues(String line, int expectedCode, String expectedId)
      throws IOException {
    JsonNode errorResponse = getSingleResponse(line);
    assertThat(errorResponse.at("/error/code").asInt()).isEqualTo(expectedCode);
    assertThat(errorResponse.path("id").toString()).isEqualTo(expectedId);
  }

  @Test
  void batchResponseOmitsNotifications() throws IOException {
    assertThat(getSingleResponse(SAMPLE_BATCH).toString())
        .isEqualTo("[{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"a\":[1.5,null,\"é\\n\"]}}]");
  }

  @Test
  void acceptsByteOrderMarkAndCrlf() throws IOException {
    assertThat(getSingleResponse("\uFEFF" + SAMPLE_BATCH + "\r\n\r"))
        .isEqualTo(getSingleResponse(SAMPLE_BATCH));
  }

  @Test
  void sendsNoResponseForCancelledRequestOrUnknownResponse() throws IOException {
    String lines =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"withdrawn\"}\n{\"jsonrpc\":\"2.0\",\"id\":9,\"result\":{}}";
    assertThat(getResponses(lines.getBytes(UTF_8))).isEmpty();
  }

  @Test
  void failsPendingRequestsAtEndOfStream() throws IOException {
    Peer peer = new Peer(new ByteArrayOutputStream());
    CompletableFuture<JsonNode> pendingReply =
        peer.sendRequest("echo", Json.createObject()).reply();
    peer.serveRequests(InputStream.nullInputStream(), ECHO_HANDLER);
    assertThat(pendingReply.exceptionNow()).isInstanceOf(EOFException.class);
    assertThat(peer.sendRequest("echo", Json.createObject()).reply().exceptionNow())
        .isInstanceOf(EOFException.class);
  }

  @Test
  void rejectsOversizedLineBeforeNewline() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    InputStream unterminatedLine =
        new ByteArrayInputStream(new byte[10 * MAX_LINE_BYTES]) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            assertThat(pos < 2 * MAX_LINE_BYTES || out.size() > 0)
                .as("line rejected by byte offset %s", pos)
                .isTrue();
            return super.read(buffer, offset, length);
          }
        };
    new Peer(out, MAX_LINE_BYTES).serveRequests(unterminatedLine, ECHO_HANDLER);
    assertThat(out.toString(UTF_8)).contains("at most 200000 bytes").hasLineCount(1);
  }

  @Property(seed = "1", tries = 100)
  void rejectsTruncatedMessage(@ForAll @IntRange(min = 1, max = 100) int length)
      throws IOException {
    assertThat(getSingleResponse(SAMPLE_BATCH.substring(0, length)).at("/error/message").asText())
        .startsWith("Not JSON");
  }

  @Property(seed = "2", tries = 30)
  void rejectsOversizedLine(@ForAll @IntRange(min = 1, max = 3 * MAX_LINE_BYTES) int excessBytes)
      throws IOException {
    assertThat(
            getSingleResponse("x".repeat(MAX_LINE_BYTES + excessBytes))
                .at("/error/message")
                .asText())
        .contains("at most");
  }

  @Property(seed = "3", tries = 30)
  void rejectsDeepNesting(
      @ForAll @IntRange(min = 1001, max = 30_000) int depth, @ForAll boolean useArrays)
      throws IOException {
    String nestedJson =
        (useArrays ? "[" : "{\"a\":").repeat(depth) + 1 + (useArrays ? "]" : "}").repeat(depth);
    assertThat(getSingleResponse(nestedJson).at("/error/message").asText())
        .contains("nesting depth");
  }

  @Property(seed = "4", tries = 2000)
  void continuesAfterCorruptedBytes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes = SAMPLE_BATCH.getBytes(UTF_8);
    for (int corruptionCount = random.nextInt(1, 6); corruptionCount > 0; corruptionCount--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    }
    assertThat(getResponses(bytes)).allMatch(response -> response.findValue("jsonrpc") != null);
  }

  private static JsonNode getSingleResponse(String line) throws IOException {
    List<JsonNode> responses = getResponses(line.getBytes(UTF_8));
    assertThat(responses).hasSize(1);
    return responses.getFirst();
  }

  /** Returns the responses to {@code input}, and asserts that a subsequent request succeeds. */
  private static List<JsonNode> getResponses(byte[] input) throws IOException {
    ByteArrayOutputStream inputWithPing = new ByteArrayOutputStream();
    inputWithPing.write(input);
    inputWithPing.write(("\n" + PING_REQUEST).getBytes(UTF_8));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Peer(out, MAX_LINE_BYTES)
        .serveRequests(new ByteArrayInputStream(inputWithPing.toByteArray()), ECHO_HANDLER);
    List<JsonNode> responses =
        out.toString(UTF_8).lines().map(line -> RpcMessages.parse(line.getBytes(UTF_8))).toList();
    assertThat(responses.getLast().at("/result/alive").asBoolean()).isTrue();
    return responses.subList(0, responses.size() - 1);
  }
}
