// Line breaking. The rules and constants match Node's output.

/** @typedef {import("./options.js").InspectContext} InspectContext */

const DOUBLE_WIDTH_PATTERN =
  /[\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3040-\u3247\u3250-\u4dbf\u4e00-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{1b000}-\u{1b2ff}\u{1f200}-\u{1f251}\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;
const ZERO_WIDTH_PATTERN = /[\p{Cc}\p{Cf}\p{Mn}\p{Me}]/u;

/** Returns the number of terminal columns that `text` occupies. */
export function getDisplayWidth(/** @type {string} */ text) {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize("NFC")) {
    if (!ZERO_WIDTH_PATTERN.test(character) || character === "\u00ad")
      width += DOUBLE_WIDTH_PATTERN.test(character) ? 2 : 1;
  }
  return width;
}

/**
 * Arranges many short `entries` in columns, as an approximately square block.
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 * @param {InspectContext} context
 */
function groupIntoColumns(entries, list, { maxArrayLength, indentation, breakLength, compact }) {
  const items = entries.length > maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = items.map(getDisplayWidth);
  const totalWidth = widths.reduce((sum, width) => sum + width + 2, 0);
  const maxWidth = widths.reduce((max, width) => Math.max(max, width), 0) + 2;
  if (maxWidth * 3 + indentation >= breakLength || (totalWidth / maxWidth <= 5 && maxWidth > 8))
    return entries;

  const biasedWidth = Math.max(maxWidth - 3 - Math.sqrt(maxWidth - totalWidth / entries.length), 1);
  const columnCount = Math.min(
    Math.round(Math.sqrt(2.5 * biasedWidth * items.length) / biasedWidth),
    Math.floor((breakLength - indentation) / maxWidth),
    Number(compact) * 4,
    15,
  );
  if (columnCount <= 1) return entries;

  const columnWidths = new Array(columnCount).fill(0);
  widths.forEach(
    (width, i) => (columnWidths[i % columnCount] = Math.max(columnWidths[i % columnCount], width)),
  );
  const isNumeric = entries.every(
    (_, i) => typeof list[i] === "number" || typeof list[i] === "bigint",
  );
  const rows = [];
  for (let rowStart = 0; rowStart < items.length; rowStart += columnCount) {
    const row = items.slice(rowStart, rowStart + columnCount).map((item, column, rowItems) => {
      const padding = " ".repeat(columnWidths[column] - widths[rowStart + column]);
      if (column === rowItems.length - 1) return isNumeric ? padding + item : item;
      return isNumeric ? `${padding}${item}, ` : `${item}, ${padding}`;
    });
    rows.push(row.join(""));
  }
  return [...rows, ...entries.slice(items.length)];
}

/** @type {(entries: string[], usedWidth: number, base: string, context: InspectContext) => boolean} */
function fitsOnOneLine(entries, usedWidth, base, { breakLength }) {
  let length = entries.length + usedWidth;
  for (let i = 0; i < entries.length && length <= breakLength; i++) length += entries[i].length;
  return length <= breakLength && !base.includes("\n");
}

/**
 * @param {{ base: string, open: string, close: string, list?: ArrayLike<unknown> }} descriptor
 * @param {string[]} entries
 * @param {number} level
 * @param {InspectContext} context
 */
export function layoutEntries({ base, open, close, list }, entries, level, context) {
  const { compact, indentation } = context;
  const linePrefix = `\n${" ".repeat(indentation)}`;
  if (compact === true) {
    const opening = base ? `${open} ${base}` : open;
    if (fitsOnOneLine(entries, 0, base, context))
      return `${opening} ${entries.join(", ")} ${close}`;
    return `${opening}${opening.length === 1 ? " " : `${linePrefix}  `}${entries.join(`,${linePrefix}  `)} ${close}`;
  }
  const opening = base ? `${base} ${open}` : open;
  const lines =
    compact && list && entries.length > 6 ? groupIntoColumns(entries, list, context) : entries;
  if (compact && context.lastOpenedLevel - level < compact && lines.length === entries.length) {
    const usedWidth = lines.length + indentation + open.length + base.length + 10;
    const line = fitsOnOneLine(lines, usedWidth, base, context) && lines.join(", ");
    if (line !== false && !line.includes("\n")) return `${opening} ${line} ${close}`;
  }
  return `${opening}${linePrefix}  ${lines.join(`,${linePrefix}  `)}${linePrefix}${close}`;
}
