// The synchronous operations on folders. Those that recurse are checked one entry at a time.

import { host, onWindows, slashed, toArrayBuffer } from "../../host.js";
import { decode } from "../encodings.js";
import { copyFile, lstat, realpath, unlink } from "./files.js";
import { Dirent, constants } from "./stats.js";
import { onPath, pathOf } from "./system.js";

/** @typedef {{ recursive?: boolean, force?: boolean, withFileTypes?: boolean, errorOnExist?: boolean, filter?: Function }} Options */

const SEPARATOR = onWindows ? "\\" : "/";

/** @type {(folder: string, name: string) => string} */
const inside = (folder, name) => folder + (slashed(folder).endsWith("/") ? "" : SEPARATOR) + name;

/** @type {(code: string, message: string) => Error} */
const systemError = (code, message) =>
  Object.assign(new Error(message), { name: "SystemError", code });

const find = (/** @type {unknown} */ path) => lstat(path, { throwIfNoEntry: false });

/** @type {(folder: string) => string[]} */
const namesIn = (folder) => onPath("scandir", folder, host.readdir).split("/").filter(Boolean);

/** @type {(path: unknown, options?: Options | null) => (string | Dirent)[]} */
export function readdir(path, options) {
  const root = pathOf(path);
  if (!options?.recursive && !options?.withFileTypes) return namesIn(root);
  const found = [];
  const pending = [""];
  for (const prefix of pending) {
    const folder = prefix ? inside(root, prefix.slice(0, -1)) : root;
    for (const name of namesIn(folder)) {
      const entry = new Dirent(name, folder, modeOf(inside(folder, name)));
      found.push(options.withFileTypes ? entry : prefix + name);
      if (options.recursive && entry.isDirectory()) pending.push(prefix + name + SEPARATOR);
    }
  }
  return found;
}

/** An entry that is out of reach is listed, with no type. */
function modeOf(/** @type {string} */ path) {
  try {
    return lstat(path)?.mode ?? 0;
  } catch {
    return 0;
  }
}

/** @type {(path: unknown, options?: Options) => string | undefined} */
export function mkdir(path, options) {
  const folder = pathOf(path);
  if (!options?.recursive) return void onPath("mkdir", folder, host.mkdir);
  if (isFolder(folder)) return undefined;
  try {
    onPath("mkdir", folder, host.mkdir);
    return folder;
  } catch (/** @type {any} */ error) {
    const parent = folder.slice(0, slashed(folder).replace(/\/+[^/]+\/*$/, "").length);
    if (error.code !== "ENOENT" || parent === folder || parent === "") throw error;
    const first = mkdir(parent, options);
    if (!isFolder(folder)) mkdir(folder);
    return first;
  }
}

/** Follows links. */
function isFolder(/** @type {string} */ path) {
  try {
    return (modeOf(realpath(path)) & constants.S_IFMT) === constants.S_IFDIR;
  } catch {
    return false;
  }
}

/** @param {unknown} prefix */
export function mkdtemp(prefix) {
  const folder =
    pathOf(prefix) +
    decode(new Uint8Array(toArrayBuffer(host.randomBytes(5))), "base64url")
      .replace(/[-_]/g, "0")
      .slice(0, 6);
  onPath("mkdtemp", folder, host.mkdir);
  return folder;
}

/** @type {(path: unknown, options?: Options) => void} */
export function rmdir(path, options) {
  if (options?.recursive && find(path)?.isDirectory()) rm(path, options);
  else onPath("rmdir", path, host.rmdir);
}

/** @type {(path: unknown, options?: Options) => void} */
export function rm(path, { recursive = false, force = false } = {}) {
  const entry = force ? find(path) : lstat(path);
  if (!entry) return;
  if (!entry.isDirectory()) return unlink(path);
  const folder = pathOf(path);
  if (!recursive)
    throw systemError(
      "ERR_FS_EISDIR",
      `Path is a directory: rm returned EISDIR (is a directory) ${folder}`,
    );
  for (const name of namesIn(folder)) rm(inside(folder, name), { recursive, force });
  rmdir(folder);
}

/** @type {(from: unknown, to: unknown, options?: Options) => void} */
export function cp(from, to, options = {}) {
  const [source, target] = [pathOf(from), pathOf(to)];
  const { recursive = false, force = true, errorOnExist = false, filter } = options;
  if (filter && !filter(source, target)) return;
  if (!lstat(source)?.isDirectory()) {
    const folderEnd = slashed(target).lastIndexOf("/");
    if (folderEnd > 0) mkdir(target.slice(0, folderEnd), { recursive: true });
    if (force || errorOnExist || !find(target))
      copyFile(source, target, force ? 0 : constants.COPYFILE_EXCL);
    return;
  }
  if (!recursive)
    throw systemError(
      "ERR_FS_EISDIR",
      `Recursive option not enabled, cannot copy a directory: ${source}`,
    );
  const names = namesIn(source);
  const made = mkdir(target, { recursive });
  if (inside(realpath(target), "").startsWith(inside(realpath(source), ""))) {
    if (made) rm(made, { recursive });
    throw systemError(
      "ERR_FS_CP_EINVAL",
      `Cannot copy ${source} to a subdirectory of self ${target}`,
    );
  }
  for (const name of names) cp(inside(source, name), inside(target, name), options);
}
