import { requireBundled } from "../bundled.js";
import { checkType, createInvalidTypeError } from "../errors.js";
import { host, isWindows } from "../host.js";
import { createWin32Path } from "./path-win32.js";

// The library is an older version of Node's POSIX code. This module adds the newer behavior.
const library = requireBundled("path-browserify/index");
const { resolve } = library;

const getPosixCwd = () =>
  isWindows
    ? host.getWorkingDirectory().replace(/^.:/, "").replaceAll("\\", "/")
    : host.getWorkingDirectory();

library.resolve = (/** @type {string[]} */ ...parts) => resolve(getPosixCwd(), ...parts);

const STRING_ARGUMENT_COUNTS = {
  basename: 1,
  dirname: 1,
  extname: 1,
  isAbsolute: 1,
  join: 0,
  normalize: 1,
  parse: 1,
  relative: 2,
  resolve: 0,
};

/** @type {(functions: Record<string, any>, sep: string, delimiter: string) => Record<string, any>} */
function createValidatedPathModule(functions, sep, delimiter) {
  /** @type {Record<string, any>} */
  const path = { sep, delimiter, toNamespacedPath: (/** @type {string} */ file) => file };
  for (const [name, count] of Object.entries(STRING_ARGUMENT_COUNTS)) {
    path[name] = (/** @type {unknown[]} */ ...args) => {
      for (let i = 0; i < (count || args.length); i++) checkType("path", args[i], "string");
      return functions[name](...args);
    };
  }
  path.format = (/** @type {any} */ parts) => {
    if (typeof parts !== "object" || parts === null)
      throw createInvalidTypeError("pathObject", "of type object", parts);
    return functions.format({
      ...parts,
      ext: parts.ext && !parts.ext.startsWith(".") ? `.${parts.ext}` : parts.ext,
    });
  };
  return path;
}

const posix = createValidatedPathModule(library, "/", ":");
const win32Functions = createWin32Path(library, () => host.getWorkingDirectory());
const win32 = createValidatedPathModule(win32Functions, "\\", ";");
for (const pathModule of [posix, win32]) Object.assign(pathModule, { posix, win32 });

export default isWindows ? win32 : posix;
