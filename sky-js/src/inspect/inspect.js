import { host } from "../host.js";
import { formatProperty } from "./entries.js";
import { layoutEntries } from "./layout.js";
import { defaultOptions } from "./options.js";
import { formatPrimitive } from "./primitives.js";
import { describeObject } from "./shapes.js";

/** @typedef {import("./options.js").InspectContext} InspectContext */

const customSymbol = Symbol.for("nodejs.util.inspect.custom");

/**
 * Formats `value` as Node's `util.inspect` does, without colors.
 * @param {unknown} value
 * @param {Partial<typeof defaultOptions> | boolean | null} [options] or the legacy `showHidden` flag
 * @param {number | null} [depth]
 * @returns {string}
 */
export function inspect(value, options, depth) {
  const mergedOptions = {
    ...defaultOptions,
    ...(depth === undefined ? {} : { depth }),
    ...(typeof options === "boolean" ? { showHidden: options } : options),
  };
  /** @type {InspectContext} */
  const context = {
    ...mergedOptions,
    depth: mergedOptions.depth ?? Infinity,
    maxArrayLength: mergedOptions.maxArrayLength ?? Infinity,
    maxStringLength: mergedOptions.maxStringLength ?? Infinity,
    indentation: 0,
    lastOpenedLevel: 0,
    ancestors: [],
    cycles: new Map(),
    formattedKeys: new Map([["__proto__", "['__proto__']"]]),
    formatValue: (childValue, level) => inspectValue(childValue, level, context),
  };
  return inspectValue(value, 0, context);
}

inspect.custom = customSymbol;
inspect.defaultOptions = defaultOptions;

/** @type {(value: any, level: number, context: InspectContext) => string} */
function inspectValue(value, level, context) {
  if (value === null || (typeof value !== "object" && typeof value !== "function")) {
    return formatPrimitive(value, context);
  }
  // Unwraps a proxy, since formatting must not trigger its traps.
  const object = host.getProxyTarget(value) ?? value;
  const customInspector = context.customInspect && object[customSymbol];
  if (
    typeof customInspector === "function" &&
    customInspector !== inspect &&
    object.constructor?.prototype !== object
  ) {
    const depth = context.depth === Infinity ? null : context.depth - level;
    const options = Object.fromEntries(
      Object.entries(context).filter(([key]) => key in defaultOptions),
    );
    const customOptions = { ...options, depth, stylize: String };
    const customResult = customInspector.call(value, depth, customOptions, inspect);
    if (typeof customResult === "string")
      return customResult.replaceAll("\n", `\n${" ".repeat(context.indentation)}`);
    if (customResult !== value) return inspectValue(customResult, level, context);
  }
  const { ancestors, cycles } = context;
  if (!ancestors.includes(object)) return inspectObject(object, level, context);
  if (!cycles.has(object)) cycles.set(object, cycles.size + 1);
  return `[Circular *${cycles.get(object)}]`;
}

/** @type {(object: any, level: number, context: InspectContext) => string} */
function inspectObject(object, level, context) {
  const descriptor = describeObject(object, context);
  if (
    descriptor.keys.length === 0 &&
    (!descriptor.contents || (descriptor.list?.length ?? object.size) === 0)
  ) {
    return descriptor.base || descriptor.open + descriptor.close;
  }
  if (level > context.depth) return descriptor.name;

  context.ancestors.push(object);
  context.lastOpenedLevel = level;
  const items = descriptor.contents?.(object, level + 1, context) ?? [];
  const properties = descriptor.keys.map((key) => formatProperty(object, key, level + 1, context));
  context.ancestors.pop();

  const entries = [...items, ...properties];
  if (context.sorted) {
    const sorted = (descriptor.list ? properties : entries).toSorted(
      context.sorted === true ? undefined : context.sorted,
    );
    entries.splice(-sorted.length, sorted.length, ...sorted);
  }
  if (context.cycles.has(object)) {
    const referenceLabel = `<ref *${context.cycles.get(object)}>`;
    if (context.compact === true) descriptor.open = `${referenceLabel} ${descriptor.open}`;
    else
      descriptor.base = descriptor.base ? `${referenceLabel} ${descriptor.base}` : referenceLabel;
  }
  return layoutEntries(descriptor, entries, level, context);
}
