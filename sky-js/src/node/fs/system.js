// Calls the Java file functions, and formats their errors as Node does.
import { createInvalidTypeError, createInvalidValueError } from "../../errors.js";
import { host, toArrayBuffer } from "../../host.js";
import { decodeBytes } from "../encodings.js";
import { fileURLToPath } from "../file-url.js";

/** @type {Record<string, [number, string]>} */
const ERRORS = {
  ENOENT: [-2, "no such file or directory"],
  EIO: [-5, "i/o error"],
  EACCES: [-13, "permission denied"],
  EEXIST: [-17, "file already exists"],
  EXDEV: [-18, "cross-device link not permitted"],
  ENOTDIR: [-20, "not a directory"],
  EISDIR: [-21, "illegal operation on a directory"],
  EINVAL: [-22, "invalid argument"],
  EFBIG: [-27, "file too large"],
  ENOTEMPTY: [-39, "directory not empty"],
  ELOOP: [-40, "too many symbolic links encountered"],
};

/** @param {any} path a string, a Buffer or a file URL */
export function toPathString(path) {
  const text =
    path instanceof Uint8Array ? decodeBytes(path) : path?.href ? fileURLToPath(path) : path;
  if (typeof text !== "string")
    throw createInvalidTypeError("path", "of type string or an instance of Buffer or URL", path);
  if (text.includes("\0")) {
    throw createInvalidValueError("The argument 'path' must be without null bytes.");
  }
  return text;
}

/**
 * Runs `operation` on `paths`: the path, and the destination if there is one.
 * @type {<T>(syscall: string, paths: string[], operation: () => T) => T}
 */
export function invokeSyscall(syscall, paths, operation) {
  try {
    return operation();
  } catch (/** @type {any} */ error) {
    if (!Object.hasOwn(ERRORS, error?.code)) throw error;
    const [errno, description] = ERRORS[error.code];
    const pathList = paths.map((path) => `'${path}'`).join(" -> ");
    const message = `${error.code}: ${description}, ${syscall} ${pathList}${error.message && `. ${error.message}`}`;
    throw Object.assign(
      new Error(message),
      { errno, code: error.code, syscall, path: paths[0] },
      paths[1] && { dest: paths[1] },
    );
  }
}

/** @type {<T>(syscall: string, path: unknown, operation: (path: string) => T) => T} */
export const invokePathSyscall = (syscall, path, operation) =>
  invokeSyscall(syscall, [toPathString(path)], () => operation(toPathString(path)));

/** @param {string} path */
export const readBytes = (path) =>
  new Uint8Array(toArrayBuffer(invokePathSyscall("open", path, host.readFile)));
