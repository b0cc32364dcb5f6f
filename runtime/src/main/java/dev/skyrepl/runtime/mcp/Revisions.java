package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.RpcException;
import dev.skyrepl.runtime.session.BuildInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol revisions that we speak, and what the server says about itself in each. */
final class Revisions {
  static final String STATELESS = "2026-07-28";
  static final List<String> WITH_HANDSHAKE =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");
  static final String CLIENT_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
  static final int UNSUPPORTED_VERSION = -32022;

  /** Codex names the project's folder in each call to a server that declares this. */
  static final String SANDBOX_STATE = "codex/sandbox-state-meta";

  private static final String VERSION = "io.modelcontextprotocol/protocolVersion";

  private Revisions() {}

  /** The revision that a request names for itself, as only stateless ones do. */
  static @Nullable String named(JsonNode params) {
    JsonNode version = params.path("_meta").path(VERSION);
    return version.isMissingNode() ? null : version.asText();
  }

  static void checkStateless(JsonNode params) {
    String version = named(params);
    if (version != null && !version.equals(STATELESS)) {
      throw unsupported(version);
    }
    if (version == null || !params.path("_meta").path(CLIENT_CAPABILITIES).isObject()) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "_meta must hold " + VERSION + " and " + CLIENT_CAPABILITIES + ".");
    }
  }

  static RpcException unsupported(String version) {
    ObjectNode data = Json.createObject().put("requested", version);
    data.set("supported", all());
    return new RpcException(UNSUPPORTED_VERSION, "Unsupported protocol version", data);
  }

  static ObjectNode initialize(JsonNode params) {
    String wanted = params.path("protocolVersion").asText();
    ObjectNode result = capabilities();
    result.put(
        "protocolVersion", WITH_HANDSHAKE.contains(wanted) ? wanted : WITH_HANDSHAKE.getFirst());
    return result.set("serverInfo", serverInfo());
  }

  static ObjectNode discover() {
    ObjectNode result = capabilities();
    result.set("supportedVersions", all());
    return cacheable(result);
  }

  /** What a server offers depends on its options, so a client must not keep it past a restart. */
  static ObjectNode cacheable(ObjectNode result) {
    return result.put("ttlMs", 0).put("cacheScope", "private");
  }

  /** Adds what every stateless result carries. */
  static JsonNode stateless(ObjectNode result) {
    result.putIfAbsent("resultType", result.textNode("complete"));
    result.withObjectProperty("_meta").set("io.modelcontextprotocol/serverInfo", serverInfo());
    return result;
  }

  private static ArrayNode all() {
    ArrayNode all = Json.createObject().arrayNode().add(STATELESS);
    WITH_HANDSHAKE.forEach(all::add);
    return all;
  }

  private static ObjectNode capabilities() {
    ObjectNode result = Json.createObject();
    ObjectNode capabilities = result.putObject("capabilities");
    capabilities.putObject("tools");
    capabilities.putObject("experimental").putObject(SANDBOX_STATE);
    return result;
  }

  private static ObjectNode serverInfo() {
    return Json.createObject().put("name", "sky-repl").put("version", BuildInfo.getVersion());
  }
}
