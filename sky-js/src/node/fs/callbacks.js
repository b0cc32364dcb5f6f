import { callbackify } from "../callbackify.js";
import { access } from "./files.js";
import promises, { operations } from "./promises.js";
import { Dirent, Stats, constants } from "./stats.js";

/** @param {unknown} path */
function existsSync(path) {
  try {
    access(path);
    return true;
  } catch {
    return false;
  }
}

/** @type {Record<string, unknown>} */
const fs = { Dirent, Stats, constants, existsSync, promises };

for (const [name, operation] of operations) {
  fs[name] = callbackify(Reflect.get(promises, name));
  fs[`${name}Sync`] = operation;
}

export default fs;
