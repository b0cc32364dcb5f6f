package dev.skyrepl.runtime.kernel.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.graalvm.polyglot.io.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * All the files that the engine itself can see: sky-js, and the modules that passed our checks. It
 * never touches the disk.
 */
public final class ModuleFiles implements FileSystem {
  /** Where sky-js lies, here and on the class path. */
  public static final String OWN = "/sky-js/";

  private static final String INTRINSICS = OWN + "intrinsics.js";

  private final Map<String, byte[]> modules = new HashMap<>();
  private final String intrinsicNames = intrinsicNames();

  /** A resource on the class path, or null. */
  static @Nullable String resource(String path) {
    try (InputStream in = ModuleFiles.class.getResourceAsStream(path)) {
      return in == null ? null : new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String intrinsicNames() {
    String source = requireNonNull(resource(INTRINSICS));
    int start = source.indexOf("export const {") + "export const ".length();
    return source.substring(start, source.indexOf('}', start) + 1).replaceAll("\\s", "");
  }

  /** The built-ins that our own code takes from intrinsics.js, as {@code {Array,Map}}. */
  String intrinsics() {
    return intrinsicNames;
  }

  void put(String path, String source) {
    modules.put(nameOf(Path.of(path)), source.getBytes(UTF_8));
  }

  private static String nameOf(Path path) {
    return path.normalize().toString().replace(File.separatorChar, '/');
  }

  private byte[] read(Path path) throws NoSuchFileException {
    String name = nameOf(path);
    byte[] known = modules.get(name);
    if (known != null) {
      return known;
    }
    String own = name.startsWith(OWN) && name.endsWith(".js") ? resource(name) : null;
    if (own == null) {
      throw new NoSuchFileException(name);
    }
    put(
        name,
        name.equals(INTRINSICS)
            ? own
            : "import " + intrinsicNames + " from '" + INTRINSICS + "';" + own);
    return read(path);
  }

  @Override
  public Path parsePath(URI uri) {
    return Path.of(requireNonNullElse(uri.getPath(), "/"));
  }

  @Override
  public Path parsePath(String path) {
    return Path.of(path);
  }

  @Override
  public void checkAccess(Path path, Set<? extends AccessMode> modes, LinkOption... options)
      throws IOException {
    var unused = read(path);
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    throw new AccessDeniedException(folder.toString());
  }

  @Override
  public void delete(Path path) throws IOException {
    throw new AccessDeniedException(path.toString());
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    throw new AccessDeniedException(folder.toString());
  }

  @Override
  public Path toAbsolutePath(Path path) {
    return Path.of("/").resolve(path);
  }

  @Override
  public Path toRealPath(Path path, LinkOption... options) {
    return toAbsolutePath(path).normalize();
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options)
      throws IOException {
    return Map.of(
        "size",
        (long) read(path).length,
        "isRegularFile",
        true,
        "isDirectory",
        false,
        "isSymbolicLink",
        false,
        "isOther",
        false);
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return new Contents(ByteBuffer.wrap(read(path)));
  }

  private record Contents(ByteBuffer bytes) implements SeekableByteChannel {
    @Override
    public int read(ByteBuffer target) {
      int count = Math.min(target.remaining(), bytes.remaining());
      if (!bytes.hasRemaining()) {
        return -1;
      }
      target.put(bytes.slice(bytes.position(), count));
      bytes.position(bytes.position() + count);
      return count;
    }

    @Override
    public int write(ByteBuffer source) {
      throw new NonWritableChannelException();
    }

    @Override
    public long position() {
      return bytes.position();
    }

    @Override
    public SeekableByteChannel position(long position) {
      bytes.position((int) position);
      return this;
    }

    @Override
    public long size() {
      return bytes.limit();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
