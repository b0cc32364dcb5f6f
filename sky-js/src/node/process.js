// The `process` shim for npm packages: sufficient for loading, with no environment or streams.
import { console } from "../console.js";
import { host } from "../host.js";
import { queueMicrotask } from "../timers.js";
import os from "./os.js";

export default {
  arch: os.arch(),
  argv: [],
  cwd: () => host.getWorkingDirectory(),
  emitWarning: (/** @type {any} */ warning) =>
    console.warn(`Warning: ${warning?.message ?? warning}`),
  env: {},
  /** @type {(callback: Function, ...args: unknown[]) => void} */
  nextTick: (callback, ...args) => queueMicrotask(() => callback(...args)),
  platform: os.platform(),
  version: "",
  versions: {},
};
