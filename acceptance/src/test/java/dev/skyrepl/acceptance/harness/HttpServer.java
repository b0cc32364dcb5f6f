package dev.skyrepl.acceptance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code bin/sky-repl mcp --http}, which ends with its home. */
public record HttpServer(URI url, String token, Process process) {
  private static final Pattern SERVING =
      Pattern.compile("serving (\\S+) with the bearer token in (.+)");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static HttpServer start(Home home, String... options) {
    ProcessBuilder command = home.launcher("mcp", "--http", "0");
    command.command().addAll(List.of(options));
    Process process = home.spawn(command);
    try {
      BufferedReader stderr = process.errorReader(UTF_8);
      Matcher serving =
          stderr.lines().map(SERVING::matcher).filter(Matcher::find).findFirst().orElseThrow();
      Thread.ofPlatform().daemon().start(() -> echo(stderr));
      return new HttpServer(
          URI.create(serving.group(1)),
          Files.readString(Path.of(serving.group(2))).strip(),
          process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A POST with the token, and with headers given as names and values in turn. */
  public HttpRequest.Builder request(JsonNode message, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofString(message.toString()));
    return headers.length == 0 ? request : request.headers(headers);
  }

  /** A tool call of the stateless revision. */
  public HttpRequest.Builder stateless(ObjectNode params) {
    String tool = params.path("name").asText();
    return request(
        message("tools/call", params.set("_meta", statelessMeta())),
        "MCP-Protocol-Version",
        "2026-07-28",
        "Mcp-Method",
        "tools/call",
        "Mcp-Name",
        tool);
  }

  /** The {@code _meta} of a stateless request from a client that can show prompts. */
  public static ObjectNode statelessMeta() {
    ObjectNode meta = Json.createObject().put("io.modelcontextprotocol/protocolVersion", "2026-07-28");
    meta.putObject("io.modelcontextprotocol/clientCapabilities").putObject("elicitation");
    return meta;
  }

  public static JsonNode message(String method, JsonNode params) {
    return Json.createObject()
        .put("jsonrpc", "2.0")
        .put("id", 1)
        .put("method", method)
        .set("params", params);
  }

  public static CompletableFuture<HttpResponse<String>> start(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    return Processes.await(start(request));
  }

  /** The tool result in a response, be that JSON or a stream of events. */
  public static Result result(HttpResponse<String> response) {
    JsonNode answer =
        Server.json(response.body().strip().lines().toList().getLast().replaceFirst("^data: ", ""));
    assertThat(answer.has("result")).as("%s is a result", answer).isTrue();
    return Result.of(answer.path("result"));
  }

  private static void echo(BufferedReader stderr) {
    try {
      stderr.lines().forEach(System.err::println);
    } catch (UncheckedIOException e) {
      // The server has been ended.
    }
  }
}
