package dev.skyrepl.protocol;

import org.jspecify.annotations.Nullable;

/** A denied or failed call. The message states the operation, the cause and the remedy. */
public final class SkyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The serialized form of the exception, in a JSON-RPC error's {@code data}. */
  public record Data(ErrorCode code, Sent sent, String message, @Nullable ConsentRequest consent) {}

  private final transient Data data;

  /** Creates an error with {@code Sent.NO}, which the helper corrects from the {@link Call}. */
  public SkyException(ErrorCode code, String message) {
    this(code, Sent.NO, message);
  }

  public SkyException(ErrorCode code, Sent sent, String message) {
    this(new Data(code, sent, message, null));
  }

  public SkyException(Data data) {
    super(data.message());
    this.data = data;
  }

  public static SkyException createConsentError(ConsentRequest request, String message) {
    return new SkyException(new Data(ErrorCode.DENIED, Sent.NO, message, request));
  }

  public Data getData() {
    return data;
  }

  public ErrorCode getCode() {
    return data.code();
  }

  public Sent getSent() {
    return data.sent();
  }

  @Override
  public String getMessage() {
    return data.message();
  }
}
