package dev.skyrepl.acceptance.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** A mock model API on loopback whose responses the test supplies. */
final class ScriptedModel implements AutoCloseable {
  /** A pending model request. */
  record Request(JsonNode body, HttpExchange exchange) {
    /** Responds with server-sent {@code events}, each named by its {@code type} field. */
    void sendEvents(JsonNode... events) {
      try (exchange) {
        exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        for (JsonNode event : events) {
          String text = "event: " + event.path("type").asText() + "\ndata: " + event + "\n\n";
          exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String toString() {
      String conversation = body.path(body.has("input") ? "input" : "messages").toString();
      return "…" + conversation.substring(Math.max(0, conversation.length() - 1500));
    }
  }

  private final HttpServer server;
  private final MessageQueue<Request> requests = new MessageQueue<>();

  /** Serves {@code path}, and as the HTTP proxy of {@code home} rejects all other requests. */
  ScriptedModel(TestHome home, String path) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          if (exchange.getRequestMethod().equals("POST")
              && exchange.getRequestURI().getPath().equals(path)) {
            requests.add(new Request(Json.MAPPER.readTree(exchange.getRequestBody()), exchange));
          } else {
            exchange.sendResponseHeaders(404, -1);
            exchange.close();
          }
        });
    server.start();
    for (String proxyVariable : List.of("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")) {
      home.getEnvironment().put(proxyVariable, getUrl());
    }
    home.getEnvironment().put("NO_PROXY", "127.0.0.1");
  }

  String getUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Removes and returns the next request whose body contains {@code text}. */
  Request takeRequest(String text) {
    return requests.takeMatching(
        "request with " + text, request -> request.body().toString().contains(text));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
