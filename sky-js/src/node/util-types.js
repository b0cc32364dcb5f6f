import { host } from "../host.js";

/** @type {(...classNames: string[]) => (value: any) => boolean} */
const createClassPredicate =
  (...classNames) =>
  (value) =>
    typeof value === "object" &&
    value !== null &&
    !host.getProxyTarget(value) &&
    classNames.includes(host.getClassName(value));

/** @type {(pattern: RegExp) => (value: any) => boolean} */
const createFunctionTagPredicate = (pattern) => (value) =>
  typeof value === "function" && pattern.test(value[Symbol.toStringTag]);

export default {
  isAnyArrayBuffer: createClassPredicate("ArrayBuffer", "SharedArrayBuffer"),
  isArgumentsObject: createClassPredicate("Arguments"),
  isArrayBuffer: createClassPredicate("ArrayBuffer"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: createFunctionTagPredicate(/^Async/),
  isBoxedPrimitive: createClassPredicate("String", "Number", "Boolean", "BigInt", "Symbol"),
  isDataView: createClassPredicate("DataView"),
  isDate: createClassPredicate("Date"),
  isGeneratorFunction: createFunctionTagPredicate(/GeneratorFunction$/),
  isMap: createClassPredicate("Map"),
  isNativeError: createClassPredicate("Error"),
  isPromise: createClassPredicate("Promise"),
  isProxy: (/** @type {any} */ value) => host.getProxyTarget(value) !== null,
  isRegExp: createClassPredicate("RegExp"),
  isSet: createClassPredicate("Set"),
  isTypedArray: (/** @type {any} */ value) =>
    ArrayBuffer.isView(value) && !(value instanceof DataView),
  isUint8Array: createClassPredicate("Uint8Array"),
  isWeakMap: createClassPredicate("WeakMap"),
  isWeakSet: createClassPredicate("WeakSet"),
};
