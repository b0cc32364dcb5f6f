import { loadModule } from "./host.js";

/** @type {(type: ErrorConstructor, code: string, message: string) => Error} */
export const createCodedError = (type, code, message) => Object.assign(new type(message), { code });

export const createInvalidValueError = (/** @type {string} */ message) =>
  createCodedError(TypeError, "ERR_INVALID_ARG_VALUE", message);

/**
 * @param {string} name
 * @param {string} expected such as "of type string"
 * @param {unknown} actual
 */
export function createInvalidTypeError(name, expected, actual) {
  const message = `The "${name}" argument must be ${expected}. Received ${describeValue(actual)}`;
  return createCodedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/** @type {(name: string, range: string, actual: unknown) => Error} */
export function createOutOfRangeError(name, range, actual) {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${actual}`;
  return createCodedError(RangeError, "ERR_OUT_OF_RANGE", message);
}

/** @type {(name: string, value: unknown, type: string) => void} */
export function checkType(name, value, type) {
  if (typeof value !== type) throw createInvalidTypeError(name, `of type ${type}`, value);
}

/** @type {(name: string, value: number, min: number, max: number) => void} */
export function checkInteger(name, value, min, max) {
  checkType(name, value, "number");
  if (!Number.isInteger(value)) throw createOutOfRangeError(name, "an integer", value);
  if (value < min || value > max)
    throw createOutOfRangeError(name, `>= ${min} and <= ${max}`, value);
}

/** @param {any} value */
function describeValue(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name ?? "Object"}`;
  return `type ${typeof value} (${loadModule("inspect/inspect.js").inspect(value).slice(0, 30)})`;
}
