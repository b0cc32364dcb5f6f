// The entry point: defines the globals, and exports the functions that the kernel calls.
import {
  bindImport,
  constantGuard,
  declareBindings,
  removeUninitializedBindings,
} from "./bindings.js";
import { createCodedError } from "./errors.js";
import { reportReplacedGlobals } from "./globals.js";
import {
  runInCellContext,
  host,
  loadModule,
  setUnhandledRejectionHandler,
  parse,
  runningCell,
} from "./host.js";
import { getExports, createImportHooks } from "./loader.js";
import { formatThrownValue, formatValue } from "./report.js";
import { formatStack } from "./stack.js";

/** @typedef {{ id: number, name: string, code: string, value?: unknown }} Cell */

/** @type {Cell | undefined} */
let currentCell;

/** @type {any} */ (Error).prepareStackTrace = formatStack;

setUnhandledRejectionHandler((reason) =>
  host.writeNotice(`Unhandled promise rejection: ${formatThrownValue(reason)}`),
);

// The hooks that rewritten code calls.
Object.defineProperty(globalThis, "__skyRepl", {
  value: Object.freeze({
    constantGuard,
    getExports,
    createImportHooks,
    loadTerminal: () => loadModule("terminal.js"),
    throwIfStopped() {
      if (host.isStopped()) throw new Error("The cell was stopped.");
    },
  }),
});

/** @type {(type: string, code: string, message: string) => Error} */
export function createHostError(type, code, message) {
  const constructor = { TypeError, RangeError, SyntaxError }[type] ?? Error;
  return code ? createCodedError(constructor, code, message) : new constructor(message);
}

/** @type {(id: number, name: string, code: string, body: string, functions: string, declarations: string) => void} */
export function startCell(id, name, code, body, functions, declarations) {
  const cell = { id, name, code };
  currentCell = cell;
  runningCell.id = id;
  runningCell.hasOutput = false;
  runInCellContext(id, () =>
    executeCell(cell, body, functions, declarations && parse(declarations)),
  );
}

/**
 * @param {Cell} cell
 * @param {string} body
 * @param {string} functions
 * @param {import("./bindings.js").Declarations | ""} declarations
 */
async function executeCell(cell, body, functions, declarations) {
  try {
    const cellFunction = host.evaluateScript(cell.name, body);
    removeUninitializedBindings();
    if (declarations) {
      for (const staticImport of declarations.imports) await bindImport(staticImport, cell.name);
      declareBindings(declarations);
    }
    if (functions) host.evaluateScript(cell.name, functions);
    await cellFunction(cell);
    if (cell.value instanceof Promise && currentCell === cell) {
      host.settleCell(true);
      cell.value = await cell.value;
    }
    if (currentCell === cell) host.settleCell(false);
  } catch (error) {
    if (currentCell === cell) host.failCell(`Uncaught ${formatThrownValue(error, cell)}`);
  }
}

/** @type {(succeeded: boolean, isTerminal: boolean) => void} */
export function finishCell(succeeded, isTerminal) {
  const cell = currentCell;
  clearCurrentCell();
  try {
    if (succeeded && cell?.value !== undefined) {
      if (isTerminal) host.writeReport(loadModule("terminal.js").formatResult(cell.value));
      else if (!runningCell.hasOutput) host.writeReport(formatValue(cell.value));
    }
  } catch (error) {
    host.failCell(
      `Error: The cell ran, but printing its value threw ${formatThrownValue(error, cell)}`,
    );
  }
  reportReplacedGlobals();
}

export function clearCurrentCell() {
  currentCell = undefined;
  runningCell.id = 0;
}
