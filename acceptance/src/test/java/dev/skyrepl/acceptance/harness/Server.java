package dev.skyrepl.acceptance.harness;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** A running {@code bin/sky-repl mcp}, and its host's end of the connection. */
public final class Server implements AutoCloseable {
  /** Cells get this long unless a test says otherwise, so that a busy machine fails no test. */
  private static final int CELL_TIMEOUT_MS = 80_000;

  private final Process process;
  private final Peer peer;
  private final CompletableFuture<String> stderr;
  private final List<JsonNode> notifications = new CopyOnWriteArrayList<>();
  private final Map<String, Function<JsonNode, CompletableFuture<JsonNode>>> handlers =
      new ConcurrentHashMap<>();

  public Server(ProcessBuilder command) {
    process = Processes.start(command.redirectError(ProcessBuilder.Redirect.PIPE));
    peer = new Peer(process.getOutputStream());
    stderr = Processes.drain(process.getErrorStream());
    Thread.ofPlatform().daemon().start(this::read);
  }

  /** Parses JSON, in which single quotes may stand for double ones. */
  public static JsonNode json(String text) {
    try {
      return Json.MAPPER.reader().with(JsonReadFeature.ALLOW_SINGLE_QUOTES).readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError("not JSON: " + text, e);
    }
  }

  public Server initialize(JsonNode capabilities) {
    ObjectNode hello = Json.createObject().put("protocolVersion", "2025-11-25");
    hello.set("capabilities", capabilities);
    hello.putObject("clientInfo").put("name", "acceptance").put("version", "1");
    try {
      request("initialize", hello);
    } catch (CompletionException e) {
      process.toHandle().destroyForcibly();
      throw new AssertionError("the server did not start: " + Processes.await(stderr), e);
    }
    peer.sendNotification("notifications/initialized", Json.createObject());
    return this;
  }

  public Result js(String code) {
    return js(code, CELL_TIMEOUT_MS);
  }

  public Result js(String code, int timeoutMs) {
    return tool("js", Json.createObject().put("code", code).put("timeout_ms", timeoutMs));
  }

  /** Runs a cell that must succeed, and gives its text. */
  public String ok(String code) {
    return js(code).ok();
  }

  /** The value of an expression, awaited, as JSON. Undefined is a null. */
  public JsonNode eval(String expression) {
    return json(ok("nodeRepl.write(JSON.stringify(await (%s\n)) ?? 'null')".formatted(expression)));
  }

  /** The {@code name}, {@code code}, {@code sent} and {@code message} that an expression throws. */
  public JsonNode error(String expression) {
    JsonNode thrown =
        eval(
            ("(async () => (%s\n))().then(value => ({value}), ({name, code, sent, message}) =>"
                    + " ({name, code, sent, message}))")
                .formatted(expression));
    assertThat(thrown.has("message"))
        .as("%s threw, and did not give %s", expression, thrown)
        .isTrue();
    return thrown;
  }

  /** Starts a cell without waiting for it. */
  public CompletableFuture<Result> start(String code) {
    return send(code, Json.createObject()).reply().thenApply(Result::of);
  }

  /** Starts a cell whose request has this {@code _meta}. */
  public Peer.PendingRequest send(String code, JsonNode meta) {
    JsonNode arguments = Json.createObject().put("code", code).put("timeout_ms", CELL_TIMEOUT_MS);
    return peer.sendRequest("tools/call", call("js", arguments).set("_meta", meta));
  }

  public Result tool(String name, String argumentsJson) {
    return tool(name, json(argumentsJson));
  }

  public Result tool(String name, JsonNode arguments) {
    return Result.of(request("tools/call", call(name, arguments)));
  }

  /** Interrupts whatever runs, and returns once the server says that it has stopped. */
  public void interrupt() {
    assertThat(tool("turn_ended", "{'hook_event_name': 'Interrupt'}").ok()).isEqualTo("{}");
  }

  /** A JSON-RPC error is thrown as the cause of a {@link CompletionException}. */
  public JsonNode request(String method, JsonNode params) {
    return Processes.await(peer.sendRequest(method, params).reply());
  }

  /** Answers the server's requests of this method, such as {@code elicitation/create}. */
  public Server on(String method, Function<JsonNode, CompletableFuture<JsonNode>> handler) {
    handlers.put(method, handler);
    return this;
  }

  /** The parameters of the notifications of this method so far. */
  public List<JsonNode> notifications(String method) {
    return notifications.stream()
        .filter(each -> each.has(method))
        .map(each -> each.path(method))
        .toList();
  }

  public Peer peer() {
    return peer;
  }

  public Process process() {
    return process;
  }

  /** The helpers that run now: none before the first {@code sky} call, and then one. */
  public List<ProcessHandle> helpers() {
    return process
        .children()
        .filter(child -> child.info().commandLine().orElse("").endsWith("helper-process.jar"))
        .toList();
  }

  public ProcessHandle helper() {
    List<ProcessHandle> helpers = helpers();
    assertThat(helpers).as("the server's helpers").hasSize(1);
    return helpers.getFirst();
  }

  /** Closes the server's input, and fails unless it and its children end. Shows its stderr. */
  @Override
  public void close() {
    List<ProcessHandle> ours =
        Stream.concat(Stream.of(process.toHandle()), process.children()).toList();
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // A test has killed it.
    }
    try {
      Processes.awaitGone(() -> ours);
    } finally {
      ours.forEach(ProcessHandle::destroyForcibly);
      var unused = stderr.thenAccept(System.err::print);
    }
  }

  private static ObjectNode call(String name, JsonNode arguments) {
    return Json.createObject().put("name", name).set("arguments", arguments);
  }

  private void read() {
    try {
      peer.serveRequests(
          process.getInputStream(),
          new Peer.Handler() {
            @Override
            public CompletableFuture<JsonNode> handleRequest(
                JsonNode id, String method, JsonNode params) {
              return requireNonNull(handlers.get(method), method).apply(params);
            }

            @Override
            public void handleNotification(String method, JsonNode params) {
              notifications.add(Json.createObject().set(method, params));
            }
          });
    } catch (IOException e) {
      // The server has gone, and the open requests have failed.
    }
  }
}
