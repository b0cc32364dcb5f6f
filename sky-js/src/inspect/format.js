import { stringify } from "../host.js";
import { inspect } from "./inspect.js";

/** @type {(value: any, convert: (value: any) => number) => string} */
const formatNumber = (value, convert) =>
  typeof value === "symbol" ? "NaN" : inspect(convert(value));

/** Returns true if `object` or its class overrides the conversion to a string. */
function hasCustomToString(/** @type {any} */ object) {
  const method = object[Symbol.toPrimitive] ?? object.toString;
  if (object instanceof Date || object instanceof Uint8Array) return false;
  return (
    typeof method === "function" &&
    !Function.prototype.toString.call(method).includes("[native code]")
  );
}

/** @type {Record<string, (value: any, options: object) => string>} */
const SPECIFIER_FORMATTERS = {
  s(value, options) {
    if (typeof value === "number" || typeof value === "bigint") return inspect(value);
    const isPlain = typeof value === "object" && value !== null && !hasCustomToString(value);
    return isPlain ? inspect(value, { ...options, depth: 0 }) : String(value);
  },
  d: (value) => (typeof value === "bigint" ? inspect(value) : formatNumber(value, Number)),
  i: (value) => (typeof value === "bigint" ? inspect(value) : formatNumber(value, parseInt)),
  f: (value) => formatNumber(value, parseFloat),
  j(value) {
    try {
      return stringify(value);
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return "[Circular]";
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  O: (value, options) => inspect(value, options),
  c: () => "",
};

/** @type {(options: object, ...args: unknown[]) => string} */
export function formatWithOptions(options, ...args) {
  const [template, ...remainingArgs] = args;
  const formattedTemplate =
    typeof template === "string" && remainingArgs.length > 0
      ? template.replace(/%([sdifjoOc%])/g, (placeholder, specifier) => {
          if (specifier === "%") return "%";
          return remainingArgs.length > 0
            ? SPECIFIER_FORMATTERS[specifier](remainingArgs.shift(), options)
            : placeholder;
        })
      : template;
  if (args.length === 0) return "";
  return [formattedTemplate, ...remainingArgs]
    .map((value) => (typeof value === "string" ? value : inspect(value, options)))
    .join(" ");
}

/** @type {(...args: unknown[]) => string} */
export const format = (...args) => formatWithOptions({}, ...args);
