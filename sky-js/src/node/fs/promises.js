import * as files from "./files.js";
import * as directories from "./directories.js";
import { constants } from "./stats.js";

/** @type {[string, (...args: any[]) => unknown][]} */
export const operations = Object.entries({ ...files, ...directories });

// Operations run synchronously: local I/O is fast, and none can continue after a cell is stopped.
export default {
  constants,
  ...Object.fromEntries(
    operations.map(([name, operation]) => [
      name,
      async (/** @type {unknown[]} */ ...args) => operation(...args),
    ]),
  ),
};
