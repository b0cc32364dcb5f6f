import { checkType } from "../errors.js";
import { queueMicrotask } from "../timers.js";

/** @param {(...args: any[]) => Promise<unknown>} original */
export function callbackify(original) {
  checkType("original", original, "function");
  /** @type {(this: unknown, ...args: any[]) => void} */
  return function (...args) {
    const callback = args.pop();
    checkType("cb", callback, "function");
    const scheduleCallback = (/** @type {unknown[]} */ ...callbackArgs) =>
      queueMicrotask(() => callback(...callbackArgs));
    original.apply(this, args).then((value) => scheduleCallback(null, value), scheduleCallback);
  };
}
