import assert from "node:assert";
import { createHash, createHmac, randomBytes, randomInt, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setInterval as intervalIterator, setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, promisify, types } from "node:util";
import { runCase, runCases, runAsyncCase, selectRandom } from "./cases.mjs";

for (const name of ["md5", "sha1", "SHA256", "sha384", "sha512", "sha3-256"]) {
  runCase(name, () => createHash(name).update("é").update("00ff", "hex").digest("base64"));
  runCase(`HMAC ${name}`, () =>
    ["k", "k".repeat(200)].map((key) => createHmac(name, key).update("m").digest("hex")),
  );
}

const VALUE_GENERATORS = [
  () => selectRandom([0, -0, NaN, "0", 1, "1", null, undefined]),
  () => [generateValue(), generateValue()],
  () => ({ [selectRandom(["a", "b"])]: generateValue() }),
  () => Object.assign(Object.create(null), { a: 1 }),
  () => new Set([selectRandom([1, 2]), { a: 1 }]),
  () => new Map([[selectRandom([1, 2]), generateValue()]]),
  () =>
    selectRandom([
      new Date(1),
      new Date(2),
      /a/,
      /a/g,
      new Uint8Array(1),
      new Int8Array(1),
      Object(1),
    ]),
];
const generateValue = () =>
  selectRandom([...VALUE_GENERATORS, VALUE_GENERATORS[0], VALUE_GENERATORS[0]])();

for (let i = 0; i < 200; i++) {
  const left = generateValue();
  const right = selectRandom([generateValue, () => structuredClone(left)])();
  runCase(`equality ${i}`, () => [left, right, isDeepStrictEqual(left, right)]);
  runCase(`loose equality ${i}`, () => assert.deepEqual(left, right));
}

const throwSyntaxError = () => JSON.parse("{");
const cyclicObject = { list: [new Error("e", { cause: 1 })] };
cyclicObject.self = cyclicObject;

runCases(
  () => assert(0),
  () => assert.equal(1, "1"),
  () => assert.strict.equal(1, "1"),
  () => assert.notStrictEqual(NaN, NaN),
  () => assert.ok(false, new RangeError()),
  () => assert.match("abc", /d/),
  () => assert.throws(throwSyntaxError, SyntaxError),
  () => assert.throws(throwSyntaxError, TypeError),
  () => assert.throws(throwSyntaxError, { name: /^Syntax/ }),
  () => assert.throws(() => {}),
  () => assert.doesNotThrow(throwSyntaxError, SyntaxError),
  () => assert.ifError(0),
  () => [
    structuredClone(cyclicObject).self.list[0].cause,
    isDeepStrictEqual(structuredClone(cyclicObject), cyclicObject),
  ],
  () => structuredClone({ f() {} }),
  () => structuredClone([new DataView(new ArrayBuffer(4), 1), Buffer.alloc(2, 1)]),
  () => [
    randomBytes(5).length,
    randomInt(3, 4),
    /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab]/.test(randomUUID()),
  ],
  () => randomInt(0),
  () => createHash("sha1").update(1),
  () => [
    types.isPromise(Promise.resolve()),
    types.isDate({}),
    types.isProxy(new Proxy({}, {})),
    types.isProxy(1),
  ],
  () => new EventEmitter().emit("error", new RangeError()),
  () => setTimeout("code"),
  () => AbortSignal.any([AbortSignal.abort()]).throwIfAborted(),
  () => [global === globalThis, typeof performance.now(), new AbortController().signal],
);

for (const testCase of [
  async () => {
    const order = [];
    setTimeout(() => order.push("late"), 20);
    clearTimeout(Number(setTimeout(() => order.push("cleared"))));
    setTimeout((label) => Promise.resolve().then(() => order.push(label)), 20, "job of the second");
    setTimeout(() => order.push("third"), 20);
    setImmediate(() => order.push("immediate"));
    queueMicrotask(() => order.push("microtask"));
    order.push("now");
    await sleep(20);
    return order.filter((step) => step !== "immediate");
  },
  () =>
    new Promise((resolve) => {
      let tickCount = 0;
      const timer = setInterval(
        () => ++tickCount === 3 && resolve([clearInterval(timer), tickCount]),
        1,
      );
    }),
  async () => {
    for await (const value of intervalIterator(1, "tick")) return value;
  },
  () => sleep(60000, 1, { signal: AbortSignal.timeout(1) }),
  () => promisify(setTimeout)(1, "value"),
  () => {
    const emitter = new EventEmitter();
    setImmediate(() => emitter.emit("done", 1, 2));
    return once(emitter, "done");
  },
  () => assert.rejects(Promise.resolve()),
  () => crypto.subtle.digest("SHA-1", new Uint8Array(1)),
]) {
  await runAsyncCase(String(testCase), testCase);
}
