package dev.skyrepl.runtime.kernel.node;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host functions that implement {@code buffer}, {@code crypto}, {@code os} and {@code fs}. */
public final class NodeFunctions {
  private static final class SecureRandomHolder {
    static final SecureRandom INSTANCE = new SecureRandom();
  }

  private NodeFunctions() {}

  public static void registerFunctions(
      HostFunctionRegistry host, FileAccessPolicy fileAccess, Path tmpDir) {
    long startNanos = System.nanoTime();
    host.addFunction("getElapsedMillis", args -> (System.nanoTime() - startNanos) / 1e6);
    host.addFunction(
        "toBytes", args -> Encoding.fromName(args.getString(1)).toBytes(args.getString(0)));
    host.addFunction(
        "toText", args -> Encoding.fromName(args.getString(1)).toText(args.getBytes(0)));
    host.addFunction("decodeStrictBase64", args -> decodeStrictBase64(args.getString(0)));
    host.addFunction("computeDigest", args -> computeDigest(args.getString(0), args.getBytes(1)));
    host.addFunction(
        "compareBytes",
        args -> Integer.signum(Arrays.compareUnsigned(args.getBytes(0), args.getBytes(1))));
    host.addFunction("generateRandomBytes", args -> generateRandomBytes(args.getInt(0)));
    host.addFunction("getSystemProperty", args -> getSystemProperty(args.getString(0), tmpDir));
    new FileFunctions(host, fileAccess).registerFunctions();
  }

  /** Decodes for {@code atob}, which, unlike Buffer, ignores only whitespace. */
  private static @Nullable String decodeStrictBase64(String text) {
    String digits = text;
    for (String whitespace : List.of(" ", "\t", "\n", "\f", "\r")) {
      digits = digits.replace(whitespace, "");
    }
    try {
      return Encoding.LATIN1.toText(Base64.getDecoder().decode(digits));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static byte[] computeDigest(String algorithm, byte[] data) {
    try {
      return MessageDigest.getInstance(algorithm).digest(data);
    } catch (GeneralSecurityException e) {
      throw NodeException.createInvalidValueError("Digest method not supported");
    }
  }

  private static byte[] generateRandomBytes(int byteCount) {
    byte[] bytes = new byte[byteCount];
    SecureRandomHolder.INSTANCE.nextBytes(bytes);
    return bytes;
  }

  private static String getSystemProperty(String key, Path tmpDir) {
    return switch (key) {
      case "tmpDir" -> tmpDir.toAbsolutePath().toString();
      case "processors" -> String.valueOf(Runtime.getRuntime().availableProcessors());
      case "os.name", "os.arch", "os.version", "user.home", "user.name" -> System.getProperty(key);
      default -> throw NodeException.createInvalidValueError("Unknown system property " + key);
    };
  }
}
