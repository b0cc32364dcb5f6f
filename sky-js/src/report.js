import { loadModule } from "./host.js";
import { SkyError } from "./sky.js";
import { stripLoaderAffixes } from "./stack.js";

const MAX_EXCERPT_LENGTH = 200;

/** @type {Record<string, string>} */
const UNDEFINED_GLOBAL_HINTS = {
  process: "Cells have no process. See nodeRepl.cwd, homeDir, tmpDir and write.",
  fetch: "Cells have no network.",
  __dirname: "Use nodeRepl.cwd or import.meta.dirname.",
  document: "Cells do not run in a browser. Read a page with sky.get_window_state.",
};

/**
 * Formats `value` as `nodeRepl.write` prints it.
 * @param {unknown} value
 * @returns {string}
 */
export function formatValue(value) {
  if (typeof value === "string") return value;
  if (typeof value === "boolean" || (typeof value === "number" && value !== 0)) return `${value}`;
  return loadModule("inspect/inspect.js").inspect(value, { depth: 4 });
}

/**
 * Formats `thrownValue`, followed by the source line of `cell` that threw it.
 * @param {any} thrownValue
 * @param {{ name: string, code: string }} [cell]
 */
export function formatThrownValue(thrownValue, cell) {
  try {
    const text = stripLoaderAffixes(
      thrownValue instanceof SkyError ? formatSkyError(thrownValue) : formatValue(thrownValue),
    );
    const undefinedNameMatch =
      thrownValue instanceof ReferenceError && /^(\w+) is not defined/.exec(thrownValue.message);
    const hint =
      undefinedNameMatch && Object.hasOwn(UNDEFINED_GLOBAL_HINTS, undefinedNameMatch[1])
        ? `\n${UNDEFINED_GLOBAL_HINTS[undefinedNameMatch[1]]}`
        : "";
    return `${text}${cell ? formatSourceLine(text, cell) : ""}${hint}`;
  } catch {
    return "an error that cannot be printed. If a cell has altered a built-in, js_reset restores it.";
  }
}

/** Formats `error` without its stack. */
export const formatErrorSummary = (/** @type {unknown} */ error) =>
  error instanceof SkyError
    ? `SkyError [${error.code}] (sent: ${error.sent}): ${error.message}`
    : String(error);

/** @param {SkyError} error */
function formatSkyError(error) {
  return formatErrorSummary(error) + (error.stack?.match(/\n {4}at .*/g) ?? []).join("");
}

/** @type {(text: string, cell: { name: string, code: string }) => string} */
function formatSourceLine(text, { name, code }) {
  const frame = text
    .split("\n")
    .find((line) => line.startsWith("    at ") && line.includes(`${name}:`));
  const lineNumber = Number(frame?.match(/:(\d+)\)?(?: \{)?$/)?.[1]);
  const line = code.split("\n")[lineNumber - 1]?.trim();
  return line ? `\n  line ${lineNumber}: ${line.slice(0, MAX_EXCERPT_LENGTH)}` : "";
}
