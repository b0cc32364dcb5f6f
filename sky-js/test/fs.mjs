import fs from "node:fs";
import fsp from "node:fs/promises";
import os from "node:os";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { runCase, runAsyncCase, selectRandom } from "./cases.mjs";

const root = fs.mkdtempSync(`${os.tmpdir()}/fs-`);
const generatePath = () => selectRandom(["a", "b", "c", "a/a", "a/b", "b/a", "a/b/c"]);
const describeType = (entry) =>
  [entry.isFile(), entry.isDirectory(), entry.isSymbolicLink()].join();
const listTree = () => fs.readdirSync(root, { recursive: true }).sort().join(" ");

const OPERATIONS = {
  write: (path) => fs.writeFileSync(path, "é\n"),
  writeNew: (path) => fs.writeFileSync(path, new Uint8Array([65]), { flag: "wx" }),
  append: (path) => fs.appendFileSync(path, "6869", "hex"),
  read: (path) => fs.readFileSync(path),
  readText: (path) => JSON.stringify(fs.readFileSync(pathToFileURL(path), { encoding: "utf8" })),
  exists: (path) => fs.existsSync(path),
  access: (path) => fs.accessSync(path, fs.constants.R_OK | fs.constants.W_OK),
  stat: (path) =>
    describeType(fs.statSync(path)) + (fs.lstatSync(path).isFile() && fs.statSync(path).size),
  mkdir: (path) => fs.mkdirSync(path),
  mkdirs: (path) => fs.mkdirSync(path, { recursive: true })?.replace(root, ""),
  readdir: (path) =>
    fs.readdirSync(path, { withFileTypes: true }).map((entry) => entry.name + describeType(entry)),
  rmdir: (path) => fs.rmdirSync(path),
  unlink: (path) => fs.unlinkSync(path),
  rm: (path) => fs.rmSync(path),
  rmAll: (path) => fs.rmSync(path, { recursive: true }),
  rename: (path, otherPath) => fs.renameSync(path, otherPath),
  copyFile: (path, otherPath) => fs.statSync(path).isFile() && fs.copyFileSync(path, otherPath),
  truncate: (path) => fs.truncateSync(path, 2),
  realpath: (path) => fs.realpathSync(path).endsWith(path.slice(root.length)),
  readlink: (path) => fs.readlinkSync(path),
};

for (let i = 0; i < 700; i++) {
  const [name, path, otherPath] = [
    selectRandom([...Object.keys(OPERATIONS), "mkdirs", "write"]),
    generatePath(),
    generatePath(),
  ];
  runCase(`${i} ${name} ${path} ${otherPath} in [${listTree()}]`, () =>
    OPERATIONS[name](`${root}/${path}`, `${root}/${otherPath}`),
  );
}

const file = `${root}/tree/leaf/file`;
for (const testCase of [
  () => fsp.mkdir(`${root}/tree/leaf`, { recursive: true }).then(() => fsp.writeFile(file, "text")),
  () => fsp.cp(`${root}/tree`, `${root}/copy`, { recursive: true }).then(listTree),
  () => fsp.cp(`${root}/tree`, `${root}/other`),
  () => fsp.cp(`${root}/tree`, `${root}/tree/leaf/inner`, { recursive: true }),
  () => fsp.copyFile(file, `${root}/copy/leaf/file`, fs.constants.COPYFILE_EXCL),
  () => fsp.utimes(file, 5, new Date(7000)).then(async () => (await fsp.stat(file)).mtime),
  () => fsp.rm(`${root}/absent`, { force: true }),
  () =>
    fsp
      .readFile(`${root}/absent`)
      .catch((error) => JSON.stringify([error.message, error]).replaceAll(root, "")),
  () => fsp.readFile(file, "unknown"),
  () => fsp.readFile(""),
  () => fsp.readFile({}),
  () => fsp.readFile("a\0b"),
  () => fs.writeFileSync(file, { a: 1 }),
  () => fs.statSync(`${root}/absent`, { throwIfNoEntry: false }),
  () => fs.readFile(file),
  () => promisify(fs.readFile)(file, "base64"),
  () => new Promise((resolve) => fs.stat(`${root}/absent`, (error) => resolve(error.code))),
]) {
  await runAsyncCase(String(testCase), testCase);
}

fs.rmSync(root, { recursive: true });
