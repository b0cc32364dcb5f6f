package dev.skyrepl.runtime.inspector;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.hooks.http.HttpExchange;
import dev.skyrepl.hooks.http.LoopbackServer;
import dev.skyrepl.hooks.http.Route;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.runtime.session.ServerContext;
import dev.skyrepl.runtime.trace.Trace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page's server. Its files hold no data and are open. All else takes the user's token, or the
 * key in the page's address, which opens nothing else and ends with this process.
 */
public final class Inspector implements AutoCloseable {
  /** Answers one of the page's requests, on a thread that it may block. */
  interface Answer {
    Object to(JsonNode request) throws IOException;
  }

  private static final List<String> FILES =
      List.of(
          "index.html",
          "inspector.css",
          "main.js",
          "api.js",
          "dom.js",
          "live.js",
          "picture.js",
          "steps.js",
          "tree.js");
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final int LARGEST_REQUEST = 16 << 10;
  private static final Pattern ADDRESS_FILE = Pattern.compile("inspector-(\\d{1,18})-.*");
  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("inspector").daemon().factory());

  private final LoopbackServer server;
  private final String url;
  private final Path addressFile;

  private Inspector(Map<String, Answer> answers) throws IOException {
    Map<String, Route> routes = new HashMap<>();
    for (String file : FILES) {
      routes.put(file.equals("index.html") ? "/" : "/" + file, file(file));
    }
    answers.forEach((name, answer) -> routes.put("/api/" + name, api(answer)));
    StateDirectory state = StateDirectory.ofCurrentUser();
    String key = UUID.randomUUID().toString();
    server = LoopbackServer.start(0, List.of(state.getOrCreateToken(), key), routes);
    // A browser sends the fragment to no server, and in no Referer.
    url = "http://127.0.0.1:" + server.getPort() + "/#" + key;
    String prefix = "inspector-" + ProcessHandle.current().pid() + "-";
    addressFile = Files.writeString(Files.createTempFile(state.path(), prefix, ""), url);
  }

  /**
   * Shows a driver's desktop and what runs on it from now on.
   *
   * @param stopsAll Stop is for all of the user's servers, since nothing runs in this process
   */
  public static Inspector live(ServerContext driver, boolean stopsAll) throws IOException {
    return new Inspector(Answers.live(driver, stopsAll)).closedAtExit();
  }

  public static Inspector of(Trace trace) throws IOException {
    return new Inspector(Answers.of(trace)).closedAtExit();
  }

  /** The addresses of this user's inspectors, by process id. Those of killed ones are removed. */
  public static Map<Long, String> running() throws IOException {
    Map<Long, String> addresses = new TreeMap<>();
    File[] files = StateDirectory.ofCurrentUser().path().toFile().listFiles();
    for (File file : requireNonNullElse(files, new File[0])) {
      Matcher name = ADDRESS_FILE.matcher(file.getName());
      if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isPresent()) {
        addresses.put(Long.parseLong(name.group(1)), Files.readString(file.toPath()));
      } else if (name.matches()) {
        Files.deleteIfExists(file.toPath());
      }
    }
    return addresses;
  }

  public String url() {
    return url;
  }

  @Override
  public void close() {
    addressFile.toFile().delete();
    server.close();
  }

  private Inspector closedAtExit() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "inspector-shutdown"));
    return this;
  }

  private static Route file(String name) throws IOException {
    byte[] bytes;
    try (InputStream in = requireNonNull(Inspector.class.getResourceAsStream(name), name)) {
      bytes = in.readAllBytes();
    }
    String type = TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8";
    return Route.createPublic(
        exchange -> {
          exchange.setHeader("Content-Security-Policy", POLICY);
          exchange.setHeader("X-Content-Type-Options", "nosniff");
          exchange.setHeader("Cache-Control", "no-store");
          exchange.sendResponse(type, bytes);
        });
  }

  private static Route api(Answer answer) {
    return new Route(
        List.of("POST"),
        LARGEST_REQUEST,
        exchange -> THREADS.execute(() -> serve(answer, exchange)));
  }

  private static void serve(Answer answer, HttpExchange exchange) {
    try {
      exchange.sendResponse(200, Json.toTree(answer.to(Json.MAPPER.readTree(exchange.getBody()))));
    } catch (JsonProcessingException | IllegalArgumentException e) {
      exchange.sendError(400, "The body is not the JSON that this path takes.");
    } catch (IOException | RuntimeException e) {
      exchange.sendError(409, requireNonNullElse(e.getMessage(), e.toString()));
    }
  }
}
