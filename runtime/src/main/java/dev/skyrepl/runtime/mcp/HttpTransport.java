package dev.skyrepl.runtime.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.skyrepl.hooks.http.HttpExchange;
import dev.skyrepl.hooks.http.Route;
import dev.skyrepl.protocol.rpc.Dispatcher;
import dev.skyrepl.protocol.rpc.MessageSink;
import dev.skyrepl.protocol.rpc.RpcException;
import dev.skyrepl.protocol.rpc.RpcMessages;
import dev.skyrepl.runtime.session.Session;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The MCP Streamable HTTP transport, stateless or with a session from {@code initialize}. */
public final class HttpTransport {
  private static final String SESSION_HEADER = "Mcp-Session-Id";
  private static final String VERSION_HEADER = "MCP-Protocol-Version";
  private static final int HEADER_MISMATCH = -32020;

  private final HttpSessionStore sessionStore;

  private HttpTransport(HttpSessionStore sessionStore) {
    this.sessionStore = sessionStore;
  }

  /** Creates the MCP route. It has no GET stream: the server sends no unsolicited messages. */
  public static Route createRoute(Supplier<Session> sessionFactory, ToolSet toolSet) {
    HttpTransport transport = new HttpTransport(new HttpSessionStore(sessionFactory, toolSet));
    return new Route(
        List.of("POST", "DELETE"), StdioTransport.MAX_MESSAGE_BYTES, transport::handleExchange);
  }

  private void handleExchange(HttpExchange exchange) {
    JsonNode message = MissingNode.getInstance();
    try {
      if (exchange.getMethod().equals("DELETE")) {
        findSession(exchange).ifPresent(entry -> closeSession(entry, exchange));
        return;
      }
      message = RpcMessages.parse(exchange.getBody());
      if (ProtocolVersions.getRequestedVersion(message.path("params")) != null
          || ProtocolVersions.STATELESS_VERSION.equals(exchange.getHeader(VERSION_HEADER))) {
        handleStatelessMessage(message, exchange);
      } else {
        handleSessionMessage(message, exchange);
      }
    } catch (RpcException e) {
      exchange.sendResponse(
          e.getCode() == HttpSessionStore.SESSION_LIMIT_ERROR ? 503 : 400,
          RpcMessages.createError(message.path("id"), e));
    }
  }

  private void handleStatelessMessage(JsonNode message, HttpExchange exchange) {
    JsonNode params = message.path("params");
    if (message.has("id")) {
      String version = ProtocolVersions.getRequestedVersion(params);
      if (version != null) {
        checkHeader(exchange, VERSION_HEADER, version);
      }
      ProtocolVersions.validateStatelessRequest(params);
      checkHeader(exchange, "Mcp-Method", message.path("method").asText());
      if (message.path("method").asText().equals("tools/call")) {
        checkHeader(exchange, "Mcp-Name", params.path("name").asText());
      }
    }
    // Request ids are not unique across stateless clients, which cancel by disconnecting.
    String kernelName = params.path("arguments").path("kernel").asText("");
    var connection =
        new McpConnection(sessionStore.getOrCreateKernelSession(kernelName).toolDispatcher());
    exchange.setDisconnectListener(connection::cancelAllRequests);
    dispatchMessage(message, exchange, new Dispatcher(), connection, 404);
  }

  private void handleSessionMessage(JsonNode message, HttpExchange exchange) {
    String version = exchange.getHeader(VERSION_HEADER);
    Optional<HttpSessionStore.Entry> session;
    if (message.path("method").asText().equals("initialize")) {
      session = Optional.of(sessionStore.createSession());
      exchange.setHeader(SESSION_HEADER, session.get().id());
    } else if (version != null && !ProtocolVersions.HANDSHAKE_VERSIONS.contains(version)) {
      throw ProtocolVersions.createUnsupportedVersionError(version);
    } else {
      session = findSession(exchange);
    }
    session.ifPresent(
        entry -> dispatchMessage(message, exchange, entry.dispatcher(), entry.connection(), 200));
  }

  private static void dispatchMessage(
      JsonNode message,
      HttpExchange exchange,
      Dispatcher dispatcher,
      McpConnection connection,
      int unknownMethodStatus) {
    MessageSink eventSink = exchange::sendEvent;
    ClientChannel client =
        new ClientChannel(
            eventSink, (method, params) -> dispatcher.sendRequest(eventSink, method, params));
    var responseFuture = dispatcher.receiveMessage(message, connection.createHandler(client));
    if (!responseFuture.isDone()) {
      // Send the response headers immediately, because clients time out while waiting for them.
      exchange.startStream();
    }
    var unused =
        responseFuture.thenAccept(
            response -> {
              int status =
                  switch (response.map(json -> json.at("/error/code").asInt()).orElse(0)) {
                    case RpcException.INVALID_REQUEST -> 400;
                    case RpcException.METHOD_NOT_FOUND -> unknownMethodStatus;
                    default -> response.isPresent() ? 200 : 202;
                  };
              exchange.sendResponse(status, response.orElse(null));
            });
  }

  private void closeSession(HttpSessionStore.Entry session, HttpExchange exchange) {
    var unused = sessionStore.closeSession(session).thenRun(() -> exchange.sendResponse(200, null));
  }

  /** Returns the request's session, or responds with 404 and returns empty if it is unknown. */
  private Optional<HttpSessionStore.Entry> findSession(HttpExchange exchange) {
    String id = exchange.getHeader(SESSION_HEADER);
    if (id == null) {
      throw new RpcException(
          RpcException.INVALID_REQUEST,
          "Send initialize first, and then the " + SESSION_HEADER + " that it returned.");
    }
    Optional<HttpSessionStore.Entry> session = sessionStore.findSession(id);
    if (session.isEmpty()) {
      exchange.sendError(404, "That session has ended. Send initialize to start a new one.");
    }
    return session;
  }

  private static void checkHeader(HttpExchange exchange, String headerName, String expectedValue) {
    String value = exchange.getHeader(headerName);
    String base64 = Base64.getEncoder().encodeToString(expectedValue.getBytes(UTF_8));
    if (!expectedValue.equals(value) && !("=?base64?" + base64 + "?=").equals(value)) {
      throw new RpcException(
          HEADER_MISMATCH, "The " + headerName + " header is missing, or differs from the body.");
    }
  }
}
