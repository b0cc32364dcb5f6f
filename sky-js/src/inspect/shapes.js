// Selects the prefix, brackets and keys that are printed for each kind of object.
import { host } from "../host.js";
import {
  formatArrayItems,
  formatBufferContents,
  formatListItems,
  formatMapItems,
  formatPromiseState,
} from "./entries.js";
import { formatPrimitive } from "./primitives.js";

/**
 * @typedef {import("./options.js").InspectContext} InspectContext
 * @typedef {object} ObjectDescriptor
 * @property {string} name the placeholder for the object beyond the depth limit
 * @property {string} base text before the brackets, printed alone if there are no entries
 * @property {string} open
 * @property {string} close
 * @property {(string | symbol)[]} keys
 * @property {import("./entries.js").EntryFormatter} [contents]
 * @property {ArrayLike<unknown>} [list] set if the entries may be grouped in columns
 */

/** Enumerating the keys of a longer array to find rare non-index keys is too slow. */
const MAX_KEY_SCAN_LENGTH = 5000;

/** @type {(object: object, showHidden: boolean) => (string | symbol)[]} */
function getKeys(object, showHidden) {
  if (showHidden) return Reflect.ownKeys(object);
  const symbols = Object.getOwnPropertySymbols(object);
  const keys = Object.keys(object);
  if (symbols.length === 0) return keys;
  return [
    ...keys,
    ...symbols.filter((key) => Object.prototype.propertyIsEnumerable.call(object, key)),
  ];
}

/** @type {(list: ArrayLike<unknown>, showHidden: boolean) => (string | symbol)[]} */
function getNonIndexKeys(list, showHidden) {
  const keys = list.length > MAX_KEY_SCAN_LENGTH ? [] : getKeys(list, showHidden);
  return keys.slice(
    keys.findLastIndex((key) => typeof key === "string" && /^(?:0|[1-9]\d{0,9})$/.test(key)) + 1,
  );
}

/**
 * Returns the constructor name of `object`, or null if it has no prototype.
 * @param {object} object
 * @returns {string | null}
 */
function getConstructorName(object) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const constructor = Object.getOwnPropertyDescriptor(owner, "constructor")?.value;
    if (
      typeof constructor === "function" &&
      constructor.name &&
      Object.prototype.isPrototypeOf.call(constructor.prototype ?? {}, object)
    ) {
      return String(constructor.name);
    }
  }
  const prototype = Object.getPrototypeOf(object);
  return prototype && `Object <${getConstructorName(prototype) ?? "[Object: null prototype] {}"}>`;
}

/** @type {(value: Function, constructor: string | null, tag: string) => string} */
function formatFunctionBase(value, constructor, tag) {
  const tagSuffix = tag && tag !== constructor ? ` [${tag}]` : "";
  if (/^class\b[^(]*(?:\{|\bextends\b)/.test(Function.prototype.toString.call(value))) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${(Object.hasOwn(value, "name") && value.name) || "(anonymous)"}${tagSuffix}${parent ? ` extends ${parent}` : ""}]`;
  }
  const type = /^(?:Async)?(?:Generator)?Function$/.test(constructor ?? "")
    ? constructor
    : "Function";
  const name = value.name ? `: ${String(value.name)}` : " (anonymous)";
  const constructorSuffix = constructor && constructor !== type ? ` ${constructor}` : "";
  return `[${type}${constructor ? "" : " (null prototype)"}${name}]${constructorSuffix}${tagSuffix}`;
}

/** @type {(error: any, constructor: string | null, descriptor: ObjectDescriptor, context: InspectContext) => string} */
function formatErrorBase(error, constructor, descriptor, context) {
  let stack = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  descriptor.keys = descriptor.keys.filter(
    (key) =>
      context.showHidden ||
      !["name", "message", "stack"].includes(String(key)) ||
      !stack.includes(error[key]),
  );
  if ("cause" in error && !descriptor.keys.includes("cause")) descriptor.keys.push("cause");
  if (Array.isArray(error.errors) && !descriptor.keys.includes("errors"))
    descriptor.keys.push("errors");

  const name = String(error.name ?? "Error");
  const isStandard =
    name.endsWith("Error") &&
    stack.startsWith(name) &&
    /^(?:$|[:\n])/.test(stack.slice(name.length));
  if (isStandard && constructor && constructor !== name) {
    stack =
      (constructor.includes(name) ? constructor : `${constructor} [${name}]`) +
      stack.slice(name.length);
  }
  if (!stack.includes("\n    at ")) stack = `[${stack}]`;
  return stack.replaceAll("\n", `\n${" ".repeat(context.indentation)}`);
}

/** @type {(value: any, context: InspectContext) => ObjectDescriptor} */
export function describeObject(value, context) {
  const prototype = Object.getPrototypeOf(value);
  /** @type {boolean} */
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  const keys = (isList ? getNonIndexKeys : getKeys)(value, context.showHidden);
  if (prototype === Array.prototype && isList) {
    const contents = formatArrayItems;
    return { name: "[Array]", base: "", open: "[", close: "]", keys, contents, list: value };
  }

  const kind = typeof value === "function" ? "Function" : host.getClassName(value);
  if (prototype === Object.prototype && kind === "Object" && !(Symbol.toStringTag in value)) {
    return { name: "[Object]", base: "", open: "{", close: "}", keys };
  }

  const constructor = getConstructorName(value);
  const ownTag = value[Symbol.toStringTag];
  const tag =
    typeof ownTag === "string" && !keys.includes(Symbol.toStringTag) && kind !== "Module"
      ? ownTag
      : "";
  const formatPrefix = (size = "") =>
    (constructor === null ? `[${kind}${size}: null prototype]` : constructor + size) +
    (tag && tag !== (constructor ?? kind) ? ` [${tag}]` : "");
  const name = constructor === null ? formatPrefix() : `[${formatPrefix()}]`;
  /** @type {ObjectDescriptor} */
  const descriptor = { name, base: "", open: "{", close: "}", keys };
  if (isList) {
    const open = `${formatPrefix(`(${value.length})`)} [`;
    const contents = Array.isArray(value) ? formatArrayItems : formatListItems;
    return { ...descriptor, open, close: "]", contents, list: value };
  }
  const prefixed = { ...descriptor, open: `${formatPrefix()} {` };
  switch (kind) {
    case "Function":
      return { ...descriptor, base: formatFunctionBase(value, constructor, tag) };
    case "Arguments":
      return { ...descriptor, open: "[Arguments] {" };
    case "Set":
    case "Map": {
      const contents = kind === "Set" ? formatListItems : formatMapItems;
      return { ...descriptor, open: `${formatPrefix(`(${value.size})`)} {`, contents };
    }
    case "WeakSet":
    case "WeakMap":
      return { ...prefixed, contents: () => ["<items unknown>"] };
    case "Promise":
      return { ...prefixed, contents: formatPromiseState };
    case "ArrayBuffer":
    case "SharedArrayBuffer":
      return { ...prefixed, keys: ["byteLength", ...keys], contents: formatBufferContents };
    case "DataView":
      return { ...prefixed, keys: ["byteLength", "byteOffset", "buffer", ...keys] };
    case "RegExp":
    case "Date": {
      const text =
        kind === "RegExp" || Number.isNaN(value.getTime()) ? String(value) : value.toISOString();
      const base = formatPrefix() === kind ? text : `${formatPrefix()} ${text}`;
      return { ...descriptor, base, name: kind === "RegExp" ? base : name };
    }
    case "String":
    case "Number":
    case "Boolean":
    case "BigInt":
    case "Symbol": {
      const text = formatPrimitive(value.valueOf(), { ...context, breakLength: Infinity });
      const base = `[${kind}${constructor === kind ? "" : ` (${constructor})`}: ${text}]`;
      return { ...descriptor, base, keys: kind === "String" ? keys.slice(value.length) : keys };
    }
    default:
      if (kind === "Error" || value instanceof Error)
        descriptor.base = formatErrorBase(value, constructor, descriptor, context);
      else if (/^(?:Map|Set) Iterator$/.test(tag)) return describeIterator(value, descriptor, tag);
      else if (formatPrefix() !== "Object") return prefixed;
      return descriptor;
  }
}

/** @type {(iterator: object, descriptor: ObjectDescriptor, tag: string) => ObjectDescriptor} */
function describeIterator(iterator, descriptor, tag) {
  /** @type {unknown[]} */
  const items = [];
  let hasPairs = false;
  // Reads the remaining items without advancing the iterator.
  host.peekIterator(iterator, (...item) => {
    hasPairs = item.length > 1;
    items.push(hasPairs ? item : item[0]);
  });
  return {
    ...descriptor,
    open: `[${hasPairs ? tag.replace("Iterator", "Entries") : tag}] {`,
    contents: (_, level, context) => formatListItems(items, level, context),
  };
}
