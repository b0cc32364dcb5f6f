package dev.skyrepl.runtime.kernel;

import dev.skyrepl.runtime.kernel.node.Encoding;
import dev.skyrepl.runtime.kernel.node.NodeException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;

/** A PNG, JPEG or WebP image in a result. */
public record Image(String mimeType, String base64) {
  static final int MAX_BYTES = 10 << 20;

  /** Detects the MIME type from {@code bytes}, as a host rejects a result with a wrong type. */
  static Image of(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw NodeException.createInvalidValueError(
          "The image has " + bytes.length + " bytes; the limit is " + (MAX_BYTES >> 20) + " MB.");
    }
    return new Image(detectMimeType(bytes), Base64.getEncoder().encodeToString(bytes));
  }

  static Image ofDataUrl(String url) {
    int commaIndex = url.indexOf(',');
    if (commaIndex < 0
        || !url.substring(0, commaIndex).toLowerCase(Locale.ROOT).endsWith(";base64")) {
      throw NodeException.createInvalidValueError("An image's data: URL must be base64.");
    }
    return of(Encoding.BASE64.toBytes(url.substring(commaIndex + 1)));
  }

  /** Splits {@code url} without validating it, since the helper's data URLs are well formed. */
  public static Image ofHelperUrl(String url) {
    return new Image(
        url.substring("data:".length(), url.indexOf(';')), url.substring(url.indexOf(',') + 1));
  }

  public byte[] toBytes() {
    return Base64.getDecoder().decode(base64);
  }

  public String getFileExtension() {
    return mimeType.replace("image/", ".");
  }

  private static String detectMimeType(byte[] bytes) {
    String header = new String(bytes, 0, Math.min(bytes.length, 12), StandardCharsets.ISO_8859_1);
    if (header.startsWith("\u0089PNG\r\n")) {
      return "image/png";
    }
    if (header.startsWith("\u00ff\u00d8\u00ff")) {
      return "image/jpeg";
    }
    if (header.startsWith("RIFF") && header.endsWith("WEBP")) {
      return "image/webp";
    }
    throw NodeException.createInvalidValueError("The image is not a PNG, JPEG or WebP.");
  }
}
