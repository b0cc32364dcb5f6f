import { createInvalidTypeError } from "./errors.js";
import { getCallingCellId, host, loadModule, parse, runningCell, stringify } from "./host.js";
import { formatValue } from "./report.js";

/** @param {string} text */
export function writeText(text) {
  if (getCallingCellId() === runningCell.id) runningCell.hasOutput = true;
  host.writeText(text);
}

/** @param {any} image */
function emitImageSource(image) {
  const source = image?.bytes ?? image?.url ?? image?.href ?? image;
  if (ArrayBuffer.isView(source)) {
    host.emitImageBytes(source);
  } else if (source instanceof ArrayBuffer) {
    host.emitImageBytes(new Uint8Array(source));
  } else if (typeof source === "string" && /^data:/i.test(source.slice(0, 5))) {
    host.emitImageUrl(source);
  } else if (typeof source === "string" && /^file:/i.test(source)) {
    const path = loadModule("node/file-url.js").fileURLToPath(source);
    host.emitImageBytes(loadModule("node/fs/system.js").readBytes(path));
  } else {
    const expected = "bytes, { bytes }, a data: or file: URL, or a sky screenshot";
    throw createInvalidTypeError("image", expected, image);
  }
}

export const nodeRepl = Object.freeze({
  get cwd() {
    return host.getWorkingDirectory();
  },
  homeDir: host.getSystemProperty("user.home"),
  tmpDir: host.getSystemProperty("tmpDir"),
  get requestMeta() {
    return parse(host.getRequestMeta());
  },
  env: Object.freeze({}),

  /** @param {unknown} value */
  write(value) {
    writeText(formatValue(value));
  },

  /** @param {any} image */
  async emitImage(image) {
    emitImageSource(typeof image?.then === "function" ? await image : image);
  },

  /** @param {unknown} meta */
  setResponseMeta(meta) {
    if (typeof meta !== "object" || meta === null || Array.isArray(meta)) {
      throw createInvalidTypeError("meta", "a plain object", meta);
    }
    host.setResponseMeta(stringify(meta));
  },
});
