package dev.skyrepl.hooks;

import dev.skyrepl.protocol.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps files from other users: by their mode, or on Windows by their access control list. */
public final class OwnerOnly {
  private static final Set<PosixFilePermission> MODE = PosixFilePermissions.fromString("rwx------");
  private static final Set<PosixFilePermission> FILE_MODE =
      PosixFilePermissions.fromString("rw-------");

  private OwnerOnly() {}

  /** On Windows, what is made in a folder inherits this. */
  public static void restrict(Path path) throws IOException {
    if (!Os.isWindows()) {
      Files.setPosixFilePermissions(path, Files.isDirectory(path) ? MODE : FILE_MODE);
      return;
    }
    AclEntry.Builder entry =
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(user(path))
            .setPermissions(AclEntryPermission.values());
    if (Files.isDirectory(path)) {
      entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
    }
    list(path).setAcl(List.of(entry.build()));
  }

  /** On Windows the system and the administrators may read it too, as they may anything. */
  static boolean holds(Path file) throws IOException {
    if (!Os.isWindows()) {
      return MODE.containsAll(Files.getPosixFilePermissions(file));
    }
    // Whoever may read the profile has the person's secrets already, whatever their name is here.
    Set<UserPrincipal> trusted = new HashSet<>(readers(Path.of(System.getProperty("user.home"))));
    trusted.addAll(List.of(user(file), Files.getOwner(file)));
    return trusted.containsAll(readers(file));
  }

  private static List<UserPrincipal> readers(Path path) throws IOException {
    return list(path).getAcl().stream()
        .filter(entry -> entry.type() == AclEntryType.ALLOW)
        .filter(entry -> entry.permissions().contains(AclEntryPermission.READ_DATA))
        .map(AclEntry::principal)
        .toList();
  }

  /** Not the owner, which is the group of administrators for what an elevated process has made. */
  private static UserPrincipal user(Path path) throws IOException {
    return path.getFileSystem()
        .getUserPrincipalLookupService()
        .lookupPrincipalByName(ProcessHandle.current().info().user().orElseThrow());
  }

  private static AclFileAttributeView list(Path path) {
    return Files.getFileAttributeView(path, AclFileAttributeView.class);
  }
}
