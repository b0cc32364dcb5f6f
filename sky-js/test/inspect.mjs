import { format, inspect } from "node:util";
import { randomInteger, runCase, runCases, selectRandom, generateArray } from "./cases.mjs";

class Point {
  x = randomInteger(100);
}
class Stack extends Array {}
class Registry extends Map {}
class Tagged {
  get [Symbol.toStringTag]() {
    return "tag";
  }
}
class Custom {
  [inspect.custom](depth) {
    return depth % 2 ? `custom\nat ${depth}` : { depth };
  }
}
class ParseError extends Error {}

const TEXT_FRAGMENTS = [
  "a",
  "word ",
  "it's",
  '"',
  "`",
  "\n",
  "\t",
  "\\",
  "\x1b",
  "\x85",
  "é",
  "e\u0301",
  "漢字",
  "한",
  "😀",
  "\ud800",
  "${",
];
const generateText = () =>
  generateArray(selectRandom([1, 2, 4, 30]), () => selectRandom(TEXT_FRAGMENTS)).join("");
const generateNumber = () =>
  selectRandom([
    randomInteger(10),
    randomInteger(100000),
    randomInteger(1000) / 8,
    -0,
    NaN,
    -Infinity,
    1e21,
  ]);
const generateKey = () =>
  selectRandom([
    "a",
    "b",
    "name",
    "long_property_name",
    "$x",
    "two words",
    "7",
    Symbol("s"),
    generateText(),
  ]);

/** Returns an error with a fixed stack, since real stacks differ between Node and a cell. */
function generateError() {
  const result = new (selectRandom([Error, TypeError, ParseError]))(
    "failed",
    selectRandom([{}, { cause: 1 }]),
  );
  result.stack = `${result.name}: failed${selectRandom(["", "\n    at somewhere"])}`;
  return result;
}

const LEAF_GENERATORS = [
  generateText,
  generateText,
  generateNumber,
  generateNumber,
  generateError,
  () => selectRandom([null, undefined, true, 12n, Symbol("a b"), Symbol.iterator]),
  () =>
    selectRandom([
      () => {},
      Math.max,
      Point,
      Stack,
      async function load() {},
      function* walk() {},
      class {},
    ]),
  () =>
    selectRandom([
      new Date(randomInteger(1e6) * 1e6),
      new Date(NaN),
      /a\/[b]/gi,
      new Custom(),
      new Tagged(),
    ]),
  () =>
    selectRandom([
      Object(1),
      Object("ab"),
      Object(false),
      Object(2n),
      new WeakSet(),
      new WeakMap(),
    ]),
  () =>
    selectRandom([Uint8Array, Float64Array, Int16Array]).from(
      generateArray(selectRandom([3, 30, 130]), () => randomInteger(300)),
    ),
  () =>
    selectRandom([
      Buffer.alloc(randomInteger(70), "xy"),
      new ArrayBuffer(randomInteger(5)),
      new DataView(new ArrayBuffer(2)),
    ]),
  () =>
    generateArray(
      selectRandom([8, 30, 130]),
      selectRandom([
        generateNumber,
        () => randomInteger(1000),
        () => selectRandom(TEXT_FRAGMENTS.slice(10)),
        () => "x".repeat(randomInteger(20)),
      ]),
    ),
];

function generateValue(depth, ancestors = []) {
  if (ancestors.length > 0 && randomInteger(25) === 0) return selectRandom(ancestors);
  if (depth === 0 || randomInteger(4) === 0) return selectRandom(LEAF_GENERATORS)();
  const container = selectRandom([
    () => ({}),
    () => ({}),
    () => [],
    () => [],
    () => new Map(),
    () => new Set(),
    () => Object.create(null),
    () =>
      selectRandom([
        new Point(),
        new Stack(),
        new Registry(),
        generateError(),
        function named() {},
      ]),
  ])();
  const generateChild = () => generateValue(depth - 1, [...ancestors, container]);
  generateArray(selectRandom([2, 4, 8]), () => {
    if (container instanceof Map)
      container.set(selectRandom([generateText, generateChild])(), generateChild());
    else if (container instanceof Set) container.add(generateChild());
    else if (Array.isArray(container) && randomInteger(8) > 0)
      container[container.length + selectRandom([0, 0, 0, 0, 1, 3])] = generateChild();
    else Reflect.set(container, generateKey(), generateChild());
  });
  return container;
}

const OPTIONS = [
  {},
  {},
  { depth: 4 },
  { depth: 0 },
  { breakLength: 40 },
  { compact: false },
  { compact: 1, maxArrayLength: 7, maxStringLength: 9 },
  { breakLength: Infinity, depth: null },
];

for (let i = 0; i < 400; i++) {
  const options = selectRandom(OPTIONS);
  runCase(`value ${i} ${JSON.stringify(options)}`, () => inspect(generateValue(3), options));
}

const rejectedPromise = Promise.reject(3);
rejectedPromise.catch(() => {});

runCases(
  () => [Promise.resolve({ a: 1 }), new Promise(() => {}), rejectedPromise],
  () => ({
    get a() {
      return 1;
    },
    set b(_) {},
  }),
  () => new Proxy({ a: 1 }, { ownKeys: () => ["other"] }),
  () => [new Map([[1, 2]]).keys(), new Set(["a"]).values(), new Map([[1, 2]]).entries()],
  () => [[1].values(), (function* () {})(), Math, JSON],
  () => "ab12".match(/(?<digits>\d+)/),
  () => inspect({ b: 1, a: { d: 1, c: 2 } }, { sorted: true }),
  () => inspect({ a: [1, { b: 2 }], c: "x".repeat(70) }, { compact: true }),
  () => inspect({ a: { b: { c: { d: 1 } } } }, false, null),
  () => inspect("x".repeat(10010)).slice(-40),
  () => inspect(Array.from({ length: 20000 }, (_, i) => i)),
  function () {
    return arguments;
  },
  () => new URL("https://user:pw@example.com:8080/a?b=1#c"),
  () => format("%s %s %s %s", "a", 1n, { a: { b: 1 } }, null),
  () => format("%s %s %s", { toString: () => "own" }, [1, [2]], new Point().x >= 0),
  () => format("%d %i %f %j %O %c%%", "1.5", "2.5x", "3.5x", { a: 1 }, { b: 2 }, "css"),
  () => format("%s %s", 1),
  () => format("100%", "left", { over: true }),
  () => format(1, "a", ["b"]),
  () => format("%%"),
);

console.table([{ a: 1, b: "漢" }, { a: [1, 2], c: { d: 1 } }, 5]);
console.table(new Map([["k", 1]]));
console.group("group");
console.log({ a: 1 }, "two\nlines");
console.groupEnd();
console.count();
