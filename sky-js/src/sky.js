import { defineHiddenProperty, getCallingCellId, host, parse, stringify } from "./host.js";

/** The error that a rejected or failed `sky` call throws. */
export class SkyError extends Error {
  code = "invalid_argument";
  /** Whether input reached the desktop: "no", "yes" or "unknown". */
  sent = "no";

  static {
    defineHiddenProperty(this.prototype, "name", "SkyError");
  }
}

/** @type {(key: string, value: unknown) => unknown} */
function replaceJsonValue(key, value) {
  if (value instanceof RegExp) return { regexp: value.source, flags: value.flags };
  if (value instanceof Promise)
    throw new TypeError(`${key || "the argument"} is a promise; await it first`);
  // JSON would serialize NaN and Infinity as null, which is treated as an omitted field.
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TypeError(`${key} is ${value}`);
  return value;
}

/**
 * Parses `json`, and attaches the screenshot `urls` as hidden properties.
 * @type {(json: string, urls: ArrayLike<string>) => unknown}
 */
function parseResult(json, urls) {
  const result = parse(json);
  for (let i = 0; i < urls.length; i++) {
    defineHiddenProperty((result.state ?? result).screenshots[i], "url", urls[i]);
  }
  return result;
}

/** @type {(method: string, args: unknown) => Promise<unknown>} */
function callMethod(method, args) {
  // Created synchronously, so that the stack trace contains the caller's line.
  const skyError = new SkyError();
  return new Promise((resolve, reject) => {
    /** @type {(code: string, sent: string, message: string) => void} */
    const rejectCall = (code, sent, message) => {
      defineHiddenProperty(skyError, "message", message);
      reject(Object.assign(skyError, { code, sent }));
    };
    try {
      const json = stringify(args ?? {}, replaceJsonValue) ?? "null";
      /** @type {(resultJson: string, urls: ArrayLike<string>) => void} */
      const resolveCall = (resultJson, urls) => resolve(parseResult(resultJson, urls));
      host.callSky(getCallingCellId(), method, json, resolveCall, rejectCall);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      const message = `${method} cannot take this argument: ${cause}. Nothing was sent.`;
      rejectCall("invalid_argument", "no", message);
    }
  });
}

/** @type {Record<string, unknown>} */
const members = {
  target:
    { Windows: "windows", Mac: "mac" }[host.getSystemProperty("os.name").split(" ")[0]] ?? "linux",
};

for (const method of host.listSkyMethods().split(" ")) {
  members[method] = { [method]: (/** @type {unknown} */ args) => callMethod(method, args) }[method];
}

members.documentation = async (/** @type {any} */ topic) =>
  host.getDocumentation(String(topic?.topic ?? topic ?? ""));

// As the prototype, this proxy intercepts only missing names. A name with no close match is
// undefined.
const suggestionProxy = new Proxy(
  {},
  {
    get(target, name, receiver) {
      const suggestion =
        typeof name === "string" &&
        !(name in target) &&
        host.findClosestMatch(name, Object.keys(members).join(" "));
      if (suggestion) throw new SkyError(`sky has no ${name}. Did you mean sky.${suggestion}?`);
      return Reflect.get(target, name, receiver);
    },
  },
);

export const sky = Object.setPrototypeOf(members, suggestionProxy);
