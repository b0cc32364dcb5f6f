package dev.skyrepl.runtime.kernel.node;

/** An exception that is thrown to JavaScript as a Node-style error with a {@code code}. */
public final class NodeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String type;
  private final String code;

  /** {@code type} is the name of a JavaScript error class. */
  public NodeException(String type, String code, String message) {
    super(message, null, false, false);
    this.type = type;
    this.code = code;
  }

  public NodeException(String code, String message) {
    this("Error", code, message);
  }

  public static NodeException createInvalidValueError(String message) {
    return new NodeException("TypeError", "ERR_INVALID_ARG_VALUE", message);
  }

  public String getType() {
    return type;
  }

  public String getCode() {
    return code;
  }
}
