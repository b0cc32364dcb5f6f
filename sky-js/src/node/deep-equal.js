import { host } from "../host.js";
import types from "./util-types.js";

/** @typedef {(left: any, right: any) => boolean} Equal */

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @type {(object: object, strict: boolean) => (string | symbol)[]} */
const getEnumerableKeys = (object, strict) =>
  Reflect.ownKeys(object).filter(
    (key) =>
      (strict || typeof key === "string") &&
      Object.prototype.propertyIsEnumerable.call(object, key),
  );

/** @type {(left: Iterable<unknown>, right: Iterable<unknown>, areEqual: Equal) => boolean} */
function haveSameItems(left, right, areEqual) {
  const unmatchedItems = [...right];
  for (const item of left) {
    const index = unmatchedItems.findIndex((other) => areEqual(item, other));
    if (index < 0) return false;
    unmatchedItems.splice(index, 1);
  }
  return unmatchedItems.length === 0;
}

/**
 * Compares the internal state of `left` and `right`, excluding enumerable properties.
 * @type {(left: any, right: any, areEqual: Equal) => boolean}
 */
function haveSameContents(left, right, areEqual) {
  if (Array.isArray(left)) return left.length === right.length;
  if (types.isDate(left) || types.isBoxedPrimitive(left))
    return Object.is(left.valueOf(), right.valueOf());
  if (types.isRegExp(left))
    return String(left) === String(right) && left.lastIndex === right.lastIndex;
  if (types.isMap(left) || types.isSet(left)) return haveSameItems(left, right, areEqual);
  if (types.isAnyArrayBuffer(left))
    return host.compareBytes(new Uint8Array(left), new Uint8Array(right)) === 0;
  if (left instanceof Error)
    return ["name", "message", "cause", "errors"].every((key) =>
      areEqual(Reflect.get(left, key), right[key]),
    );
  return !("href" in left) || left.href === right.href;
}

/** @type {(left: unknown, right: unknown, strict: boolean) => boolean} */
export function isDeepEqual(left, right, strict) {
  /** @type {[object, object][]} */
  const activePairs = [];
  /** @type {Equal} */
  function areEqual(a, b) {
    if (Object.is(a, b)) return true;
    // eslint-disable-next-line eqeqeq -- the loose comparison is what deepEqual means
    if (!isObject(a) || !isObject(b)) return !strict && !isObject(a) && !isObject(b) && a == b;
    if (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (Object.prototype.toString.call(a) !== Object.prototype.toString.call(b)) return false;
    if (ArrayBuffer.isView(a) && host.compareBytes(a, b) === 0) return true;
    if (types.isDataView(a)) return false;
    if (activePairs.some((pair) => pair[0] === a && pair[1] === b)) return true;
    activePairs.push([a, b]);
    const keys = getEnumerableKeys(a, strict);
    const isEqual =
      keys.length === getEnumerableKeys(b, strict).length &&
      haveSameContents(a, b, areEqual) &&
      keys.every(
        (key) => Object.prototype.propertyIsEnumerable.call(b, key) && areEqual(a[key], b[key]),
      );
    activePairs.pop();
    return isEqual;
  }
  return areEqual(left, right);
}
