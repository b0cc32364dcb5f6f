import { host, isWindows } from "../host.js";

const osName = host.getSystemProperty("os.name");
const type = isWindows ? "Windows_NT" : osName.startsWith("Mac") ? "Darwin" : osName;
const architecture = host.getSystemProperty("os.arch");

export default {
  EOL: isWindows ? "\r\n" : "\n",
  devNull: isWindows ? "\\\\.\\nul" : "/dev/null",
  arch: () => ({ amd64: "x64", x86_64: "x64", aarch64: "arm64" })[architecture] ?? architecture,
  availableParallelism: () => Number(host.getSystemProperty("processors")),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? "LE" : "BE"),
  homedir: () => host.getSystemProperty("user.home"),
  platform: () => (isWindows ? "win32" : type.toLowerCase()),
  release: () => host.getSystemProperty("os.version"),
  tmpdir: () => host.getSystemProperty("tmpDir"),
  type: () => type,
  userInfo: () => ({
    username: host.getSystemProperty("user.name"),
    homedir: host.getSystemProperty("user.home"),
  }),
};
