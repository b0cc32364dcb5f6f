// Windows paths, built on the POSIX functions: a path is a device and a tail with either separator.

const DEVICE_PATTERN = /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+|[a-z]:)/i;

const toBackslashes = (/** @type {string} */ text) => text.replaceAll("/", "\\");

/** @param {string} path */
function splitDevice(path) {
  const rawDevice = DEVICE_PATTERN.exec(path)?.[0] ?? "";
  const isShare = rawDevice.length > 2;
  const tail = path.slice(rawDevice.length).replaceAll("\\", "/");
  const device = isShare ? `\\${rawDevice.replace(/[\\/]+/g, "\\")}` : rawDevice;
  return { rawDevice, device, tail, isAbsolute: isShare || tail.startsWith("/") };
}

/**
 * @param {Record<string, any>} posix
 * @param {() => string} getWorkingDirectory
 */
export function createWin32Path(posix, getWorkingDirectory) {
  /** @param {string} path */
  function normalize(path) {
    const { device, tail, isAbsolute } = splitDevice(path);
    const normalizedTail = toBackslashes(posix.normalize(isAbsolute ? `/${tail}` : tail));
    // A relative path must not be normalized to a drive path.
    return (device || (DEVICE_PATTERN.test(normalizedTail) ? ".\\" : "")) + normalizedTail;
  }

  /** @param {string[]} parts */
  function join(...parts) {
    const nonEmptyParts = parts.filter(Boolean);
    const joined = nonEmptyParts.join("\\");
    // Only the first part can start a UNC share name.
    const startsWithShare = /^[\\/]{2}[^\\/]/.test(nonEmptyParts[0] ?? "");
    return normalize(startsWithShare ? joined : joined.replace(/^[\\/]{2,}/, "\\"));
  }

  /** @param {string[]} parts */
  function resolve(...parts) {
    const splitParts = [getWorkingDirectory(), ...parts].map(splitDevice);
    const device = splitParts.findLast((part) => part.device)?.device ?? "";
    const tails = splitParts
      .filter((part) => !part.device || part.device.toLowerCase() === device.toLowerCase())
      .map((part) => (part.isAbsolute ? `/${part.tail}` : part.tail));
    return device + toBackslashes(posix.resolve("/", ...tails));
  }

  /** @type {(from: string, to: string) => string} */
  function relative(from, to) {
    const [start, end] = [splitDevice(resolve(from)), splitDevice(resolve(to))];
    if (start.device.toLowerCase() !== end.device.toLowerCase()) return resolve(to);
    const [sourceSegments, targetSegments] = [start, end].map(({ tail }) =>
      tail.split("/").filter(Boolean),
    );
    while (
      sourceSegments.length &&
      sourceSegments[0].toLowerCase() === targetSegments[0]?.toLowerCase()
    ) {
      sourceSegments.shift();
      targetSegments.shift();
    }
    return [...sourceSegments.fill(".."), ...targetSegments].join("\\");
  }

  /** @param {string} path */
  function parse(path) {
    const { rawDevice, tail } = splitDevice(path);
    const root = path.slice(0, rawDevice.length + (tail.startsWith("/") ? 1 : 0));
    const end = rawDevice.length + tail.replace(/\/+$/, "").lastIndexOf("/");
    const base = posix.basename(tail);
    const ext = posix.extname(base);
    const dir = path.slice(0, Math.max(end, root.length));
    return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  /** @param {Record<string, string | undefined>} parts */
  function format({ root = "", dir = root, base, name = "", ext = "" }) {
    const directory = dir || root;
    return directory + (directory === root ? "" : "\\") + (base || name + ext);
  }

  const stripDrive = (/** @type {string} */ path) =>
    path.replace(/^[a-z]:/i, "").replaceAll("\\", "/");

  return {
    basename: (/** @type {string} */ path, /** @type {string=} */ suffix) =>
      posix.basename(stripDrive(path), suffix),
    dirname: (/** @type {string} */ path) => parse(path).dir || ".",
    extname: (/** @type {string} */ path) => posix.extname(stripDrive(path)),
    isAbsolute: (/** @type {string} */ path) => splitDevice(path).isAbsolute,
    format,
    join,
    normalize,
    parse,
    relative,
    resolve,
  };
}
