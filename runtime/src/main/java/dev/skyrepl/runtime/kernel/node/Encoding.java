package dev.skyrepl.runtime.kernel.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Node's encodings, with its lenient decoding of malformed text. */
public enum Encoding {
  UTF8,
  UTF16LE,
  LATIN1,
  ASCII,
  HEX,
  BASE64,
  BASE64URL;

  static Encoding fromName(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  public byte[] toBytes(String text) {
    return switch (this) {
      case UTF8 -> replaceLoneSurrogates(text).getBytes(UTF_8);
      case UTF16LE -> {
        ByteBuffer bytes = ByteBuffer.allocate(text.length() * 2).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asCharBuffer().put(text);
        yield bytes.array();
      }
      case LATIN1, ASCII -> {
        byte[] bytes = new byte[text.length()];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) text.charAt(i);
        }
        yield bytes;
      }
      case HEX -> {
        String latin1Text = truncateToLowBytes(text);
        int digitCount = 0;
        while (digitCount < latin1Text.length()
            && HexFormat.isHexDigit(latin1Text.charAt(digitCount))) {
          digitCount++;
        }
        yield HexFormat.of().parseHex(latin1Text, 0, digitCount & ~1);
      }
      case BASE64, BASE64URL -> decodeBase64(truncateToLowBytes(text));
    };
  }

  public String toText(byte[] bytes) {
    return switch (this) {
      case UTF8 -> new String(bytes, UTF_8);
      case UTF16LE ->
          ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
      case LATIN1 -> new String(bytes, StandardCharsets.ISO_8859_1);
      case ASCII -> {
        char[] characters = new char[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
          characters[i] = (char) (bytes[i] & 0x7F);
        }
        yield new String(characters);
      }
      case HEX -> HexFormat.of().formatHex(bytes);
      case BASE64 -> Base64.getEncoder().encodeToString(bytes);
      case BASE64URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    };
  }

  /** Replaces lone surrogates with U+FFFD, since Java would encode them as question marks. */
  private static String replaceLoneSurrogates(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        int[] codePoints =
            text.codePoints()
                .map(
                    codePoint ->
                        Character.getType(codePoint) == Character.SURROGATE ? 0xFFFD : codePoint)
                .toArray();
        return new String(codePoints, 0, codePoints.length);
      }
    }
    return text;
  }

  /** Node's hex and base64 decoders read only the low byte of each code unit. */
  private static String truncateToLowBytes(String text) {
    return LATIN1.toText(LATIN1.toBytes(text));
  }

  private static byte[] decodeBase64(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      int paddingIndex = text.indexOf('=');
      String digits =
          (paddingIndex < 0 ? text : text.substring(0, paddingIndex))
              .replace('-', '+')
              .replace('_', '/')
              .replaceAll("[^A-Za-z0-9+/]+", "");
      return Base64.getDecoder()
          .decode(digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits);
    }
  }
}
