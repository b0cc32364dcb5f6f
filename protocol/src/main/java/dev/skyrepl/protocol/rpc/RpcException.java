package dev.skyrepl.protocol.rpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/** A JSON-RPC error, received or to be sent. */
public final class RpcException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;

  private final int code;
  private final transient JsonNode data;

  public RpcException(int code, String message) {
    this(code, message, MissingNode.getInstance());
  }

  public RpcException(int code, String message, JsonNode data) {
    super(message);
    this.code = code;
    this.data = data;
  }

  public int getCode() {
    return code;
  }

  /** Returns the error's data, or a missing node if it has none. */
  public JsonNode getData() {
    return data;
  }
}
