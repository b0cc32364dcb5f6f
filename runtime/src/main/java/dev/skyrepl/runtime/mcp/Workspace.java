package dev.skyrepl.runtime.mcp;

import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that a session's cells may read: the host's if it names one, else our own. */
final class Workspace {
  private static final int ROOTS_WAIT_SECONDS = 5;

  private volatile @Nullable String root;

  /** May block to ask the client. Null where that folder would open all of the person's files. */
  @Nullable Path of(Request request) {
    String named = request.meta().path(Revisions.SANDBOX_STATE).path("sandboxCwd").asText("");
    if (named.isEmpty() && !request.stateless() && request.capabilities().has("roots")) {
      named = firstRoot(request.client());
    }
    try {
      Path folder =
          (named.startsWith("file:") ? Path.of(URI.create(named)) : Path.of(named)).toRealPath();
      boolean holdsHome =
          Stream.of(System.getenv("HOME"), System.getProperty("user.home"))
              .filter(Objects::nonNull)
              .anyMatch(home -> real(Path.of(home)).startsWith(folder));
      return holdsHome ? null : folder;
    } catch (IOException | IllegalArgumentException e) {
      return null;
    }
  }

  void forgetRoots() {
    root = null;
  }

  private String firstRoot(Client client) {
    String known = root;
    if (known == null) {
      known =
          client
              .request("roots/list", Json.createObject())
              .reply()
              .orTimeout(ROOTS_WAIT_SECONDS, TimeUnit.SECONDS)
              .thenApply(reply -> reply.path("roots").path(0).path("uri").asText(""))
              .exceptionally(failure -> "")
              .join();
      root = known;
    }
    return known;
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}
