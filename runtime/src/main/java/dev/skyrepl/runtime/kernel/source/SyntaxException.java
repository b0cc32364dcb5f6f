package dev.skyrepl.runtime.kernel.source;

/** A parse error. The message contains the location and an excerpt of the source line. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_EXCERPT_LENGTH = 120;

  private final boolean incomplete;

  SyntaxException(String message, boolean incomplete) {
    super(message, null, false, false);
    this.incomplete = incomplete;
  }

  static SyntaxException createAtPosition(
      String message, String name, String code, int position, boolean incomplete) {
    int offset = Math.clamp(position, 0, code.length());
    int lineStart = code.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = code.indexOf('\n', offset) < 0 ? code.length() : code.indexOf('\n', offset);
    long lineNumber = code.substring(0, offset).chars().filter(c -> c == '\n').count() + 1;
    int excerptStart = Math.max(lineStart, offset - MAX_EXCERPT_LENGTH / 2);
    String label = "  line " + lineNumber + ": ";
    String excerpt =
        code.substring(excerptStart, Math.min(lineEnd, excerptStart + MAX_EXCERPT_LENGTH))
            .replace('\t', ' ');
    String location = "\n    at " + name + ":" + lineNumber + "\n";
    String caret = " ".repeat(label.length() + offset - excerptStart) + "^";
    return new SyntaxException(message + location + label + excerpt + "\n" + caret, incomplete);
  }

  SyntaxException withHint(String messagePrefix, String hint) {
    String message = String.valueOf(getMessage());
    return message.startsWith(messagePrefix)
        ? new SyntaxException(message + "\n" + hint, incomplete)
        : this;
  }

  /** Returns true if additional lines could make the code valid. */
  boolean isIncomplete() {
    return incomplete;
  }
}
