import { inspect } from "./inspect.js";
import { getDisplayWidth } from "./layout.js";

const isObject = (/** @type {unknown} */ value) => Object(value) === value;

/** @param {any} value */
function formatCell(value) {
  const isLarge = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** @type {(data: any, columnNames?: string[]) => string[][]} */
function buildRows(data, columnNames) {
  if (data instanceof Map || data instanceof Set) {
    const headerRow = ["(iteration index)", ...(data instanceof Map ? ["Key"] : []), "Values"];
    const items = data instanceof Map ? [...data] : [...data].map((item) => [item]);
    return [headerRow, ...items.map((item, i) => [i, ...item].map(formatCell))];
  }
  const entries = Object.entries(data);
  const records = entries.map(([, row]) => row).filter(isObject);
  const columns = Object.keys(
    Object.fromEntries((columnNames ?? records.flatMap(Object.keys)).map((key) => [key, true])),
  );
  const hasValues = !columnNames && records.length < entries.length;
  return [
    ["(index)", ...columns, ...(hasValues ? ["Values"] : [])],
    ...entries.map(([index, row]) => [
      index,
      ...columns.map((key) =>
        isObject(row) && Object.hasOwn(row, key) ? formatCell(row[key]) : "",
      ),
      ...(hasValues ? [isObject(row) ? "" : formatCell(row)] : []),
    ]),
  ];
}

/**
 * Formats `data` as `console.table` prints it.
 * @param {object} data
 * @param {string[]} [columnNames] the columns to show
 */
export function formatTable(data, columnNames) {
  const rows = buildRows(data, columnNames);
  const widths = rows[0].map((_, column) =>
    rows.reduce((max, row) => Math.max(max, getDisplayWidth(row[column])), 0),
  );
  const formatBorder = (/** @type {string} */ [left, middle, right]) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [headerRow, ...lines] = rows.map(
    (row) =>
      `│ ${row.map((cell, column) => cell + " ".repeat(widths[column] - getDisplayWidth(cell))).join(" │ ")} │`,
  );
  const [top, divider, bottom] = ["┌┬┐", "├┼┤", "└┴┘"].map(formatBorder);
  return [top, headerRow, divider, ...lines, bottom].join("\n");
}
