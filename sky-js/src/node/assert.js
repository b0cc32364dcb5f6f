import { inspect } from "../inspect/inspect.js";
import { isDeepEqual } from "./deep-equal.js";

/** @typedef {string | Error | undefined} Message */

class AssertionError extends Error {
  /** @param {{ message?: string, actual?: unknown, expected?: unknown, operator?: string, generatedMessage?: boolean }} details */
  constructor({ message, actual, expected, operator, generatedMessage = false }) {
    super(message);
    Object.assign(this, { generatedMessage, code: "ERR_ASSERTION", actual, expected, operator });
  }

  static {
    this.prototype.name = "AssertionError";
  }
}

/** @type {(message: Message, description: string, details: object) => never} */
function throwAssertionError(message, description, details) {
  if (message instanceof Error) throw message;
  throw new AssertionError({
    ...details,
    message: message ?? description,
    generatedMessage: message === undefined,
  });
}

const formatValue = (/** @type {unknown} */ value) => inspect(value, { depth: 10 });

/** @type {(value: unknown, message?: Message) => void} */
export function ok(value, message) {
  if (value) return;
  const details = { actual: value, expected: true, operator: "==" };
  throwAssertionError(message, "The expression evaluated to a falsy value", details);
}

/** @type {Record<string, any>} */
export const assertions = { AssertionError, ok };

/** @type {(names: [string, string], description: string, operatorSymbols: [string, string], predicate: (actual: any, expected: any) => boolean) => void} */
function defineAssertionPair(names, description, operatorSymbols, predicate) {
  names.forEach((operator, negated) => {
    /** @type {(actual: unknown, expected: unknown, message?: Message) => void} */
    assertions[operator] = (actual, expected, message) => {
      if (predicate(actual, expected) !== Boolean(negated)) return;
      const text = `Expected values ${negated ? "not " : ""}to ${description}:\n\n${formatValue(actual)} ${operatorSymbols[negated]} ${formatValue(expected)}\n`;
      throwAssertionError(message, text, { actual, expected, operator });
    };
  });
}

/** @type {(a: unknown, b: unknown) => boolean} */
// eslint-disable-next-line eqeqeq -- the loose comparison is what assert.equal means
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

defineAssertionPair(["equal", "notEqual"], "be loosely equal", ["!=", "=="], isLooselyEqual);
defineAssertionPair(
  ["strictEqual", "notStrictEqual"],
  "be strictly equal",
  ["!==", "==="],
  Object.is,
);
defineAssertionPair(["deepEqual", "notDeepEqual"], "be loosely deep-equal", ["!=", "=="], (a, b) =>
  isDeepEqual(a, b, false),
);
defineAssertionPair(
  ["deepStrictEqual", "notDeepStrictEqual"],
  "be strictly deep-equal",
  ["!==", "==="],
  (a, b) => isDeepEqual(a, b, true),
);
defineAssertionPair(
  ["match", "doesNotMatch"],
  "match",
  ["does not match", "matches"],
  (text, pattern) => typeof text === "string" && pattern.test(text),
);

/** @type {(error: any, expected: any) => boolean} */
function isExpected(error, expected) {
  if (expected === undefined) return true;
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = Object.keys(expected).concat(expected instanceof Error ? ["name", "message"] : []);
  return keys.every((key) =>
    expected[key] instanceof RegExp && typeof error?.[key] === "string"
      ? expected[key].test(error[key])
      : isDeepEqual(error?.[key], expected[key], true),
  );
}

/** @type {(operator: string, thrownValues: unknown[], expected: any, message: Message) => void} */
function verifyThrown(operator, thrownValues, expected, message) {
  if (typeof expected === "string")
    return verifyThrown(operator, thrownValues, undefined, expected);
  const failureKind = /throw/i.test(operator) ? "exception" : "rejection";
  const details = { actual: thrownValues[0], expected, operator };
  if (operator.startsWith("doesNot")) {
    if (thrownValues.length === 0) return;
    if (!isExpected(thrownValues[0], expected)) throw thrownValues[0];
    throwAssertionError(message, `Got unwanted ${failureKind}: ${thrownValues[0]}`, details);
  }
  if (thrownValues.length === 0)
    throwAssertionError(message, `Missing expected ${failureKind}.`, details);
  if (isExpected(thrownValues[0], expected)) return;
  const text = `The ${failureKind} ${thrownValues[0]} does not match ${formatValue(expected)}`;
  throwAssertionError(message, text, details);
}

for (const operator of ["throws", "doesNotThrow"]) {
  /** @type {(callback: () => void, expected?: unknown, message?: Message) => void} */
  assertions[operator] = (callback, expected, message) => {
    const thrownValues = [];
    try {
      callback();
    } catch (error) {
      thrownValues.push(error);
    }
    verifyThrown(operator, thrownValues, expected, message);
  };
}

for (const operator of ["rejects", "doesNotReject"]) {
  /** @type {(promiseOrFunction: any, expected?: unknown, message?: Message) => Promise<void>} */
  assertions[operator] = async (promiseOrFunction, expected, message) => {
    const thrownValues = await Promise.resolve(
      typeof promiseOrFunction === "function" ? promiseOrFunction() : promiseOrFunction,
    ).then(
      () => [],
      (error) => [error],
    );
    verifyThrown(operator, thrownValues, expected, message);
  };
}

assertions.fail = (/** @type {Message} */ message) =>
  throwAssertionError(message, "Failed", { operator: "fail" });

assertions.ifError = (/** @type {any} */ actual) => {
  if (actual === null || actual === undefined) return;
  const text = `ifError got unwanted exception: ${actual.message ?? formatValue(actual)}`;
  throwAssertionError(undefined, text, { actual, expected: null, operator: "ifError" });
};

assertions.strict = Object.assign(ok.bind(undefined), assertions, {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
});
assertions.strict.strict = assertions.strict;

export default Object.assign(ok, assertions);
