import { checkType } from "../errors.js";
import { normalizeSeparators } from "../host.js";
import { URL, URLSearchParams } from "../web/url.js";
import { fileURLToPath, pathToHref } from "./file-url.js";
import path from "./path.js";

/** @param {string} file */
function pathToFileURL(file) {
  checkType("path", file, "string");
  const absolutePath = path.resolve(file);
  const needsTrailingSlash =
    normalizeSeparators(file).endsWith("/") && !absolutePath.endsWith(path.sep);
  return new URL(pathToHref(needsTrailingSlash ? `${absolutePath}/` : absolutePath));
}

export default { URL, URLSearchParams, fileURLToPath, pathToFileURL };
