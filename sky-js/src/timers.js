import { checkType } from "./errors.js";
import { runInCellContext, getCallingCellId, host, runningCell } from "./host.js";
import { formatThrownValue } from "./report.js";

const MAX_DELAY_MILLIS = 2 ** 31 - 1;

/**
 * The timers that were coerced to a number, keyed by that number so that it can clear them.
 * @type {Map<number, Timeout>}
 */
const timersByPrimitiveId = new Map();

/** Runs `callback`. If cell `cellId` is running, an error fails it, as it would a Node process. */
function runCallback(/** @type {number} */ cellId, /** @type {() => void} */ callback) {
  try {
    runInCellContext(cellId, callback);
  } catch (error) {
    const report = `Uncaught ${formatThrownValue(error)}`;
    if (cellId === runningCell.id) host.failCell(report);
    else host.writeNotice(`In a timer of an earlier cell: ${report}`);
  }
}

class Timeout {
  #cellId = getCallingCellId();
  #callback;
  #delayMillis;
  #repeats;
  #id = 0;
  #primitiveId = 0;
  #cleared = false;
  #referenced = true;

  /**
   * @param {(...args: any[]) => void} callback
   * @param {unknown[]} args
   * @param {number} delay
   * @param {boolean} repeats
   */
  constructor(callback, args, delay, repeats) {
    checkType("callback", callback, "function");
    this.#callback = () => callback.apply(this, args);
    this.#delayMillis = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  refresh() {
    if (this.#cleared) return this;
    if (this.#id) host.clearTimer(this.#id);
    this.#id = host.setTimer(this.#cellId, this.#delayMillis, () => {
      if (this.#repeats) this.refresh();
      else timersByPrimitiveId.delete(this.#primitiveId);
      runCallback(this.#cellId, this.#callback);
    });
    return this.#referenced ? this : this.unref();
  }

  close() {
    this.#cleared = true;
    timersByPrimitiveId.delete(this.#primitiveId);
    host.clearTimer(this.#id);
    return this;
  }

  ref() {
    host.refTimer(this.#id, (this.#referenced = true));
    return this;
  }

  unref() {
    host.refTimer(this.#id, (this.#referenced = false));
    return this;
  }

  hasRef() {
    return this.#referenced;
  }

  [Symbol.toPrimitive]() {
    this.#primitiveId ||= this.#id;
    timersByPrimitiveId.set(this.#primitiveId, this);
    return this.#primitiveId;
  }
}

const normalizeDelay = (/** @type {any} */ delay) =>
  delay >= 1 && delay <= MAX_DELAY_MILLIS ? Math.trunc(delay) : 1;

/** @type {(callback: (...args: any[]) => void, delay?: number, ...args: unknown[]) => Timeout} */
export const setTimeout = (callback, delay, ...args) =>
  new Timeout(callback, args, normalizeDelay(delay), false);

/** @type {typeof setTimeout} */
export const setInterval = (callback, delay, ...args) =>
  new Timeout(callback, args, normalizeDelay(delay), true);

/** @type {(callback: (...args: any[]) => void, ...args: unknown[]) => Timeout} */
export const setImmediate = (callback, ...args) => new Timeout(callback, args, 0, false);

/** @param {unknown} timer */
export function clearTimeout(timer) {
  (timer instanceof Timeout ? timer : timersByPrimitiveId.get(Number(timer)))?.close();
}

export { clearTimeout as clearInterval, clearTimeout as clearImmediate };

/** @param {() => void} callback */
export function queueMicrotask(callback) {
  checkType("callback", callback, "function");
  const cellId = getCallingCellId();
  Promise.resolve().then(() => runCallback(cellId, callback));
}
