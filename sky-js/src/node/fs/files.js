// The synchronous operations on individual files.
import { createInvalidTypeError, createInvalidValueError } from "../../errors.js";
import { host } from "../../host.js";
import { Buffer } from "../buffer.js";
import { decodeBytes, encodeText, isEncoding } from "../encodings.js";
import { Stats, constants } from "./stats.js";
import { invokePathSyscall, toPathString, readBytes, invokeSyscall } from "./system.js";

/** @type {(options: any) => { encoding?: string, flag?: string }} */
function parseOptions(options) {
  const { encoding, flag } = typeof options === "string" ? { encoding: options } : (options ?? {});
  if (encoding && encoding !== "buffer" && !isEncoding(encoding)) {
    const message = `The argument 'encoding' is invalid encoding. Received '${encoding}'`;
    throw createInvalidValueError(message);
  }
  return { encoding: isEncoding(encoding) ? encoding : undefined, flag };
}

/** @type {(path: unknown, options?: unknown) => string | Uint8Array} */
export function readFile(path, options) {
  const { encoding } = parseOptions(options);
  const bytes = readBytes(toPathString(path));
  return encoding ? decodeBytes(bytes, encoding) : Buffer.from(bytes.buffer);
}

/** @type {(path: unknown, data: unknown, options?: unknown) => void} */
export function writeFile(path, data, options) {
  const { encoding, flag = "w" } = parseOptions(options);
  const bytes = typeof data === "string" ? encodeText(data, encoding) : data;
  if (!ArrayBuffer.isView(bytes)) {
    const expected = "of type string or an instance of Buffer, TypedArray, or DataView";
    throw createInvalidTypeError("data", expected, data);
  }
  if (!/^(?:[wa]x?\+?|as\+?|rs?\+)$/.test(flag)) {
    throw createInvalidValueError(`The argument 'flags' is invalid. Received '${flag}'`);
  }
  invokePathSyscall("open", path, (file) => host.writeFile(file, bytes, flag));
}

/** @type {typeof writeFile} */
export function appendFile(path, data, options) {
  const { encoding, flag = "a" } = parseOptions(options);
  writeFile(path, data, { encoding, flag });
}

/** @type {(syscall: "stat" | "lstat") => (path: unknown, options?: { throwIfNoEntry?: boolean }) => Stats | undefined} */
const createStatFunction = (syscall) => (path, options) => {
  try {
    return new Stats(invokePathSyscall(syscall, path, host[syscall]));
  } catch (/** @type {any} */ error) {
    if (options?.throwIfNoEntry === false && ["ENOENT", "ENOTDIR"].includes(error.code))
      return undefined;
    throw error;
  }
};

export const stat = createStatFunction("stat");
export const lstat = createStatFunction("lstat");
export const realpath = (/** @type {unknown} */ path) =>
  invokePathSyscall("realpath", path, host.realpath);
export const readlink = (/** @type {unknown} */ path) =>
  invokePathSyscall("readlink", path, host.readlink);

/** @type {(path: unknown, mode?: number) => void} */
export function access(path, mode = constants.F_OK) {
  invokePathSyscall("access", path, (file) => host.access(file, mode));
}

/** @param {unknown} path */
export function unlink(path) {
  invokePathSyscall("unlink", path, host.unlink);
}

/** @type {(path: unknown, length?: number) => void} */
export function truncate(path, length = 0) {
  invokePathSyscall("open", path, (file) => host.truncate(file, Math.max(0, length)));
}

/** @type {(path: unknown, accessTime: unknown, modifiedTime: unknown) => void} */
export function utimes(path, accessTime, modifiedTime) {
  const toMillis = (/** @type {unknown} */ time) =>
    Number(time) * (time instanceof Date ? 1 : 1000);
  invokePathSyscall("utime", path, (file) =>
    host.utimes(file, toMillis(accessTime), toMillis(modifiedTime)),
  );
}

/** @type {(source: unknown, destination: unknown) => void} */
export function rename(source, destination) {
  const [from, to] = [source, destination].map(toPathString);
  invokeSyscall("rename", [from, to], () => host.rename(from, to));
}

/** @type {(source: unknown, destination: unknown, mode?: number) => void} */
export function copyFile(source, destination, mode = 0) {
  const exclusive = (mode & constants.COPYFILE_EXCL) !== 0;
  const [from, to] = [source, destination].map(toPathString);
  invokeSyscall("copyfile", [from, to], () => host.copyFile(from, to, exclusive));
}
