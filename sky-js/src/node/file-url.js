// Converts file URLs as strings, so that most scripts need not load the URL parser.
import { createCodedError, createInvalidTypeError } from "../errors.js";
import { isWindows, normalizeSeparators } from "../host.js";

/** @param {any} url a string or a URL */
export function fileURLToPath(url) {
  const href = typeof url === "string" ? url : url?.href;
  if (typeof href !== "string")
    throw createInvalidTypeError("path", "of type string or an instance of URL", url);
  const parts = /^\s*([a-z][a-z\d+.-]*):(?:\/\/([^/?#]*))?([^?#]*)/i.exec(
    href.trimEnd().replaceAll("\\", "/"),
  );
  if (!parts) throw createCodedError(TypeError, "ERR_INVALID_URL", "Invalid URL");
  const [, scheme, hostname, path] = parts;
  if (scheme.toLowerCase() !== "file") {
    throw createCodedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  }
  const isRemote = hostname && hostname.toLowerCase() !== "localhost";
  if (isRemote && !isWindows) {
    const message = 'File URL host must be "localhost" or empty';
    throw createCodedError(TypeError, "ERR_INVALID_FILE_URL_HOST", message);
  }
  if ((isWindows ? /%2f|%5c/i : /%2f/i).test(path)) {
    const message = "File URL path must not include encoded / characters";
    throw createCodedError(TypeError, "ERR_INVALID_FILE_URL_PATH", message);
  }
  /** @type {string[]} */
  const segments = [];
  for (const segment of decodeURIComponent(path)
    .replace(/^\//, "")
    .replace(/(^|\/)\.\.?$/, "$&/")
    .split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  if (!isWindows) return `/${segments.join("/")}`;
  if (isRemote) return ["\\", hostname, ...segments].join("\\");
  if (/^[a-z]:$/i.test(segments[0])) return segments.join("\\");
  throw createCodedError(TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path must be absolute");
}

/** Returns the part of the URL of `path` that follows file://. */
const toUrlPath = (/** @type {string} */ path) =>
  isWindows ? `/${normalizeSeparators(path)}`.replace(/^\/{3}/, "") : path;

/** @param {string} path an absolute path */
export const pathToHref = (path) =>
  `file://${encodeURI(toUrlPath(path).toWellFormed()).replace(/[?#~]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)}`;
