import { host, loadModule } from "./host.js";
import { writeText } from "./node-repl.js";

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const startTimes = new Map();
let indent = "";

/** @param {unknown[]} args */
function log(...args) {
  const isPlainText =
    args.every((arg) => typeof arg === "string") && (args.length < 2 || !args[0].includes("%"));
  const text = isPlainText ? args.join(" ") : loadModule("inspect/format.js").format(...args);
  writeText(`${indent ? indent + text.replaceAll("\n", `\n${indent}`) : text}\n`);
}

/** @param {unknown[]} label */
function group(...label) {
  if (label.length > 0) log(...label);
  indent += "  ";
}

/** @type {(label?: string, ...data: unknown[]) => void} */
function timeLog(label = "default", ...data) {
  const startMillis = startTimes.get(label);
  if (startMillis === undefined) log(`Warning: No such label '${label}'`);
  else log("%s: %sms", label, Number((host.getElapsedMillis() - startMillis).toFixed(3)), ...data);
}

export const console = {
  log,
  info: log,
  debug: log,
  warn: log,
  error: log,
  dirxml: log,
  group,
  groupCollapsed: group,
  timeLog,
  groupEnd() {
    indent = indent.slice(2);
  },
  /** @type {(value: unknown, options?: object) => void} */
  dir(value, options) {
    log(loadModule("inspect/inspect.js").inspect(value, { customInspect: false, ...options }));
  },
  /** @type {(rows: unknown, columns?: string[]) => void} */
  table(rows, columns) {
    const isTabular = typeof rows === "object" && rows !== null;
    log(isTabular ? loadModule("inspect/table.js").formatTable(rows, columns) : rows);
  },
  /** @param {unknown[]} args */
  trace(...args) {
    const message = loadModule("inspect/format.js").format(...args);
    log(Object.assign(new Error(message), { name: "Trace" }).stack);
  },
  /** @type {(condition?: unknown, ...args: unknown[]) => void} */
  assert(condition, ...args) {
    if (!condition)
      log(`Assertion failed${args.length > 0 ? `: ${args[0]}` : ""}`, ...args.slice(1));
  },
  count(label = "default") {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset(label = "default") {
    counts.delete(label);
  },
  time(label = "default") {
    startTimes.set(label, host.getElapsedMillis());
  },
  timeEnd(label = "default") {
    timeLog(label);
    startTimes.delete(label);
  },
  clear() {},
};
