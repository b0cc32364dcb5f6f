import { parse } from "../../host.js";

export const constants = {
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  COPYFILE_EXCL: 1,
  S_IFMT: 0o170000,
  S_IFIFO: 0o010000,
  S_IFCHR: 0o020000,
  S_IFDIR: 0o040000,
  S_IFBLK: 0o060000,
  S_IFREG: 0o100000,
  S_IFLNK: 0o120000,
  S_IFSOCK: 0o140000,
};

class FileType {
  #type;

  /** @param {number} mode */
  constructor(mode) {
    this.#type = mode & constants.S_IFMT;
  }

  isFile() {
    return this.#type === constants.S_IFREG;
  }

  isDirectory() {
    return this.#type === constants.S_IFDIR;
  }

  isSymbolicLink() {
    return this.#type === constants.S_IFLNK;
  }

  isFIFO() {
    return this.#type === constants.S_IFIFO;
  }

  isSocket() {
    return this.#type === constants.S_IFSOCK;
  }

  isBlockDevice() {
    return this.#type === constants.S_IFBLK;
  }

  isCharacterDevice() {
    return this.#type === constants.S_IFCHR;
  }
}

export class Stats extends FileType {
  /** @param {string} json the file attributes, keyed by their JDK names */
  constructor(json) {
    const { dev, mode, nlink, uid, gid, rdev, ino, size, ...times } = parse(json);
    super(mode);
    this.mode = mode;
    Object.assign(this, { dev, nlink, uid, gid, rdev, ino, size });
    const timestamps = {
      atime: times.lastAccessTime,
      mtime: times.lastModifiedTime,
      ctime: times.ctime,
      birthtime: times.creationTime,
    };
    for (const [name, time] of Object.entries(timestamps))
      Object.assign(this, { [`${name}Ms`]: time, [name]: new Date(Math.round(time)) });
  }
}

export class Dirent extends FileType {
  /**
   * @param {string} name
   * @param {string} directory
   * @param {number} mode
   */
  constructor(name, directory, mode) {
    super(mode);
    this.name = name;
    this.parentPath = directory;
    this.path = directory;
  }
}
