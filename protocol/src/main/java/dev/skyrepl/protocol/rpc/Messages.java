package dev.skyrepl.protocol.rpc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import java.io.IOException;

/** Builds JSON-RPC messages. */
public final class Messages {
  private Messages() {}

  static ObjectNode request(long id, String method, JsonNode params) {
    return envelope().put("id", id).put("method", method).set("params", params);
  }

  static ObjectNode notification(String method, JsonNode params) {
    return envelope().put("method", method).set("params", params);
  }

  static ObjectNode result(JsonNode id, JsonNode result) {
    return envelope().<ObjectNode>set("id", id).set("result", result);
  }

  /** An id that is neither a string nor a number is given as null. */
  public static ObjectNode error(JsonNode id, RpcException failure) {
    ObjectNode error =
        Json.object().put("code", failure.code()).put("message", failure.getMessage());
    if (!failure.data().isMissingNode()) {
      error.set("data", failure.data());
    }
    return envelope()
        .<ObjectNode>set("id", isId(id) ? id : NullNode.getInstance())
        .set("error", error);
  }

  /** Throws a parse error, also past Jackson's limits on nesting and on the length of a number. */
  public static JsonNode parse(byte[] text) {
    try {
      JsonNode message = Json.MAPPER.readTree(text);
      if (message.isMissingNode()) {
        throw new RpcException(RpcException.PARSE_ERROR, "Not JSON: the message is empty.");
      }
      return message;
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw new RpcException(RpcException.PARSE_ERROR, "Not JSON: " + cause);
    }
  }

  static boolean isId(JsonNode id) {
    return id.isTextual() || id.isNumber();
  }

  private static ObjectNode envelope() {
    return Json.object().put("jsonrpc", "2.0");
  }
}
