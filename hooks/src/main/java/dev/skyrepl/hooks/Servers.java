package dev.skyrepl.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Tells all of this user's running servers something, and waits until each has done it. */
public record Servers(StateFolder state) {
  /**
   * What came of it.
   *
   * @param failures a sentence for each server that runs but did not comply
   */
  public record Outcome(int complied, List<String> failures) {}

  private static final int TIMEOUT_MS = 10_000;

  /** Each server decides whether the turn is one of its own. */
  public Outcome end(HookEvent event) throws IOException {
    Set<Long> ancestors = new HashSet<>();
    for (var next = ProcessHandle.current().parent();
        next.isPresent();
        next = next.get().parent()) {
      ancestors.add(next.get().pid());
    }
    // Every process descends from init, which also adopts a server whose host has gone.
    ancestors.remove(1L);
    boolean namesNobody = event.session() == null && event.turn() == null;
    // A host runs its hooks and its servers as its own children.
    return post(
        "/hooks",
        event.toJson().toString(),
        server -> namesNobody || ancestors.contains(server.hostPid()));
  }

  public Outcome stop() throws IOException {
    return post("/stop", "{}", server -> true);
  }

  public Outcome resume() throws IOException {
    return post("/resume", "{}", server -> true);
  }

  private Outcome post(String path, String body, Predicate<StateFolder.Entry> isAddressed)
      throws IOException {
    List<StateFolder.Entry> servers = state.running();
    if (servers.isEmpty()) {
      return new Outcome(0, List.of());
    }
    String token = state.token();
    AtomicInteger complied = new AtomicInteger();
    List<String> failures = new CopyOnWriteArrayList<>();
    // All at once, so that a frozen server delays no other.
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (StateFolder.Entry server : servers) {
        threads.execute(
            () -> {
              try {
                post(server.port(), path, token, isAddressed.test(server), body);
                complied.incrementAndGet();
              } catch (ConnectException e) {
                // It has ended since the folder was read.
              } catch (IOException e) {
                failures.add(
                    "The server with pid "
                        + server.pid()
                        + " did not comply: "
                        + e.getMessage()
                        + ".");
              }
            });
      }
    }
    return new Outcome(complied.get(), List.copyOf(failures));
  }

  private static void post(int port, String path, String token, boolean addressed, String body)
      throws IOException {
    URI address = URI.create("http://127.0.0.1:" + port + path);
    HttpURLConnection connection =
        (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    try {
      connection.setConnectTimeout(TIMEOUT_MS);
      connection.setReadTimeout(TIMEOUT_MS);
      connection.setRequestProperty("Authorization", "Bearer " + token);
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty(Endpoint.ADDRESSED, Boolean.toString(addressed));
      connection.setDoOutput(true);
      connection.getOutputStream().write(body.getBytes(UTF_8));
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException("it answered " + connection.getResponseCode());
      }
    } finally {
      connection.disconnect();
    }
  }
}
