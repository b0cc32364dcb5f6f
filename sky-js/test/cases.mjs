// The programs in this directory run in Node and in a cell, and must produce identical output.
import { inspect } from "node:util";

let randomState = 20260101;

/** Returns a seeded pseudorandom integer from 0 to `limit`, exclusive. */
export function randomInteger(limit) {
  randomState = (Math.imul(randomState, 1103515245) + 12345) >>> 0;
  return (randomState >>> 8) % limit;
}

export const selectRandom = (choices) => choices[randomInteger(choices.length)];

export const generateArray = (maxLength, createItem) =>
  Array.from({ length: randomInteger(maxLength + 1) }, (_, i) => createItem(i));

/** Prints the return value of `testCase`, or the name and code of its error. */
export function runCase(label, testCase) {
  try {
    printCase(label, testCase());
  } catch (error) {
    printFailure(label, error);
  }
}

export async function runAsyncCase(label, testCase) {
  try {
    printCase(label, await testCase());
  } catch (error) {
    printFailure(label, error);
  }
}

function printCase(label, value) {
  const text = typeof value === "string" ? value.toWellFormed() : inspect(value, { depth: 5 });
  console.log("%s", `CASE ${label}: ${text}`);
}

const printFailure = (label, error) => printCase(label, `throws ${error.name} ${error.code}`);

/** Runs each function as a case, with its source text as the label. */
export const runCases = (...testCases) =>
  testCases.forEach((testCase) => runCase(String(testCase), testCase));
