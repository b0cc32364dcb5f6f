import { checkType } from "../errors.js";
import { defineHiddenProperty, loadModule, originalGlobals } from "../host.js";
import { format, formatWithOptions } from "../inspect/format.js";
import { inspect } from "../inspect/inspect.js";
import * as timers from "../timers.js";
import { callbackify } from "./callbackify.js";
import { isDeepEqual } from "./deep-equal.js";
import types from "./util-types.js";

// eslint-disable-next-line no-control-regex -- these sequences start with ESC
const ANSI_ESCAPE_PATTERN = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\].*?(?:\x07|\x1b\\))/g;

const customSymbol = Symbol.for("nodejs.util.promisify.custom");

/** @param {any} original */
function promisify(original) {
  checkType("original", original, "function");
  if (original === timers.setTimeout) return loadModule("node/timers-promises.js").setTimeout;
  if (original === timers.setImmediate) return loadModule("node/timers-promises.js").setImmediate;
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function callPromisified(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  return original[customSymbol] ?? callPromisified;
}
promisify.custom = customSymbol;

export default {
  TextDecoder: originalGlobals.TextDecoder,
  TextEncoder: originalGlobals.TextEncoder,
  callbackify,
  debuglog: () => Object.assign(() => {}, { enabled: false }),
  deprecate: (/** @type {Function} */ original) => original,
  format,
  formatWithOptions,
  /** @type {(child: Function, parent: Function) => void} */
  inherits(child, parent) {
    defineHiddenProperty(child, "super_", parent);
    Object.setPrototypeOf(child.prototype, parent.prototype);
  },
  inspect,
  isArray: Array.isArray,
  /** @type {(left: unknown, right: unknown) => boolean} */
  isDeepStrictEqual: (left, right) => isDeepEqual(left, right, true),
  promisify,
  stripVTControlCharacters: (/** @type {string} */ text) => text.replace(ANSI_ESCAPE_PATTERN, ""),
  types,
};
