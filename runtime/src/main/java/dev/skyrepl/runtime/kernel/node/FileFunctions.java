package dev.skyrepl.runtime.kernel.node;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Os;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The system calls that implement {@code fs}. Each fails with its errno name as the code, and with
 * a hint or an empty string as the message; sky-js formats the error as Node does.
 */
record FileFunctions(HostFunctionRegistry host, FileAccessPolicy fileAccess) {
  private static final long MAX_READ_BYTES = 64L << 20;

  private interface Operation {
    @Nullable Object apply(Path realPath, HostArguments args) throws IOException;
  }

  void registerFunctions() {
    Function<String, Path> forRead = fileAccess::resolveForRead;
    Function<String, Path> forLink = path -> fileAccess.resolveForRead(path, NOFOLLOW_LINKS);
    Function<String, Path> forWrite = fileAccess::resolveForWrite;
    Function<String, Path> forMove = fileAccess::resolveForMove;
    addOperation("readFile", forRead, (path, args) -> readFile(path));
    addOperation("stat", forRead, (path, args) -> readStatJson(path));
    addOperation("lstat", forLink, (path, args) -> readStatJson(path, NOFOLLOW_LINKS));
    addOperation("readdir", forRead, (path, args) -> listDirectory(path));
    addOperation("realpath", forRead, (path, args) -> path.toRealPath().toString());
    addOperation("readlink", forLink, (path, args) -> Files.readSymbolicLink(path).toString());
    addOperation("access", forRead, (path, args) -> checkAccess(path, args.getInt(1)));
    addOperation(
        "writeFile",
        forWrite,
        (path, args) -> writeFile(path, args.getBytes(1), args.getString(2)));
    addOperation(
        "truncate", forWrite, (path, args) -> truncateFile(path, (long) args.getDouble(1)));
    addOperation(
        "utimes", forWrite, (path, args) -> setTimes(path, args.getDouble(1), args.getDouble(2)));
    addOperation("mkdir", forWrite, (path, args) -> Files.createDirectory(path).toString());
    addOperation(
        "copyFile",
        forRead,
        (path, args) -> copyFile(path, forWrite.apply(args.getString(1)), args.getBoolean(2)));
    addOperation("unlink", forMove, (path, args) -> removeEntry(path, false));
    addOperation("rmdir", forMove, (path, args) -> removeEntry(path, true));
    addOperation(
        "rename", forMove, (path, args) -> renameEntry(path, forMove.apply(args.getString(1))));
  }

  private void addOperation(String name, Function<String, Path> pathResolver, Operation operation) {
    host.addFunction(
        name,
        args -> {
          Path realPath = pathResolver.apply(args.getString(0));
          try {
            return operation.apply(realPath, args);
          } catch (IOException e) {
            throw translateException(e, realPath);
          }
        });
  }

  private static NodeException translateException(IOException failure, Path path) {
    return switch (failure) {
      case NoSuchFileException e ->
          createErrnoException(hasFileAncestor(path) ? "ENOTDIR" : "ENOENT");
      case FileAlreadyExistsException e -> createErrnoException("EEXIST");
      case DirectoryNotEmptyException e -> createErrnoException("ENOTEMPTY");
      case NotDirectoryException e -> createErrnoException("ENOTDIR");
      case NotLinkException e -> createErrnoException("EINVAL");
      case AccessDeniedException e -> createErrnoException("EACCES");
      default ->
          hasFileAncestor(path)
              ? createErrnoException("ENOTDIR")
              : new NodeException("EIO", String.valueOf(failure.getMessage()));
    };
  }

  private static boolean hasFileAncestor(Path path) {
    return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
        .anyMatch(Files::isRegularFile);
  }

  private static NodeException createErrnoException(String code) {
    return new NodeException(code, "");
  }

  /** Rejects non-regular files, since opening a pipe or a device could block uninterruptibly. */
  private static void rejectSpecialFile(Path path) {
    if (Files.isDirectory(path)) {
      throw createErrnoException("EISDIR");
    }
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new NodeException("EACCES", "Cells can open only regular files.");
    }
  }

  private static byte[] readFile(Path path) throws IOException {
    rejectSpecialFile(path);
    if (Files.size(path) > MAX_READ_BYTES) {
      throw new NodeException(
          "EFBIG", "The maximum file size for reading is " + (MAX_READ_BYTES >> 20) + " MB.");
    }
    return Files.readAllBytes(path);
  }

  private static boolean writeFile(Path path, byte[] bytes, String flag) throws IOException {
    if (flag.contains("x") && Files.exists(path)) {
      throw createErrnoException("EEXIST");
    }
    rejectSpecialFile(path);
    Set<StandardOpenOption> options = EnumSet.of(StandardOpenOption.WRITE);
    if (!flag.contains("r")) {
      options.add(flag.contains("x") ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
      options.add(
          flag.contains("a") ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
    }
    Files.write(path, bytes, options.toArray(StandardOpenOption[]::new));
    return true;
  }

  private static boolean copyFile(Path sourcePath, Path targetPath, boolean exclusive)
      throws IOException {
    Path source = sourcePath.toRealPath();
    if (hasFileAncestor(targetPath) || (exclusive && Files.exists(targetPath))) {
      throw createErrnoException(Files.exists(targetPath) ? "EEXIST" : "ENOTDIR");
    }
    rejectSpecialFile(source);
    rejectSpecialFile(targetPath);
    Files.copy(source, targetPath, StandardCopyOption.REPLACE_EXISTING);
    return true;
  }

  private static boolean truncateFile(Path path, long length) throws IOException {
    rejectSpecialFile(path);
    try (RandomAccessFile file = new RandomAccessFile(path.toRealPath().toFile(), "rw")) {
      file.setLength(length);
      return true;
    }
  }

  private static boolean setTimes(Path path, double accessTimeMillis, double modifiedTimeMillis)
      throws IOException {
    FileTime modifiedTime = FileTime.fromMillis((long) modifiedTimeMillis);
    FileTime accessTime = FileTime.fromMillis((long) accessTimeMillis);
    Files.getFileAttributeView(path, BasicFileAttributeView.class)
        .setTimes(modifiedTime, accessTime, null);
    return true;
  }

  private boolean checkAccess(Path path, int mode) throws IOException {
    path.getFileSystem().provider().checkAccess(path);
    if (((mode & 4) != 0 && !Files.isReadable(path))
        || ((mode & 2) != 0 && !Files.isWritable(fileAccess.resolveForWrite(path.toString())))
        || ((mode & 1) != 0 && !Files.isExecutable(path))) {
      throw createErrnoException("EACCES");
    }
    return true;
  }

  private static String readStatJson(Path path, LinkOption... options) throws IOException {
    ObjectNode stat = Json.createObject();
    String attributeNames =
        "unix:dev,mode,nlink,uid,gid,rdev,ino,size,lastAccessTime,lastModifiedTime,ctime,creationTime";
    Map<String, Object> attributes =
        Os.isWindows()
            ? readWindowsStat(path, options)
            : Files.readAttributes(path, attributeNames, options);
    attributes.forEach((name, value) -> stat.put(name, toNumber(value)));
    return stat.toString();
  }

  /** Converts a numeric attribute, or a time to epoch milliseconds. */
  private static double toNumber(Object attribute) {
    return attribute instanceof FileTime time
        ? time.to(TimeUnit.MICROSECONDS) / 1e3
        : ((Number) attribute).doubleValue();
  }

  /** Follows Node: a junction is a link, and the mode reflects only the read-only attribute. */
  private static Map<String, Object> readWindowsStat(Path path, LinkOption... options)
      throws IOException {
    DosFileAttributes attributes = Files.readAttributes(path, DosFileAttributes.class, options);
    boolean isLink =
        attributes.isSymbolicLink() || (attributes.isDirectory() && attributes.isOther());
    int type = isLink ? 0120000 : attributes.isDirectory() ? 0040000 : 0100000;
    Map<String, Object> stat =
        new HashMap<>(Map.of("dev", 0, "uid", 0, "gid", 0, "rdev", 0, "ino", 0));
    stat.putAll(
        Map.of(
            "mode", type | (attributes.isReadOnly() ? 0444 : 0666),
            "nlink", 1,
            "size", attributes.size(),
            "lastAccessTime", attributes.lastAccessTime(),
            "lastModifiedTime", attributes.lastModifiedTime(),
            "ctime", attributes.lastModifiedTime(),
            "creationTime", attributes.creationTime()));
    return stat;
  }

  /** Returns the entry names joined by "/", which no file name can contain. */
  private static String listDirectory(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return String.join(
          "/", entries.map(Path::getFileName).map(String::valueOf).sorted().toList());
    }
  }

  private static boolean isDirectory(Path path) throws IOException {
    var attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    // A Windows junction reports both isDirectory() and isOther().
    return attributes.isDirectory() && !attributes.isOther();
  }

  private static boolean removeEntry(Path path, boolean expectDirectory) throws IOException {
    if (isDirectory(path) != expectDirectory) {
      throw createErrnoException(expectDirectory ? "ENOTDIR" : "EISDIR");
    }
    Files.delete(path);
    return true;
  }

  private static boolean renameEntry(Path sourcePath, Path targetPath) throws IOException {
    if (hasFileAncestor(targetPath) && Files.isDirectory(sourcePath.resolveSibling("."))) {
      throw createErrnoException("ENOTDIR");
    }
    if (!Files.exists(targetPath.resolveSibling(".")) && !hasFileAncestor(sourcePath)) {
      throw createErrnoException("ENOENT");
    }
    boolean sourceIsDirectory = isDirectory(sourcePath);
    boolean isSamePath = sourcePath.equals(targetPath);
    if (!isSamePath && targetPath.startsWith(sourcePath)) {
      throw createErrnoException("EINVAL");
    }
    if (!isSamePath && Files.exists(targetPath, NOFOLLOW_LINKS)) {
      if (sourcePath.startsWith(targetPath)
          || (sourceIsDirectory
              && isDirectory(targetPath)
              && !listDirectory(targetPath).isEmpty())) {
        throw createErrnoException("ENOTEMPTY");
      }
      if (isDirectory(targetPath) != sourceIsDirectory) {
        throw createErrnoException(sourceIsDirectory ? "ENOTDIR" : "EISDIR");
      }
    }
    try {
      Files.move(sourcePath, targetPath, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (AtomicMoveNotSupportedException e) {
      throw createErrnoException("EXDEV");
    }
  }
}
