import { host, originalGlobals } from "./host.js";
import * as intrinsics from "./intrinsics.js";

/** @type {Map<string, { exports: any }>} */
const moduleCache = new Map();

// core-js reads the built-ins from this object, and stores its state on it.
moduleCache.set("core-js-pure/internals/global-this", { exports: originalGlobals });

/**
 * Evaluates a CommonJS file of a bundled library, and returns its exports.
 * @param {string} path such as "events/events", without the extension
 * @returns {any}
 */
export function requireBundled(path) {
  const cachedModule = moduleCache.get(path);
  if (cachedModule) return cachedModule.exports;
  const source = host.getBundledSource(`${path}.js`);
  if (source === null) return requireBundled(`${path}/index`);
  const module = { exports: {} };
  moduleCache.set(path, module);
  const require = (/** @type {string} */ specifier) =>
    requireBundled(resolveSpecifier(path, specifier));
  host.evaluateScript(`/sky-js/${path}`, source)(intrinsics)(module.exports, require, module);
  return module.exports;
}

/** @type {(referrer: string, specifier: string) => string} */
function resolveSpecifier(referrer, specifier) {
  if (!specifier.startsWith(".")) return `${specifier}/index`;
  const parts = referrer.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
