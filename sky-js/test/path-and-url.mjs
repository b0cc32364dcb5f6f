import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runCase, runCases, selectRandom, generateArray } from "./cases.mjs";

const generatePosixPath = () =>
  generateArray(5, () =>
    selectRandom(["/", "/", "//", ".", "..", "a", "b.txt", ".rc", "c.tar.gz", "é f", "#?%"]),
  ).join("");

for (let i = 0; i < 150; i++) {
  const [firstPath, secondPath] = [generatePosixPath(), generatePosixPath()];
  const functionNames = [
    "basename",
    "dirname",
    "extname",
    "isAbsolute",
    "join",
    "normalize",
    "parse",
    "relative",
    "resolve",
  ];
  runCase(`path ${firstPath} ${secondPath}`, () =>
    JSON.stringify(functionNames.map((name) => path[name](firstPath, secondPath))),
  );
  runCase(`format ${firstPath}`, () => path.format(path.parse(firstPath)));
  runCase(`file URL ${firstPath}`, () => [
    pathToFileURL(firstPath).href,
    fileURLToPath(pathToFileURL(firstPath)),
  ]);
}

const generateWindowsPath = () =>
  selectRandom(["", "", "C:\\", "c:/", "D:\\", "\\\\host\\share\\", "\\"]) +
  generateArray(
    4,
    () =>
      selectRandom([".", "..", "a", "A", "b.txt", ".rc", "é f"]) +
      selectRandom(["\\", "/", "\\\\"]),
  ).join("") +
  selectRandom(["", "x.js"]);

for (let i = 0; i < 150; i++) {
  const [firstPath, secondPath] = [generateWindowsPath(), generateWindowsPath()];
  const { win32 } = path;
  const functionNames = ["dirname", "extname", "isAbsolute", "join", "normalize"];
  runCase(`win32 ${firstPath} ${secondPath}`, () =>
    JSON.stringify([
      functionNames.map((name) => win32[name](firstPath, secondPath.replace(":", ""))),
      win32.basename(firstPath),
      win32.parse(`${firstPath}y.txt`),
      win32.format(win32.parse(`${firstPath}y.txt`)),
      win32.resolve("C:\\work", firstPath, secondPath),
      win32.relative(win32.resolve("C:\\work", firstPath), win32.resolve("C:\\work", secondPath)),
    ]),
  );
}

for (let i = 0; i < 150; i++) {
  const text = [
    selectRandom(["http://", "HTTPS://", "file://", "ws:", "git://", "/", "//"]),
    selectRandom([
      "example.com",
      "u:p@Host:80",
      "bücher.example",
      "[::1]:443",
      "0x7f.1",
      "",
      "a b",
    ]),
    selectRandom(["", "/", "/a/../b c", "/x/%41/./é", "\\x"]),
    selectRandom(["", "?", "?a=1&a=2&b=c+d", "?q=é '"]),
    selectRandom(["", "#", "#x y"]),
  ].join("");
  const base = selectRandom([undefined, "https://base.example/dir/page"]);
  runCase(`URL ${text} ${base}`, () => {
    const url = new URL(text, base);
    return JSON.stringify([
      url,
      url.origin,
      url.host,
      url.pathname,
      url.hash,
      [...url.searchParams],
    ]);
  });
}

runCases(
  () => path.join("a", 1),
  () => path.basename(),
  () => path.format({ name: "a", ext: "txt" }),
  () => path.format(null),
  () => [path.sep, path.delimiter, path.posix === path],
  () => fileURLToPath("https://example.com/a"),
  () => fileURLToPath("file://server/a"),
  () => fileURLToPath("file:///a%2Fb"),
  () => fileURLToPath("file://localhost/a/../b%20c/.?x#y"),
  () => fileURLToPath("/plain/path"),
  () => fileURLToPath(1),
  () => [URL.canParse("a"), new URL("a:b") instanceof URL, typeof URL],
  () => Object.assign(new URL("http://a/"), { port: 81, pathname: "x y", search: "k=v" }).href,
  () => String(new URLSearchParams({ a: "1 2", é: "&" })),
  () => new URLSearchParams("b=2&a=1"),
);
