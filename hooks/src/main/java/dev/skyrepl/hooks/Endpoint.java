package dev.skyrepl.hooks;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.hooks.http.Exchange;
import dev.skyrepl.hooks.http.LocalServer;
import dev.skyrepl.hooks.http.Route;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A server's door on loopback: {@code POST /hooks}, {@code /stop} and {@code /resume}. */
public final class Endpoint implements AutoCloseable {
  /** Set to {@code false} by a sender that tells every server, not knowing whose turn it is. */
  static final String ADDRESSED = "Sky-Addressed";

  private final LocalServer server;
  private final Path entry;

  private Endpoint(LocalServer server, Path entry) {
    this.server = server;
    this.entry = entry;
  }

  /**
   * Listens, and announces the server in the state folder.
   *
   * @param port 0 for any free one
   * @param more further routes, by path
   */
  public static Endpoint open(
      StateFolder state, int port, TurnControl turns, Map<String, Route> more) throws IOException {
    Map<String, Route> routes = new HashMap<>(more);
    routes.put(
        "/hooks",
        post(exchange -> turns.end(HookEvent.parse(exchange.body()), isAddressed(exchange))));
    routes.put("/stop", post(exchange -> turns.stop()));
    routes.put(
        "/resume", post(exchange -> CompletableFuture.runAsync(turns::resume, Runnable::run)));
    LocalServer server = LocalServer.start(port, List.of(state.token()), routes);
    try {
      return new Endpoint(server, state.announce(server.port()));
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  public int port() {
    return server.port();
  }

  @Override
  public void close() {
    server.close();
    entry.toFile().delete();
  }

  private static boolean isAddressed(Exchange exchange) {
    return !"false".equals(exchange.header(ADDRESSED));
  }

  private static Route post(Function<Exchange, CompletableFuture<Void>> action) {
    return new Route(
        List.of("POST"),
        HookEvent.SIZE_LIMIT,
        exchange -> {
          try {
            var unused = action.apply(exchange).thenRun(() -> exchange.respond(200, Json.object()));
          } catch (IllegalArgumentException e) {
            exchange.refuse(400, requireNonNull(e.getMessage()));
          }
        });
  }
}
