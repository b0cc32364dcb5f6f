const globalObject = /** @type {any} */ (globalThis);

/** @type {import("../types/host.js").Host} */
export const host = { ...globalObject.skyReplHost };

/** @type {{ get(): number | undefined, run<T>(cellId: number, callback: () => T): T }} */
const cellIdVariable = new globalObject.AsyncContext.Variable();

/** @type {(handler: (reason: unknown) => void) => void} */
export const setUnhandledRejectionHandler = globalObject.Graal.setUnhandledPromiseRejectionHandler;

for (const name of ["skyReplHost", "AsyncContext", "Graal"]) delete globalObject[name];

/** A copy of the global object, taken before any cell ran. */
export const originalGlobals = Object.create(null, Object.getOwnPropertyDescriptors(globalObject));

// Captured at startup, since a cell may also replace these on the JSON object.
export const { parse, stringify } = JSON;

/** The state of the running cell. `id` is 0 between cells. */
export const runningCell = { id: 0, hasOutput: false };

/** Returns the id of the cell that started the calling code, across awaits and timers. */
export const getCallingCellId = () => cellIdVariable.get() ?? runningCell.id;

/** @type {<T>(cellId: number, callback: () => T) => T} */
export const runInCellContext = (cellId, callback) => cellIdVariable.run(cellId, callback);

/** @param {import("../types/host.js").HostBytes} bytes */
export const toArrayBuffer = (bytes) => new ArrayBuffer(/** @type {any} */ (bytes));

/**
 * Defines a writable property that is not enumerable, and therefore not printed or serialized.
 * @type {(object: object, name: string, value: unknown) => void}
 */
export function defineHiddenProperty(object, name, value) {
  Object.defineProperty(object, name, { value, writable: true, configurable: true });
}

/** @type {Map<string, any>} */
const moduleCache = new Map();

/**
 * Loads a sky-js module on first use, so that it adds no startup time.
 * @param {string} path relative to the root of sky-js
 * @returns {any}
 */
export function loadModule(path) {
  if (!moduleCache.has(path)) {
    const evaluateModule = () => host.evaluateModule(`/sky-js/${path}`);
    moduleCache.set(path, host.loadUninterruptibly(evaluateModule));
  }
  return moduleCache.get(path);
}

export const isWindows = host.getSystemProperty("os.name").startsWith("Windows");

/** Returns `path` with forward slashes only, which Windows also accepts. */
export const normalizeSeparators = (/** @type {string} */ path) =>
  isWindows ? path.replaceAll("\\", "/") : path;
