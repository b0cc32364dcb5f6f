// Implements `import` and `require`. Java resolves and reads the files; the engine runs ES modules.
import { host, loadModule, isWindows, parse, normalizeSeparators } from "./host.js";
import { sky } from "./sky.js";

/** @typedef {{ id: string, filename: string, exports: any, loaded: boolean }} CommonJsModule */

/** Maps a built-in module to its file under node/, where the two names differ. */
const BUILTIN_FILES = new Map([
  ["fs", "fs/callbacks"],
  ["assert/strict", "assert-strict"],
  ["timers/promises", "timers-promises"],
  ["util/types", "util-types"],
]);

const skyModule = Object.defineProperty({ sky }, "__esModule", { value: false });

/** @type {Map<string, CommonJsModule>} */
const moduleCache = new Map();

const getDirectoryName = (/** @type {string} */ file) =>
  file.slice(0, normalizeSeparators(file).lastIndexOf("/")) || "/";

/** Returns true if `referrer` is a cell, whose imports resolve relative to the workspace. */
const isCellReferrer = (/** @type {string} */ referrer) => !/^(?:[a-z]:)?[\\/]/i.test(referrer);

/** @type {(specifier: unknown, referrer: string, condition: "import" | "require") => string} */
function resolveSpecifier(specifier, referrer, condition) {
  if (isCellReferrer(referrer) && host.invalidateChangedModules()) {
    for (const id of moduleCache.keys()) if (!host.isInPackage(id)) moduleCache.delete(id);
  }
  return host.resolveModule(String(specifier), referrer, condition);
}

/**
 * Returns the exports of the built-in, CommonJS or JSON module `id`.
 * @param {string} id
 * @returns {any}
 */
export function getExports(id) {
  if (id === "node:sky") return skyModule;
  if (id.startsWith("node:path/")) return getExports("node:path")[id.slice("node:path/".length)];
  if (id.startsWith("node:"))
    return loadModule(`node/${BUILTIN_FILES.get(id.slice(5)) ?? id.slice(5)}.js`).default;
  const cachedModule = moduleCache.get(id);
  if (cachedModule) return cachedModule.exports;
  const module = { id, filename: id, exports: {}, loaded: false };
  moduleCache.set(id, module);
  try {
    runCommonJs(module);
  } finally {
    if (!module.loaded) moduleCache.delete(id);
  }
  return module.exports;
}

/** @param {CommonJsModule} module */
function runCommonJs(module) {
  const { id, exports } = module;
  const source = host.getCommonJsSource(id);
  if (id.endsWith(".json")) {
    try {
      module.exports = parse(source);
    } catch (error) {
      throw new SyntaxError(`${id}: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
  } else {
    const process = host.isInPackage(id) ? getExports("node:process") : undefined;
    const moduleFunction = host.evaluateScript(id, source)(process);
    moduleFunction.call(exports, exports, createRequire(id), module, id, getDirectoryName(id));
  }
  module.loaded = true;
}

/** @param {string} id */
function getExportNamesJson(id) {
  const exports = getExports(id);
  const hasNames = Object(exports) === exports && !id.endsWith(".json");
  return JSON.stringify(hasNames ? Object.keys(exports).filter((name) => name !== "default") : []);
}

/** @type {(specifier: unknown, referrer: string) => Promise<any>} */
export async function importModule(specifier, referrer) {
  const name = host.linkModule(resolveSpecifier(specifier, referrer, "import"), getExportNamesJson);
  const namespace = await import(name);
  host.finishImport(name);
  return namespace;
}

/** @param {string} referrer */
export function createRequire(referrer) {
  /** @param {string} specifier */
  function require(specifier) {
    const id = require.resolve(specifier);
    if (moduleCache.has(id) || !host.isEsModule(id)) return getExports(id);
    const name = host.linkModule(id, getExportNamesJson);
    const namespace = host.evaluateModule(name);
    host.finishImport(name);
    return namespace;
  }
  require.resolve = (/** @type {string} */ specifier) =>
    resolveSpecifier(specifier, referrer, "require");
  return require;
}

/**
 * Returns the object that replaces the `import` keyword in a rewritten cell or module.
 * @param {string} referrer
 */
export function createImportHooks(referrer) {
  return {
    import: (/** @type {unknown} */ specifier) => importModule(specifier, referrer),
    get meta() {
      const { pathToHref } = loadModule("node/file-url.js");
      const filename = isCellReferrer(referrer)
        ? `${host.getWorkingDirectory()}${isWindows ? "\\" : "/"}${referrer}.mjs`
        : referrer;
      return {
        dirname: getDirectoryName(filename),
        filename,
        url: pathToHref(filename),
        resolve(/** @type {string} */ specifier) {
          const id = resolveSpecifier(specifier, referrer, "import");
          return id.startsWith("node:") ? id : pathToHref(id);
        },
      };
    },
  };
}
