// Formats the entries between an object's brackets.
import { host } from "../host.js";
import { formatCount, escapeText, quoteString } from "./primitives.js";

/** @typedef {import("./options.js").InspectContext} InspectContext */
/** @typedef {(value: any, level: number, context: InspectContext) => string[]} EntryFormatter */

/** @type {(value: unknown, level: number, context: InspectContext, indentWidth?: number) => string} */
function formatIndented(value, level, context, indentWidth = 2) {
  context.indentation += indentWidth;
  const text = context.formatValue(value, level);
  context.indentation -= indentWidth;
  return text;
}

/** @type {(entries: string[], omittedCount: number) => string[]} */
const appendOmittedCount = (entries, omittedCount) =>
  omittedCount > 0 ? [...entries, `... ${formatCount(omittedCount, "more item")}`] : entries;

/** @type {(property: PropertyDescriptor, level: number, context: InspectContext, indentWidth?: number) => string} */
function formatPropertyValue({ value, get, set }, level, context, indentWidth) {
  if (get) return set ? "[Getter/Setter]" : "[Getter]";
  return set ? "[Setter]" : formatIndented(value, level, context, indentWidth);
}

/** @type {(object: any, key: string | symbol, level: number, context: InspectContext) => string} */
export function formatProperty(object, key, level, context) {
  const property = Object.getOwnPropertyDescriptor(object, key) ?? {
    value: object[key],
    enumerable: true,
  };
  const indentWidth = context.compact === true && !Array.isArray(object) ? 3 : 2;
  const value = formatPropertyValue(property, level, context, indentWidth);
  const separator =
    indentWidth === 3 && value.length > context.breakLength
      ? `\n${" ".repeat(context.indentation + indentWidth)}`
      : " ";
  if (typeof key === "symbol" || !property.enumerable)
    return `[${escapeText(key.toString())}]:${separator}${value}`;
  return `${formatKey(key, context)}:${separator}${value}`;
}

/** @type {(key: string, context: InspectContext) => string} */
function formatKey(key, { formattedKeys }) {
  const formattedKey =
    formattedKeys.get(key) ?? (/^[a-zA-Z_]\w*$/.test(key) ? key : quoteString(key));
  formattedKeys.set(key, formattedKey);
  return formattedKey;
}

/** @type {EntryFormatter} */
export function formatArrayItems(array, level, context) {
  const entries = [];
  /** @type {number[] | undefined} */
  let definedIndexes;
  let index = 0;
  while (index < array.length && entries.length < context.maxArrayLength) {
    const property = Object.getOwnPropertyDescriptor(array, index);
    if (property) {
      entries.push(formatPropertyValue(property, level, context));
      index++;
    } else {
      definedIndexes ??= Object.keys(array).map(Number);
      const nextIndex =
        definedIndexes.find((candidate) => candidate > index && Number.isInteger(candidate)) ??
        array.length;
      entries.push(`<${formatCount(nextIndex - index, "empty item")}>`);
      index = nextIndex;
    }
  }
  return appendOmittedCount(entries, array.length - index);
}

/** @type {(items: Iterable<any>, size: number, context: InspectContext, formatItem: (item: any) => string) => string[]} */
function formatLeadingItems(items, size, context, formatItem) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= context.maxArrayLength) break;
    entries.push(formatItem(item));
  }
  return appendOmittedCount(entries, size - entries.length);
}

/** @type {EntryFormatter} */
export const formatListItems = (items, level, context) =>
  formatLeadingItems(items, items.size ?? items.length, context, (item) =>
    formatIndented(item, level, context),
  );

/** @type {EntryFormatter} */
export const formatMapItems = (map, level, context) =>
  formatLeadingItems(map, map.size, context, (pair) =>
    pair.map((/** @type {unknown} */ item) => formatIndented(item, level, context)).join(" => "),
  );

/** @type {(bytes: Uint8Array, maxCount: number) => string} */
export function formatHexBytes(bytes, maxCount) {
  const hexDigits = Array.from(bytes.subarray(0, maxCount), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  const text = hexDigits.join(" ");
  const omittedCount = bytes.length - maxCount;
  return omittedCount > 0 ? `${text} ... ${formatCount(omittedCount, "more byte")}` : text;
}

/** @type {EntryFormatter} */
export const formatBufferContents = (buffer, _level, { maxArrayLength }) => [
  buffer.detached
    ? "(detached)"
    : `[Uint8Contents]: <${formatHexBytes(new Uint8Array(buffer), maxArrayLength)}>`,
];

/** @type {EntryFormatter} */
export function formatPromiseState(promise, level, context) {
  const state = host.getPromiseState(promise);
  if (state === "pending") return ["<pending>"];
  const outcome = formatIndented(host.getPromiseResult(promise), level, context);
  return [state === "rejected" ? `<rejected> ${outcome}` : outcome];
}
