import * as timers from "../timers.js";

/** @typedef {{ signal?: import("../web/abort.js").AbortSignal, ref?: boolean }} Options */

const createAbortError = (/** @type {unknown} */ cause) =>
  Object.assign(new Error("The operation was aborted", { cause }), {
    name: "AbortError",
    code: "ABORT_ERR",
  });

/** @type {(startTimer: (fire: () => void) => ReturnType<typeof timers.setTimeout>, value: unknown, options?: Options) => Promise<unknown>} */
function createTimerPromise(startTimer, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw createAbortError(signal.reason);
    const handleAbort = () => {
      timer.close();
      reject(createAbortError(signal?.reason));
    };
    const timer = startTimer(() => {
      signal?.removeEventListener("abort", handleAbort);
      resolve(value);
    });
    if (!ref) timer.unref();
    signal?.addEventListener("abort", handleAbort);
  });
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
export const setTimeout = (delay, value, options) =>
  createTimerPromise((callback) => timers.setTimeout(callback, delay), value, options);

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
export const setImmediate = (value, options) =>
  createTimerPromise(timers.setImmediate, value, options);

/** @type {(delay?: number, value?: unknown, options?: Options) => AsyncGenerator<unknown>} */
async function* setInterval(delay, value, options) {
  for (;;) yield await setTimeout(delay, value, options);
}

const scheduler = {
  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

export default { setTimeout, setImmediate, setInterval, scheduler };
