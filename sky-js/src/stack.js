import { isWindows, normalizeSeparators } from "./host.js";

const MAX_FRAMES = 10;

/** Restores C:\a.js from the loader's /@1/C_/a.js@.mjs, whose slashes the engine reverses. */
const restoreDrivePath = (/** @type {string} */ name) =>
  normalizeSeparators(name).replace(/^\/@\d+\/([a-z])_(\/.*)@\.\w+$/i, (match, drive, path) =>
    `${drive}:${path}`.replaceAll("/", "\\"),
  );

/** Removes the prefix and suffix that the loader adds to the module paths in `text`. */
export const stripLoaderAffixes = (/** @type {string} */ text) =>
  (isWindows ? text.replace(/[\\/]@\d+[\\/].*?@\.(?:mjs|json)/g, restoreDrivePath) : text)
    .replace(/\/@\d+\/node_(.*?)@\.mjs/g, "node:$1")
    .replace(/\/@\d+(\/.*?)@\.(?:mjs|json)/g, "$1");

/**
 * Formats the stack of `error` with user frames only. Columns are omitted, since rewriting a cell
 * preserves only line numbers.
 * @param {Error} error
 * @param {import("../types/host.js").CallSite[]} callSites
 */
export function formatStack(error, callSites) {
  /** @type {string[]} */
  const frames = [];
  for (const callSite of callSites) {
    const file = stripLoaderAffixes(callSite.getFileName() ?? "");
    if (!/^(?:cell-|[a-zA-Z]:\/|\/(?!sky-js\/))/.test(normalizeSeparators(file))) continue;
    const location = `${file}:${callSite.getLineNumber()}`;
    const name = callSite.getFunctionName();
    const frame = name && !/^[:<]/.test(name) ? `${name} (${location})` : location;
    if (frame !== frames.at(-1)) frames.push(frame);
  }
  return [Error.prototype.toString.call(error), ...frames.slice(0, MAX_FRAMES)].join("\n    at ");
}
