import { randomInteger, runCase, runCases, selectRandom, generateArray } from "./cases.mjs";

const ENCODINGS = [
  "utf8",
  "UTF-8",
  "utf16le",
  "latin1",
  "binary",
  "ascii",
  "hex",
  "base64",
  "base64url",
];
const generateText = () =>
  generateArray(6, () =>
    selectRandom(["a", "Zm9v", "0f", "=", "-_", "+/", " ", "é", "€", "😀"]),
  ).join("");
const generateBytes = () =>
  Buffer.from(generateArray(12, () => selectRandom([randomInteger(256), 97, 98])));
const generateOffset = () => selectRandom([0, 1, 2, 5, 11, 40, -1]);
const NUMBER_TYPES = [
  "UInt8",
  "Int8",
  "UInt16LE",
  "Int16BE",
  "Uint32BE",
  "Int32LE",
  "FloatLE",
  "DoubleBE",
  "UIntLE",
  "IntBE",
];

for (let i = 0; i < 120; i++) {
  const [encoding, data, startOffset, endOffset, type] = [
    selectRandom(ENCODINGS),
    generateBytes(),
    generateOffset(),
    generateOffset(),
    selectRandom(NUMBER_TYPES),
  ];
  // Node's handling of other characters in hex or base64 is an implementation detail of its
  // decoder.
  const string = /hex|base64/.test(encoding)
    ? generateText()
        .replace(/[^ -~]/gu, "")
        .replace(/=+(?=.)/g, "")
    : generateText();
  const label = `${encoding} ${JSON.stringify(string)} <${data.toString("hex")}> ${startOffset} ${endOffset}`;
  const mutateCopy = (mutate) => {
    const copy = Buffer.from(data);
    return [mutate(copy), copy];
  };
  const size = 1 + randomInteger(6);
  const number = selectRandom([0, 1, -1, 200, 70000, -(2 ** 31), 2 ** 40, 1.5]);
  runCase(`from ${label}`, () => Buffer.from(string, encoding));
  runCase(`toString ${label}`, () =>
    JSON.stringify([data.toString(encoding), data.toString(encoding, startOffset, endOffset)]),
  );
  runCase(`slice ${label}`, () => [data.slice(startOffset, endOffset), data.subarray(startOffset)]);
  runCase(`search ${label}`, () => [
    data.indexOf("a", startOffset),
    data.lastIndexOf("ab", endOffset),
    data.includes(98),
  ]);
  runCase(`write ${label}`, () => mutateCopy((copy) => copy.write(string, startOffset, encoding)));
  runCase(`fill ${label}`, () => mutateCopy((copy) => copy.fill("xé", startOffset, endOffset)));
  runCase(`copy ${label}`, () =>
    mutateCopy((copy) =>
      Buffer.from("0123456789ab").copy(copy, Math.abs(startOffset), Math.abs(endOffset) % 12),
    ),
  );
  runCase(`compare ${label}`, () => [
    data.compare(Buffer.from(string)),
    data.equals(Buffer.from(data)),
  ]);
  runCase(`read${type} ${size} ${label}`, () => data[`read${type}`](startOffset, size));
  runCase(`write${type} ${size} ${number} ${label}`, () =>
    mutateCopy((copy) => copy[`write${type}`](number, startOffset, size)),
  );
}

runCases(
  () => Buffer.from(5),
  () => Buffer.from(),
  () => Buffer.from("a", "unknown"),
  () => Buffer.from("a\ud800b"),
  () => Buffer.from([1, 257, -1, "7"]),
  () => Buffer.from(new Uint16Array([1, 258])),
  () => Buffer.from(new Uint8Array([1, 2, 3]).buffer, 1, 1),
  () => Buffer.from(new ArrayBuffer(2), 3),
  () => Buffer.from(JSON.parse(JSON.stringify(Buffer.from("ab")))),
  () => Buffer.alloc(-1),
  () => Buffer.alloc("1"),
  () => Buffer.alloc(5, "YWI=", "base64"),
  () => ["41Ĵ32", "4é42"].map((text) => Buffer.from(text, "hex")),
  () =>
    ["QUŁJD", "QUéJD", "QU😀JD", "QQ==QQ==", "Q=UJD"].map((text) => Buffer.from(text, "base64")),
  () => Buffer.concat([Buffer.from("a"), new Uint8Array([2])], 4),
  () => Buffer.concat(["a"]),
  () => Buffer.concat("a"),
  () => [Buffer.byteLength("é€"), Buffer.byteLength("YWI=", "base64"), Buffer.isEncoding("x")],
  () => [
    Buffer.alloc(1) instanceof Buffer,
    Buffer.alloc(1) instanceof Uint8Array,
    Buffer.isBuffer(new Uint8Array()),
  ],
  () => [
    Buffer.alloc(8, 255).readBigInt64LE(),
    Buffer.from("abcd").swap16(),
    `${Buffer.from("é")}`,
  ],
  () => Buffer.alloc(8).writeBigUInt64BE(-1n),
  () => Buffer.alloc(3).swap16(),
  () => [btoa("é"), atob(" YW\nI= "), atob("YQ")],
  () => btoa("€"),
  () => atob("*"),
  () => new TextDecoder().decode(Buffer.from("xé").subarray(1)),
  () => new TextEncoder().encode("é"),
);
