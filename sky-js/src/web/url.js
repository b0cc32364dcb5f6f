// core-js implements the parsing. It is slow to load, so it is loaded on first use of either class.
import { requireBundled } from "../bundled.js";
import { createCodedError } from "../errors.js";
import { host } from "../host.js";

const URL_COMPONENTS = [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "searchParams",
  "hash",
];
const customSymbol = Symbol.for("nodejs.util.inspect.custom");

/** @type {Record<string, any> | undefined} */
let classes;

/** @returns {Record<string, any>} */
function loadClasses() {
  const URL = requireBundled("core-js-pure/web/url");
  const URLSearchParams = requireBundled("core-js-pure/web/url-search-params");
  /** @type {(this: any, depth: number, options: object, inspect: Function) => string} */
  URL.prototype[customSymbol] = function (_depth, options, inspect) {
    return `URL ${inspect(Object.fromEntries(URL_COMPONENTS.map((component) => [component, this[component]])), options)}`;
  };
  /** @type {(this: any, depth: number, options: object, inspect: Function) => string} */
  URLSearchParams.prototype[customSymbol] = function (_depth, _options, inspect) {
    const pairs = [...this].map(([name, value]) => `${inspect(name)} => ${inspect(value)}`);
    return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(", ")} ` : ""}}`;
  };
  return { URL, URLSearchParams };
}

/** @type {(name: string) => any} */
function createLazyClass(name) {
  const getImplementation = () => (classes ??= host.loadUninterruptibly(loadClasses))[name];
  const proxyTarget = { [name]: function () {} }[name];
  return new Proxy(proxyTarget, {
    get: (_, key) => getImplementation()[key],
    construct(_, args, subclass) {
      try {
        return Reflect.construct(getImplementation(), args, subclass);
      } catch (error) {
        if (name !== "URL" || !(error instanceof TypeError)) throw error;
        throw Object.assign(createCodedError(TypeError, "ERR_INVALID_URL", "Invalid URL"), {
          input: String(args[0]),
        });
      }
    },
  });
}

export const URL = createLazyClass("URL");
export const URLSearchParams = createLazyClass("URLSearchParams");
