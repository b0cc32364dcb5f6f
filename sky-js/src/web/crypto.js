import { host, toArrayBuffer } from "../host.js";
import { decodeBytes } from "../node/encodings.js";
import { DOMException } from "./dom-exception.js";

/** @type {(data: any) => Uint8Array} */
const toByteView = (data) =>
  ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);

/** @type {<T extends ArrayBufferView>(view: T) => T} */
export function fillRandomBytes(view) {
  toByteView(view).set(new Uint8Array(toArrayBuffer(host.generateRandomBytes(view.byteLength))));
  return view;
}

export const crypto = {
  getRandomValues: fillRandomBytes,

  randomUUID() {
    const bytes = fillRandomBytes(new Uint8Array(16));
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return decodeBytes(bytes, "hex").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  },

  subtle: {
    /** @type {(algorithm: any, data: ArrayBuffer | ArrayBufferView) => Promise<ArrayBuffer>} */
    async digest(algorithm, data) {
      const name = String(algorithm?.name ?? algorithm).toUpperCase();
      if (!/^SHA-(?:1|256|384|512)$/.test(name))
        throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
      if (typeof data !== "object")
        throw new TypeError("The data must be an ArrayBuffer or a view of one.");
      return toArrayBuffer(host.computeDigest(name, toByteView(data)));
    },
  },
};
