import { host } from "../host.js";
import { decodeBytes, encodeText } from "../node/encodings.js";
import { DOMException } from "./dom-exception.js";

/** @param {unknown} binary */
export function btoa(binary) {
  const text = String(binary);
  const bytes = encodeText(text, "latin1");
  if (decodeBytes(bytes, "latin1") !== text)
    throw new DOMException("Invalid character", "InvalidCharacterError");
  return decodeBytes(bytes, "base64");
}

/** @param {unknown} base64 */
export function atob(base64) {
  const binary = host.decodeStrictBase64(String(base64));
  if (binary !== null) return binary;
  const message = "The string to be decoded is not correctly encoded.";
  throw new DOMException(message, "InvalidCharacterError");
}
