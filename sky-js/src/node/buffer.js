// Every loop over bytes runs in Java or in a built-in, since the interpreter is too slow.
import {
  checkInteger,
  checkType,
  createCodedError,
  createInvalidTypeError,
  createInvalidValueError,
  createOutOfRangeError,
} from "../errors.js";
import { host, loadModule } from "../host.js";
import { atob, btoa } from "../web/base64.js";
import { numberMethods } from "./buffer-numbers.js";
import { decodeBytes, encodeText, normalizeEncoding, isEncoding } from "./encodings.js";

const MAX_LENGTH = 2 ** 31 - 16;

/** @type {(name: string, value: unknown) => Uint8Array} */
function requireBytes(name, value) {
  if (value instanceof Uint8Array) return value;
  throw createInvalidTypeError(name, "an instance of Buffer or Uint8Array", value);
}

/** @type {(buffer: Uint8Array, value: any, byteOffset: any, encoding: any, isForward: boolean) => number} */
function findIndex(buffer, value, byteOffset, encoding, isForward) {
  if (typeof byteOffset === "string")
    return findIndex(buffer, value, undefined, byteOffset, isForward);
  let pattern = typeof value === "number" ? Uint8Array.of(value) : value;
  if (typeof value === "string") pattern = encodeText(value, encoding);
  requireBytes("value", pattern);
  const defaultOffset = isForward ? 0 : buffer.length;
  const requestedOffset = Number.isNaN(Number(byteOffset)) ? defaultOffset : Math.trunc(byteOffset);
  const start = requestedOffset < 0 ? buffer.length + requestedOffset : requestedOffset;
  if (start < 0 && !isForward && pattern.length > 0) return -1;
  const text = decodeBytes(buffer, "latin1");
  return text[isForward ? "indexOf" : "lastIndexOf"](decodeBytes(pattern, "latin1"), start);
}

/** @type {<T extends Uint8Array>(buffer: T, size: number) => T} */
function swapBytes(buffer, size) {
  if (buffer.length % size !== 0) {
    const message = `Buffer size must be a multiple of ${size * 8}-bits`;
    throw createCodedError(RangeError, "ERR_INVALID_BUFFER_SIZE", message);
  }
  for (let i = 0; i < buffer.length; i += size) buffer.subarray(i, i + size).reverse();
  return buffer;
}

class FastBuffer extends Uint8Array {
  /** @type {(encoding?: string, start?: number, end?: number) => string} */
  toString(encoding, start = 0, end = this.length) {
    const part = this.subarray(Math.max(0, start), Math.max(0, end));
    return part.length === 0 ? "" : decodeBytes(part, encoding);
  }

  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  }

  /** @type {(start?: number, end?: number) => Uint8Array<ArrayBuffer>} */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return host.compareBytes(this, requireBytes("otherBuffer", other)) === 0;
  }

  /** @type {(other: Uint8Array, otherStart?: number, otherEnd?: number, start?: number, end?: number) => number} */
  compare(other, otherStart, otherEnd, start, end) {
    const otherPart = requireBytes("target", other).subarray(otherStart, otherEnd);
    return host.compareBytes(this.subarray(start, end), otherPart);
  }

  /** @type {(target: Uint8Array, targetStart?: number, start?: number, end?: number) => number} */
  copy(target, targetStart = 0, start = 0, end = this.length) {
    const availableLength = Math.max(0, requireBytes("target", target).length - targetStart);
    checkInteger("targetStart", targetStart, 0, Infinity);
    checkInteger("sourceStart", start, 0, this.length);
    checkInteger("sourceEnd", end, 0, Infinity);
    const part = this.subarray(start, Math.min(end, start + availableLength));
    if (part.length > 0) target.set(part, targetStart);
    return part.length;
  }

  /** @type {(text: string, ...args: any[]) => number} */
  write(text, ...args) {
    checkType("string", text, "string");
    const encoding = normalizeEncoding(typeof args.at(-1) === "string" ? args.pop() : undefined);
    const [offset = 0, length = this.length] = args;
    checkInteger("offset", offset, 0, this.length);
    checkInteger("length", length, 0, this.length);
    const bytes = encodeText(text, encoding);
    let byteCount = Math.min(bytes.length, length, this.length - offset);
    // A partial character is never written.
    while (encoding === "utf8" && byteCount > 0 && (bytes[byteCount] & 0xc0) === 0x80) byteCount--;
    if (encoding === "utf16le") byteCount -= byteCount % 2;
    this.set(bytes.subarray(0, byteCount), offset);
    return byteCount;
  }

  /** @type {(value: any, ...args: any[]) => this} */
  fill(value, ...args) {
    const encoding =
      typeof value === "string" && typeof args.at(-1) === "string" ? args.pop() : undefined;
    const [start = 0, end = this.length] = args;
    checkInteger("offset", start, 0, Infinity);
    checkInteger("end", end, 0, this.length);
    const pattern = typeof value === "string" && value !== "" ? encodeText(value, encoding) : value;
    if (!(pattern instanceof Uint8Array)) return super.fill(Number(value), start, end);
    const part = this.subarray(start, end);
    if (pattern.length === 0 && part.length > 0) {
      throw createInvalidValueError("The argument 'value' is invalid.");
    }
    part.set(pattern.subarray(0, part.length));
    for (let filledLength = pattern.length; filledLength < part.length; filledLength *= 2)
      part.copyWithin(filledLength, 0, filledLength);
    return this;
  }

  /** @type {(value: any, byteOffset?: any, encoding?: string) => number} */
  indexOf(value, byteOffset, encoding) {
    return findIndex(this, value, byteOffset, encoding, true);
  }

  /** @type {(value: any, byteOffset?: any, encoding?: string) => number} */
  lastIndexOf(value, byteOffset, encoding) {
    return findIndex(this, value, byteOffset, encoding, false);
  }

  /** @type {(value: any, byteOffset?: any, encoding?: string) => boolean} */
  includes(value, byteOffset, encoding) {
    return this.indexOf(value, byteOffset, encoding) !== -1;
  }

  swap16() {
    return swapBytes(this, 2);
  }

  swap32() {
    return swapBytes(this, 4);
  }

  swap64() {
    return swapBytes(this, 8);
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `<Buffer ${loadModule("inspect/entries.js").formatHexBytes(this, 50)}>`;
  }
}

/**
 * Callable without `new`, as older packages expect.
 * @param {any} value
 * @param {any[]} args
 */
export function Buffer(value, ...args) {
  return typeof value === "number" ? Buffer.alloc(value) : Buffer.from(value, ...args);
}

Buffer.prototype = Object.assign(FastBuffer.prototype, numberMethods, { constructor: Buffer });
Object.defineProperty(Buffer, Symbol.species, { value: FastBuffer });

const isArrayBuffer = (/** @type {unknown} */ value) =>
  value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/** @type {(value: any, encodingOrOffset?: any, length?: number) => FastBuffer} */
Buffer.from = (value, encodingOrOffset, length) => {
  if (typeof value === "string") {
    const encoding = typeof encodingOrOffset === "string" ? encodingOrOffset : "";
    return new FastBuffer(encodeText(value, encoding || "utf8").buffer);
  }
  if (isArrayBuffer(value)) {
    if ((encodingOrOffset ?? 0) + (length ?? 0) > value.byteLength) {
      const message = "The range is outside of buffer bounds";
      throw createCodedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
    }
    return new FastBuffer(/** @type {ArrayBuffer} */ (value), encodingOrOffset, length);
  }
  if (value instanceof String) return Buffer.from(String(value), encodingOrOffset);
  if (typeof value === "object" && value?.length !== undefined) return new FastBuffer(value);
  if (value?.type === "Buffer" && Array.isArray(value.data)) return new FastBuffer(value.data);
  throw createInvalidTypeError(
    "first",
    "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object",
    value,
  );
};

/** @type {(size: number, fill?: unknown, encoding?: string) => FastBuffer} */
Buffer.alloc = (size, fill, encoding) => {
  checkType("size", size, "number");
  if (!(size >= 0 && size <= MAX_LENGTH))
    throw createOutOfRangeError("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return fill === undefined || size === 0
    ? new FastBuffer(size)
    : new FastBuffer(size).fill(fill, 0, size, encoding);
};

/** @type {(list: Uint8Array[], length?: number) => FastBuffer} */
Buffer.concat = (list, length) => {
  if (!Array.isArray(list)) throw createInvalidTypeError("list", "an instance of Array", list);
  const parts = list.map((part, i) => requireBytes(`list[${i}]`, part));
  const result = Buffer.alloc(
    parts.length === 0 ? 0 : (length ?? parts.reduce((sum, part) => sum + part.length, 0)),
  );
  parts.reduce((offset, part) => offset + FastBuffer.prototype.copy.call(part, result, offset), 0);
  return result;
};

/** @type {(value: any, encoding?: string) => number} */
Buffer.byteLength = (value, encoding) => {
  if (typeof value === "string")
    return encodeText(value, isEncoding(encoding) ? encoding : "utf8").length;
  if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
  const expected = "of type string or an instance of Buffer or ArrayBuffer";
  throw createInvalidTypeError("string", expected, value);
};

Buffer.allocUnsafe = Buffer.allocUnsafeSlow = (/** @type {number} */ size) => Buffer.alloc(size);
Buffer.isBuffer = (/** @type {unknown} */ value) => value instanceof FastBuffer;
Buffer.isEncoding = isEncoding;

/** @type {(left: Uint8Array, right: Uint8Array) => number} */
Buffer.compare = (left, right) =>
  host.compareBytes(requireBytes("buf1", left), requireBytes("buf2", right));

const isUtf8 = (/** @type {Uint8Array} */ bytes) => Buffer.from(decodeBytes(bytes)).equals(bytes);

export default { Buffer, atob, btoa, isUtf8, kMaxLength: MAX_LENGTH, constants: { MAX_LENGTH } };
