package dev.skyrepl.hooks.http;

import java.util.List;
import java.util.function.Consumer;

/**
 * The handler and request constraints of one URL path.
 *
 * @param maxBodyBytes the maximum size of the request body
 * @param handler runs on the network thread, so it must not block
 */
public record Route(
    List<String> methods, int maxBodyBytes, boolean requiresToken, Consumer<HttpExchange> handler) {
  public Route(List<String> methods, int maxBodyBytes, Consumer<HttpExchange> handler) {
    this(methods, maxBodyBytes, true, handler);
  }

  /** Creates an unauthenticated route for a static file that a browser loads without a token. */
  public static Route createPublic(Consumer<HttpExchange> handler) {
    return new Route(List.of("GET"), 0, false, handler);
  }
}
