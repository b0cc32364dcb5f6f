package dev.skyrepl.runtime.kernel.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.runtime.kernel.node.FileAccess;
import dev.skyrepl.runtime.kernel.node.NodeException;
import dev.skyrepl.runtime.kernel.source.Syntax;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Node's module resolution, among the files that a cell may import. As with {@code require}, an
 * import may leave out the extension.
 */
final class Resolver {
  private static final List<String> SUFFIXES = List.of("", ".js", ".json", ".mjs", ".cjs");

  private final FileAccess files;
  private final ModuleFolders folders;

  Resolver(FileAccess files, ModuleFolders folders) {
    this.files = files;
    this.folders = folders;
  }

  /** A path with the separator that specifiers have. */
  static String slashed(String path) {
    return path.replace(File.separatorChar, '/');
  }

  boolean isInPackage(String file) {
    return slashed(file).contains("/node_modules/")
        || folders.list().stream().anyMatch(folder -> file.startsWith(folder + File.separator));
  }

  /**
   * A built-in's id or a file's real path.
   *
   * @param referrer the importing file, or the name of a cell
   * @param condition "import" or "require"
   */
  String resolve(String specifier, String referrer, String condition) {
    String builtin = Builtins.find(specifier, isInPackage(referrer));
    if (builtin != null) {
      return builtin;
    }
    Path base = files.screened(requireNonNull(files.workingFolder().resolve(referrer).getParent()));
    Path found;
    if (specifier.startsWith("file:")) {
      String path = URI.create(specifier.replace(" ", "%20")).getPath();
      // Unlike Path, File drops the slash before a drive's letter.
      found = fileOrFolder(new File(path).toPath());
    } else if (isPath(specifier)) {
      found = fileOrFolder(base.resolve(specifier.replaceFirst("\\?.*", "")).normalize());
    } else if (specifier.matches("[a-z]+:.*")) {
      throw new NodeException(
          "ERR_UNSUPPORTED_ESM_URL_SCHEME",
          "Cannot import '"
              + specifier
              + "': cells have no network, and import file: and node: URLs only.");
    } else if (specifier.startsWith("#")) {
      Path root = packageRoot(base);
      String target =
          root == null
              ? null
              : PackageMap.lookUp(manifest(root).path("imports"), specifier, condition);
      if (root != null && target != null && !target.startsWith("#")) {
        return resolve(target, root.resolve("package.json").toString(), condition);
      }
      found = null;
    } else {
      found = inPackages(specifier, base, condition);
    }
    if (found == null) {
      String advice =
          isPath(specifier) || specifier.matches("[.#].*|file:.*")
              ? ""
              : " Packages come from the workspace's node_modules, and from folders added with js_add_node_module_dir.";
      throw new NodeException(
          condition.equals("import") ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND",
          "Cannot find module '" + specifier + "' from " + base + "." + advice);
    }
    return found.toString();
  }

  private static boolean isPath(String specifier) {
    return slashed(specifier).matches("\\.{1,2}|\\.{0,2}/.*")
        || (Os.isWindows() && specifier.matches("[A-Za-z]:[\\\\/].*"));
  }

  /** The "type" in the nearest package.json, or "". */
  String packageType(Path file) {
    Path root = packageRoot(requireNonNull(file.getParent()));
    return root == null ? "" : manifest(root).path("type").asText();
  }

  /** The text of a file that may be imported. */
  String read(Path file) {
    try {
      Path real = checked(file);
      if (!Files.isRegularFile(real)) {
        throw new NodeException("ERR_MODULE_NOT_FOUND", "There is no file at " + file);
      }
      byte[] bytes = Files.readAllBytes(real);
      boolean utf16 = bytes.length > 1 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1;
      return Syntax.clean(new String(bytes, utf16 ? StandardCharsets.UTF_16 : UTF_8));
    } catch (IOException e) {
      throw new NodeException("EIO", "Cannot read " + file + ": " + e.getMessage());
    }
  }

  private @Nullable Path inPackages(String specifier, Path base, String condition) {
    int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    String name = slash < 0 ? specifier : specifier.substring(0, slash);
    String subpath = "." + specifier.substring(name.length());
    Path root =
        Stream.concat(
                ancestors(base).map(folder -> folder.resolve("node_modules")),
                folders.list().stream())
            .filter(this::mayImport)
            .map(folder -> files.screened(folder.resolve(name)))
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(null);
    if (root == null) {
      return null;
    }
    JsonNode exports = manifest(checked(root)).path("exports");
    if (exports.isMissingNode() || exports.isNull()) {
      return fileOrFolder(root.resolve(subpath).normalize());
    }
    String target = PackageMap.lookUp(exports, subpath, condition);
    if (target == null && condition.equals("require")) {
      target = PackageMap.lookUp(exports, subpath, "import");
    }
    if (target == null) {
      throw new NodeException(
          "ERR_PACKAGE_PATH_NOT_EXPORTED",
          "Package subpath '"
              + subpath
              + "' is not defined by \"exports\" in "
              + root.resolve("package.json"));
    }
    return file(root.resolve(target).normalize());
  }

  private @Nullable Path fileOrFolder(Path path) {
    Path found = file(checked(path));
    if (found != null || !Files.isDirectory(path)) {
      return found;
    }
    Path main = path.resolve(manifest(path).path("main").asText("index")).normalize();
    return Stream.of(main, main.resolve("index"), path.resolve("index"))
        .flatMap(candidate -> Stream.ofNullable(file(candidate)))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Path file(Path stem) {
    return SUFFIXES.stream()
        .map(suffix -> files.screened(Path.of(stem + suffix)))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(this::checked)
        .orElse(null);
  }

  private @Nullable Path packageRoot(Path folder) {
    return ancestors(folder)
        .takeWhile(each -> !each.endsWith("node_modules"))
        .filter(this::hasManifest)
        .findFirst()
        .orElse(null);
  }

  private boolean hasManifest(Path folder) {
    Path file = files.screened(folder.resolve("package.json"));
    return Files.isRegularFile(file) && mayImport(file);
  }

  private JsonNode manifest(Path folder) {
    Path file = folder.resolve("package.json");
    try {
      return hasManifest(folder) ? Json.MAPPER.readTree(read(file)) : MissingNode.getInstance();
    } catch (JsonProcessingException e) {
      throw new NodeException(
          "ERR_INVALID_PACKAGE_CONFIG",
          "Invalid package config " + file + ": " + e.getOriginalMessage());
    }
  }

  private static Stream<Path> ancestors(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent);
  }

  private boolean mayImport(Path path) {
    return files.mayRead(FileAccess.real(files.screened(path)), folders.list());
  }

  private Path checked(Path path) {
    Path real = FileAccess.real(files.screened(path));
    if (!files.mayRead(real, folders.list())) {
      throw new NodeException(
          "EACCES", "Cannot import " + path + ". " + files.explainUnreadable(real));
    }
    return real;
  }
}
