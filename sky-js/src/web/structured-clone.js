import { defineHiddenProperty, host, originalGlobals } from "../host.js";
import { DOMException } from "./dom-exception.js";

const ERROR_NAME_PATTERN = /^(?:Eval|Range|Reference|Syntax|Type|URI)Error$/;

/** @param {unknown} value */
export function structuredClone(value) {
  /** @type {Map<object, unknown>} */
  const copies = new Map();

  /** @type {(original: any) => any} */
  function cloneValue(original) {
    if (typeof original === "function" || typeof original === "symbol")
      throw createDataCloneError(String(original));
    if (typeof original !== "object" || original === null) return original;
    if (copies.has(original)) return copies.get(original);
    if (host.getProxyTarget(original)) throw createDataCloneError("#<Proxy>");
    const kind = Array.isArray(original) ? "Array" : host.getClassName(original);
    const copy = createEmptyCopy(original, kind, cloneValue);
    copies.set(original, copy);
    if (kind === "Map")
      for (const [key, item] of original) copy.set(cloneValue(key), cloneValue(item));
    if (kind === "Set") for (const item of original) copy.add(cloneValue(item));
    if (kind === "Error" && "cause" in original)
      defineHiddenProperty(copy, "cause", cloneValue(original.cause));
    if (kind === "Object" || kind === "Array") {
      for (const key of Object.keys(original)) {
        Object.defineProperty(copy, key, {
          value: cloneValue(original[key]),
          writable: true,
          enumerable: true,
          configurable: true,
        });
      }
    }
    return copy;
  }
  return cloneValue(value);
}

const createDataCloneError = (/** @type {string} */ description) =>
  new DOMException(`${description} could not be cloned.`, "DataCloneError");

/**
 * Returns a copy of `original` without the members that could form a reference cycle.
 * @type {(original: any, kind: string, cloneValue: Function) => any}
 */
function createEmptyCopy(original, kind, cloneValue) {
  if (ArrayBuffer.isView(original)) {
    const length = Reflect.get(original, "length") ?? original.byteLength;
    return new originalGlobals[kind](cloneValue(original.buffer), original.byteOffset, length);
  }
  switch (kind) {
    case "Object":
    case "Map":
    case "Set":
      return new originalGlobals[kind]();
    case "Array":
      return new Array(original.length);
    case "Date":
    case "RegExp":
      return new originalGlobals[kind](original);
    case "ArrayBuffer":
      return original.slice(0);
    case "String":
    case "Number":
    case "Boolean":
    case "BigInt":
      return Object(original.valueOf());
    case "Error": {
      const type = ERROR_NAME_PATTERN.test(original.name) ? original.name : "Error";
      return Object.assign(new originalGlobals[type](original.message), { stack: original.stack });
    }
    default:
      throw createDataCloneError(`#<${kind}>`);
  }
}
