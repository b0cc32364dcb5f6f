import { checkInteger, createCodedError, createInvalidTypeError } from "../errors.js";
import { host, toArrayBuffer } from "../host.js";
import { queueMicrotask } from "../timers.js";
import { crypto as webcrypto, fillRandomBytes } from "../web/crypto.js";
import { Buffer } from "./buffer.js";
import { isEncoding } from "./encodings.js";

/** Maps each hash algorithm to its JDK name and its block size in bytes. */
const HASHES = new Map([
  ["md5", { name: "MD5", blockSize: 64 }],
  ["sha1", { name: "SHA-1", blockSize: 64 }],
  ["sha224", { name: "SHA-224", blockSize: 64 }],
  ["sha256", { name: "SHA-256", blockSize: 64 }],
  ["sha384", { name: "SHA-384", blockSize: 128 }],
  ["sha512", { name: "SHA-512", blockSize: 128 }],
  ["sha3-256", { name: "SHA3-256", blockSize: 136 }],
  ["sha3-384", { name: "SHA3-384", blockSize: 104 }],
  ["sha3-512", { name: "SHA3-512", blockSize: 72 }],
]);

/** @param {string} algorithm */
function getHashAlgorithm(algorithm) {
  const hash = HASHES.get(String(algorithm).toLowerCase().replace(/^sha-/, "sha"));
  if (!hash)
    throw new Error(
      `Digest method not supported. Supported algorithms: ${[...HASHES.keys()].join(", ")}.`,
    );
  const computeDigest = (/** @type {Uint8Array[]} */ ...parts) =>
    Buffer.from(toArrayBuffer(host.computeDigest(hash.name, Buffer.concat(parts))));
  return { digest: computeDigest, blockSize: hash.blockSize };
}

/** @type {(data: unknown, encoding?: string) => Uint8Array} */
function copyBytes(data, encoding) {
  if (typeof data === "string") return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  const expected = "of type string or an instance of Buffer, TypedArray, or DataView";
  throw createInvalidTypeError("data", expected, data);
}

class Hash {
  #computeDigest;
  /** @type {Uint8Array[] | undefined} */
  #chunks = [];

  /** @param {(data: Uint8Array) => ReturnType<typeof Buffer.from>} computeDigest */
  constructor(computeDigest) {
    this.#computeDigest = computeDigest;
  }

  get #data() {
    if (!this.#chunks)
      throw createCodedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    return this.#chunks;
  }

  /** @type {(data: unknown, encoding?: string) => this} */
  update(data, encoding) {
    this.#data.push(copyBytes(data, encoding));
    return this;
  }

  copy() {
    return new Hash(this.#computeDigest).update(Buffer.concat(this.#data));
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const result = this.#computeDigest(Buffer.concat(this.#data));
    this.#chunks = undefined;
    return isEncoding(encoding) ? result.toString(encoding) : result;
  }
}

const createHash = (/** @type {string} */ algorithm) =>
  new Hash(getHashAlgorithm(algorithm).digest);

/** @type {(algorithm: string, key: unknown) => Hash} */
function createHmac(algorithm, key) {
  const { digest: computeDigest, blockSize } = getHashAlgorithm(algorithm);
  const keyBytes = copyBytes(key);
  const paddedKey = Buffer.concat(
    [keyBytes.length > blockSize ? computeDigest(keyBytes) : keyBytes],
    blockSize,
  );
  const xorKey = (/** @type {number} */ mask) => paddedKey.map((byte) => byte ^ mask);
  return new Hash((data) => computeDigest(xorKey(0x5c), computeDigest(xorKey(0x36), data)));
}

/** @type {(size: number, callback?: (error: null, bytes: Uint8Array) => void) => Uint8Array | void} */
function randomBytes(size, callback) {
  const bytes = fillRandomBytes(Buffer.alloc(size));
  return callback ? queueMicrotask(() => callback(null, bytes)) : bytes;
}

/** @type {(min: number, max?: number) => number} */
function randomInt(min, max) {
  if (max === undefined) return randomInt(0, min);
  checkInteger("min", min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkInteger("max", max, min + 1, min + 2 ** 48 - 1);
  // 128 random bits have no measurable modulo bias for a 48-bit range.
  const [high, low] = fillRandomBytes(new BigUint64Array(2));
  return min + Number(((high << 64n) | low) % BigInt(max - min));
}

export default {
  createHash,
  createHmac,
  getHashes: () => [...HASHES.keys()],
  getRandomValues: webcrypto.getRandomValues,
  /** @type {(algorithm: string, data: unknown, encoding?: string) => unknown} */
  hash: (algorithm, data, encoding = "hex") => createHash(algorithm).update(data).digest(encoding),
  randomBytes,
  /** @type {(view: Uint8Array, offset?: number, size?: number) => Uint8Array} */
  randomFillSync(view, offset = 0, size = view.length - offset) {
    fillRandomBytes(view.subarray(offset, offset + size));
    return view;
  },
  randomInt,
  randomUUID: webcrypto.randomUUID,
  subtle: webcrypto.subtle,
  webcrypto,
};
