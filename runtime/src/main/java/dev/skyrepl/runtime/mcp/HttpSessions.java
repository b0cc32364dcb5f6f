package dev.skyrepl.runtime.mcp;

import dev.skyrepl.protocol.rpc.Dispatcher;
import dev.skyrepl.protocol.rpc.RpcException;
import dev.skyrepl.runtime.session.Session;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The sessions of an HTTP server. Clients often leave without ending theirs, so a full table drops
 * one that has no variables to lose, or has long been idle. For the network thread only.
 */
final class HttpSessions {
  /** The JSON-RPC error code of a refusal for lack of room. */
  static final int FULL = -32000;

  private static final int MOST = 32;
  private static final Duration LONG_IDLE = Duration.ofMinutes(30);

  record Entry(
      String id, Session session, Tools tools, Connection connection, Dispatcher dispatcher) {}

  private final Supplier<Session> newSession;
  private final ToolSet toolSet;

  /** The least recently used first. */
  private final Map<String, Entry> byId = new LinkedHashMap<>(16, 0.75f, true);

  HttpSessions(Supplier<Session> newSession, ToolSet toolSet) {
    this.newSession = newSession;
    this.toolSet = toolSet;
  }

  Entry create() {
    return add(UUID.randomUUID().toString());
  }

  /** Stateless clients have no session, so the kernel that they name stands for one. */
  Entry ofKernel(String name) {
    String id = "kernel\n" + name;
    return find(id).orElseGet(() -> add(id));
  }

  Optional<Entry> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  CompletableFuture<Void> end(Entry entry) {
    byId.remove(entry.id());
    entry.dispatcher().shutdown();
    return entry.session().close("the host ended the session");
  }

  private Entry add(String id) {
    if (byId.size() >= MOST) {
      Entry spare =
          byId.values().stream()
              .filter(entry -> entry.session().isIdleFor(LONG_IDLE))
              .findFirst()
              .orElseThrow(
                  () ->
                      new RpcException(
                          FULL,
                          "This server holds "
                              + MOST
                              + " sessions, all in use. End one, or start another server."));
      var unused = end(spare);
    }
    Session session = newSession.get();
    Tools tools = new Tools(session, toolSet);
    Entry entry = new Entry(id, session, tools, new Connection(tools), new Dispatcher());
    byId.put(id, entry);
    return entry;
  }
}
