/** @typedef {import("./options.js").InspectContext} InspectContext */

/** @type {Record<string, string>} */
const ESCAPES = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };

const ESCAPED_CHARACTER_PATTERN = /[\p{Cc}\p{Cs}\\]/gu;
const SPECIAL_CHARACTER_PATTERN = /[^ -&(-[\]-~]/;

/** @param {string} character */
function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  return (
    ESCAPES[character] ?? (code > 0xff ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, "0")}`)
  );
}

export const escapeText = (/** @type {string} */ text) =>
  text.replace(ESCAPED_CHARACTER_PATTERN, escapeCharacter);

/** Quotes `text` with the first quote character that it does not contain. */
export function quoteString(/** @type {string} */ text) {
  if (!SPECIAL_CHARACTER_PATTERN.test(text)) return `'${text}'`;
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes("`") && !text.includes("${")) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/** @type {(count: number, noun: string) => string} */
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: any, context: InspectContext) => string} */
export function formatPrimitive(value, context) {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "string") return Object.is(value, -0) ? "-0" : String(value);
  const { maxStringLength, breakLength, indentation, compact } = context;
  const text = value.slice(0, maxStringLength);
  const truncationSuffix =
    value.length > text.length
      ? `... ${formatCount(value.length - text.length, "more character")}`
      : "";
  if (compact !== true && text.length > 16 && text.length > breakLength - indentation - 4) {
    const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    return lines.map(quoteString).join(` +\n${" ".repeat(indentation + 2)}`) + truncationSuffix;
  }
  return quoteString(text) + truncationSuffix;
}
