package dev.skyrepl.runtime.kernel.module;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.protocol.Json;
import dev.skyrepl.runtime.kernel.node.FileAccess;
import dev.skyrepl.runtime.kernel.node.HostArguments;
import dev.skyrepl.runtime.kernel.node.HostFunctions;
import dev.skyrepl.runtime.kernel.node.NodeException;
import dev.skyrepl.runtime.kernel.source.ModuleRewriter;
import dev.skyrepl.runtime.kernel.source.Syntax;
import dev.skyrepl.runtime.kernel.source.SyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * The host functions behind {@code import} and {@code require}. The engine links and runs ES
 * modules, under names that change when a local file does; sky-js runs CommonJS.
 */
public final class Modules {
  private static final String BUNDLED = "/META-INF/resources/webjars/";

  private final Resolver resolver;
  private final ModuleFiles moduleFiles;

  /** The engine's name for each module that is ready to import. */
  private final Map<String, String> linked = new HashMap<>();

  /** The text of each local file, as it was when loaded. */
  private final Map<Path, String> localTexts = new HashMap<>();

  /** For each import that has not yet succeeded, the modules that were linked for it. */
  private final Map<String, Map<String, String>> unfinished = new HashMap<>();

  private int lastNumber;

  public Modules(FileAccess files, ModuleFolders folders, ModuleFiles moduleFiles) {
    this.resolver = new Resolver(files, folders);
    this.moduleFiles = moduleFiles;
  }

  public void addTo(HostFunctions host) {
    host.add(
        "resolveModule", args -> resolver.resolve(args.string(0), args.string(1), args.string(2)));
    host.add("isInPackage", args -> resolver.isInPackage(args.string(0)));
    host.add("forgetChangedModules", args -> forgetChanged());
    host.add("isEsModule", args -> isEsModule(args.string(0)));
    host.add("linkModule", args -> parsing(() -> link(args.string(0), args.value(1))));
    host.addAction("finishImport", args -> unfinished.remove(args.string(0)));
    host.add("commonJsSource", args -> parsing(() -> commonJsSource(args.string(0))));
    host.add("bundledSource", args -> bundledSource(args.string(0)));
  }

  /** The engine remembers a module that threw or was stopped, so another try needs a new name. */
  public void forgetUnfinished() {
    unfinished.values().forEach(modules -> linked.entrySet().removeAll(modules.entrySet()));
    unfinished.clear();
  }

  private static String parsing(Supplier<String> work) {
    try {
      return work.get();
    } catch (SyntaxException e) {
      throw new NodeException("SyntaxError", "", String.valueOf(e.getMessage()));
    }
  }

  /** One changed file reloads all local modules, since any of them may import it. */
  private boolean forgetChanged() {
    if (localTexts.entrySet().stream().allMatch(this::isUnchanged)) {
      return false;
    }
    linked.keySet().removeIf(id -> !id.startsWith(Builtins.PREFIX) && !resolver.isInPackage(id));
    localTexts.clear();
    return true;
  }

  private boolean isUnchanged(Map.Entry<Path, String> loaded) {
    try {
      return resolver.read(loaded.getKey()).equals(loaded.getValue());
    } catch (NodeException gone) {
      return false;
    }
  }

  private String text(String file) {
    if (!Resolver.slashed(file).matches("(?s).*(\\.([cm]?js|json)|/[^./]+)")) {
      throw new NodeException(
          "TypeError",
          "ERR_UNKNOWN_FILE_EXTENSION",
          "Cannot import " + file + ": only .js, .mjs, .cjs and .json files can be.");
    }
    String text = resolver.read(Path.of(file));
    if (!resolver.isInPackage(file)) {
      localTexts.putIfAbsent(Path.of(file), text);
    }
    return text;
  }

  private boolean isEsModule(String id) {
    if (id.startsWith(Builtins.PREFIX) || id.endsWith(".cjs") || id.endsWith(".json")) {
      return false;
    }
    return id.endsWith(".mjs")
        || resolver.packageType(Path.of(id)).equals("module")
        || ModuleRewriter.needsModuleSyntax(text(id));
  }

  /** Readies a module and all that it imports. If any of them fails, none is remembered. */
  private String link(String id, Value exportNames) {
    Map<String, String> pending = new HashMap<>();
    String name = link(id, exportNames, pending);
    pending.forEach(linked::putIfAbsent);
    unfinished.putIfAbsent(name, pending);
    return name;
  }

  private String link(String id, Value exportNames, Map<String, String> pending) {
    String known = linked.getOrDefault(id, pending.get(id));
    if (known != null) {
      return known;
    }
    String name = newName(id, ".mjs");
    pending.put(id, name);
    ModuleRewriter.Linker linker =
        (specifier, asJson) -> {
          String target = resolver.resolve(specifier, id, "import");
          return asJson ? linkJson(target) : link(target, exportNames, pending);
        };
    moduleFiles.put(
        name,
        isEsModule(id)
            ? ModuleRewriter.rewriteModule(id, text(id), resolver.isInPackage(id), linker)
            : facade(
                id, Json.fromTree(new HostArguments(exportNames.execute(id)).json(0), String[].class)));
    return name;
  }

  private String linkJson(String file) {
    String name = newName(file, ".json");
    moduleFiles.put(name, text(file));
    return name;
  }

  /** sky-js strips the number and the suffix from stack traces. */
  private String newName(String id, String suffix) {
    String path = Resolver.slashed(id);
    return "/@"
        + ++lastNumber
        + (path.startsWith("/") ? path : "/" + path).replace(':', '_')
        + "@"
        + suffix;
  }

  /** An ES module that exports what a built-in, CommonJS or JSON module does. */
  private static String facade(String id, String[] names) {
    StringBuilder source =
        new StringBuilder(
            "const all="
                + Syntax.HOOK
                + ".exportsOf("
                + Syntax.quote(id)
                + ");export default all;");
    for (int i = 0; i < names.length; i++) {
      source.append(
          "const e%d=all[%2$s];export{e%1$d as %2$s};".formatted(i, Syntax.quote(names[i])));
    }
    return source.toString();
  }

  private String commonJsSource(String file) {
    return file.endsWith(".json") ? text(file) : ModuleRewriter.rewriteCommonJs(file, text(file));
  }

  /**
   * A file of a library that ships with us, by a path such as "events/events.js"; or null. It sees
   * no global URL, since one of the libraries makes that.
   */
  private @Nullable String bundledSource(String path) {
    String library = path.substring(0, path.indexOf('/'));
    String version = BundledVersions.of(library);
    String code =
        path.contains("..")
            ? null
            : ModuleFiles.resource(
                BUNDLED + library + "/" + version + path.substring(library.length()));
    return code == null
        ? null
        : "(("
            + moduleFiles.intrinsics()
            + ",URL,URLSearchParams)=>function(exports,require,module){"
            + code
            + "\n})";
  }

  private static final class BundledVersions {
    private static final Map<String, String> KNOWN = new ConcurrentHashMap<>();

    static String of(String library) {
      return KNOWN.computeIfAbsent(
          library,
          name -> {
            String pom =
                requireNonNull(
                    ModuleFiles.resource(
                        "/META-INF/maven/org.webjars.npm/" + name + "/pom.properties"),
                    name);
            return pom.lines()
                .filter(line -> line.startsWith("version="))
                .findFirst()
                .orElseThrow()
                .substring("version=".length());
          });
    }
  }
}
