// Buffer's numeric accessors, such as readUInt16LE and writeDoubleBE.
import { checkInteger, checkType, createCodedError, createOutOfRangeError } from "../errors.js";

/** @type {(buffer: Uint8Array, offset: any, size: number) => any} */
function createDataView(buffer, offset, size) {
  checkType("offset", offset, "number");
  if (buffer.length < size && Math.floor(offset) === offset) {
    const message = "Attempt to access memory outside buffer bounds";
    throw createCodedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
  }
  checkInteger("offset", offset, 0, buffer.length - size);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

/** @type {(value: any, size: number, signed: boolean) => void} */
function checkValueRange(value, size, signed) {
  const min = signed ? -(1n << BigInt(size * 8 - 1)) : 0n;
  const max = min + (1n << BigInt(size * 8)) - 1n;
  if (value < min || value > max)
    throw createOutOfRangeError("value", `>= ${min} and <= ${max}`, value);
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => number | bigint>} */
export const numberMethods = {};

/** @type {(name: string, read: (typeof numberMethods)[string], write: (typeof numberMethods)[string]) => void} */
function defineAccessors(name, read, write) {
  for (const alias of [name, name.replace("Uint", "UInt")]) {
    numberMethods[`read${alias}`] = read;
    numberMethods[`write${alias}`] = write;
  }
}

/** @type {(type: string, byteOrder: string) => void} */
function defineFixedSizeAccessors(type, byteOrder) {
  const size = Number(type.slice(type.search(/\d/))) / 8;
  const name = { Float32: "Float", Float64: "Double" }[type] ?? type;
  defineAccessors(
    name + byteOrder,
    function (offset = 0) {
      return createDataView(this, offset, size)[`get${type}`](0, byteOrder === "LE");
    },
    function (value, offset = 0) {
      if (name === type) checkValueRange(value, size, type.includes("Int"));
      createDataView(this, offset, size)[`set${type}`](0, value, byteOrder === "LE");
      return offset + size;
    },
  );
}

/** @type {(type: string, byteOrder: string) => void} */
function defineVariableSizeAccessors(type, byteOrder) {
  /** @type {(buffer: Uint8Array, offset: number, size: number) => number[]} */
  function getIndexesBySignificance(buffer, offset, size) {
    checkInteger("byteLength", size, 1, 6);
    createDataView(buffer, offset, size);
    return Array.from({ length: size }, (_, i) => offset + (byteOrder === "LE" ? i : size - 1 - i));
  }
  defineAccessors(
    type + byteOrder,
    function (offset, size) {
      const value = getIndexesBySignificance(this, offset, size).reduce(
        (sum, byteIndex, i) => sum + this[byteIndex] * 256 ** i,
        0,
      );
      return type === "Int" && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value, offset, size) {
      checkInteger("byteLength", size, 1, 6);
      checkValueRange(value, size, type === "Int");
      getIndexesBySignificance(this, offset, size).forEach(
        (byteIndex, i) => (this[byteIndex] = Math.floor(Math.trunc(value) / 256 ** i)),
      );
      return offset + size;
    },
  );
}

defineFixedSizeAccessors("Int8", "");
defineFixedSizeAccessors("Uint8", "");
for (const byteOrder of ["LE", "BE"]) {
  for (const type of ["Int", "Uint"]) {
    defineFixedSizeAccessors(`${type}16`, byteOrder);
    defineFixedSizeAccessors(`${type}32`, byteOrder);
    defineFixedSizeAccessors(`Big${type}64`, byteOrder);
    defineVariableSizeAccessors(type, byteOrder);
  }
  defineFixedSizeAccessors("Float32", byteOrder);
  defineFixedSizeAccessors("Float64", byteOrder);
}
