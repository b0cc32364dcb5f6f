package dev.skyrepl.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest implements TurnControl {
  private static final String STOP = "{\"hook_event_name\":\"Stop\",\"session_id\":\"s\"}";

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private StateFolder state;
  private Endpoint endpoint;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    state = new StateFolder(folder.resolve("state"));
    endpoint = Endpoint.open(state, 0, this, Map.of());
  }

  @AfterEach
  void close() {
    endpoint.close();
  }

  @Override
  public CompletableFuture<Void> end(HookEvent event, boolean addressed) {
    heard.add(event.kind() + " " + event.session() + " " + addressed);
    return CompletableFuture.allOf();
  }

  @Override
  public CompletableFuture<Void> stop() {
    heard.add("stop");
    return CompletableFuture.allOf();
  }

  @Override
  public void resume() {
    heard.add("resume");
  }

  @Test
  void passesAHookOnAndAnswersWithAnEmptyObject() throws IOException {
    assertThat(send(post(STOP))).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n{}");
    assertThat(heard).containsExactly("STOP s true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Bearer \\w+       | Bearer wrong                                 | 401
          Authorization     | X-Other                                      | 401
          Host: 127.0.0.1   | Host: rebound.invalid                        | 403
          Host: 127.0.0.1   | Host: localhost.rebound.invalid              | 403
          Accept: none      | Origin: http://page.invalid                  | 403
          Accept: none      | Origin: null                                 | 403
          POST              | GET                                          | 405
          /hooks            | /other                                       | 404
          Length: \\d+      | Length: 1048577                              | 413
          Length: \\d+      | Length: -1                                   | 400
          POST /hooks       | nonsense                                     | 400
          "Stop"            | "Stap"                                       | 400
          "s"               | [[[                                          | 400
          """)
  void refusesABadRequestAndGoesOn(String pattern, String replacement, int status)
      throws IOException {
    assertThat(send(post(STOP).replaceFirst(pattern, replacement)))
        .startsWith("HTTP/1.1 " + status)
        .contains("{\"error\":");
    assertThat(heard).isEmpty();
    assertThat(send(post(STOP))).startsWith("HTTP/1.1 200");
  }

  @Test
  void refusesAChunkedBodyOnceItPassesTheLimit() throws IOException {
    String head = post("").replace("Content-Length: 0", "Transfer-Encoding: chunked");
    assertThat(send(head + "100001\r\n" + " ".repeat(0x100001))).startsWith("HTTP/1.1 413");
  }

  @Test
  void listensOnLoopbackOnly() throws IOException {
    String listening = ":%04X 0+:0000 0A".formatted(endpoint.port());
    String sockets = Files.readString(Path.of("/proc/net/tcp"));
    Path six = Path.of("/proc/net/tcp6");
    assertThat(sockets + (Files.exists(six) ? Files.readString(six) : ""))
        .containsPattern("0100007F" + listening);
  }

  @Test
  void keepsTheTokenFromOtherUsers() throws IOException {
    assertThat(Files.getPosixFilePermissions(state.tokenFile()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(state.token())
        .hasSize(64)
        .isNotEqualTo(new StateFolder(state.path().resolve("other")).token());
    Files.setPosixFilePermissions(state.tokenFile(), PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(state::token).hasMessageContaining("open to other users");
  }

  @Test
  void reachesEveryRunningServerAndForgetsTheDead() throws IOException {
    Path dead = Files.createFile(state.path().resolve("servers/999999999-1-" + endpoint.port()));
    Servers servers = new Servers(state);
    assertThat(servers.stop()).isEqualTo(new Servers.Outcome(1, List.of()));
    assertThat(servers.resume().complied()).isOne();
    assertThat(heard).containsExactly("stop", "resume");
    assertThat(dead).doesNotExist();
    endpoint.close();
    assertThat(servers.stop().complied()).isZero();
  }

  private String post(String body) throws IOException {
    return String.join(
        "\r\n",
        "POST /hooks HTTP/1.1",
        "Host: 127.0.0.1",
        "Accept: none",
        "Authorization: Bearer " + state.token(),
        "Content-Length: " + body.length(),
        "",
        body);
  }

  /** Every answer is one JSON object, so it ends at the first closing brace. */
  private String send(String request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.port())) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      StringBuilder response = new StringBuilder();
      for (int next = 0; next != '}' && next != -1; response.append((char) next)) {
        next = socket.getInputStream().read();
      }
      return response.toString();
    }
  }
}
