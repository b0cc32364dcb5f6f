import { createCodedError } from "../errors.js";
import { host, toArrayBuffer } from "../host.js";

/** Maps each encoding alias that Node accepts to its canonical name. */
const ENCODINGS = new Map([
  ...["utf8", "utf16le", "latin1", "ascii", "hex", "base64", "base64url"].map(
    (name) => /** @type {const} */ ([name, name]),
  ),
  ["utf-8", "utf8"],
  ["utf-16le", "utf16le"],
  ["ucs2", "utf16le"],
  ["ucs-2", "utf16le"],
  ["binary", "latin1"],
]);

export const isEncoding = (/** @type {unknown} */ name) =>
  typeof name === "string" && ENCODINGS.has(name.toLowerCase());

/** @param {unknown} name */
export function normalizeEncoding(name = "utf8") {
  const encoding = ENCODINGS.get(String(name).toLowerCase());
  if (!encoding)
    throw createCodedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}

/** @type {(text: string, encoding?: unknown) => Uint8Array<ArrayBuffer>} */
export const encodeText = (text, encoding) =>
  new Uint8Array(toArrayBuffer(host.toBytes(text, normalizeEncoding(encoding))));

/** @type {(bytes: ArrayBufferView, encoding?: unknown) => string} */
export const decodeBytes = (bytes, encoding) => host.toText(bytes, normalizeEncoding(encoding));
