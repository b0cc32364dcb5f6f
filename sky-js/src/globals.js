import { defineGlobal } from "./bindings.js";
import { console } from "./console.js";
import { host, loadModule } from "./host.js";
import { createRequire } from "./loader.js";
import { nodeRepl } from "./node-repl.js";
import { sky } from "./sky.js";
import * as timers from "./timers.js";

const globalObject = /** @type {any} */ (globalThis);

/** Maps each lazily loaded global to the module that defines it. */
const LAZY_GLOBAL_MODULES = {
  AbortController: "web/abort.js",
  AbortSignal: "web/abort.js",
  Buffer: "node/buffer.js",
  DOMException: "web/dom-exception.js",
  Event: "web/event-target.js",
  EventTarget: "web/event-target.js",
  URL: "web/url.js",
  URLSearchParams: "web/url.js",
  atob: "web/base64.js",
  btoa: "web/base64.js",
  crypto: "web/crypto.js",
  performance: "web/performance.js",
  structuredClone: "web/structured-clone.js",
};

Object.assign(globalObject, timers, {
  console,
  global: globalObject,
  nodeRepl,
  require: createRequire("cell"),
  sky,
});

for (const [name, path] of Object.entries(LAZY_GLOBAL_MODULES)) {
  Object.defineProperty(globalObject, name, {
    get: () => loadModule(path)[name],
    set(value) {
      defineGlobal(name, value);
    },
    configurable: true,
  });
}

/** The globals that most scripts depend on. */
const MONITORED_GLOBALS = ["Array", "Error", "JSON", "Object", "Promise", "console", "nodeRepl"];

const previousValues = MONITORED_GLOBALS.map((name) => globalObject[name]);

/** Reports each monitored global that was replaced since the previous call. */
export function reportReplacedGlobals() {
  // An index loop does not depend on Array.prototype, which a cell may have altered.
  for (let i = 0; i < MONITORED_GLOBALS.length; i++) {
    const name = MONITORED_GLOBALS[i];
    if (Object.is(globalObject[name], previousValues[i])) continue;
    previousValues[i] = globalObject[name];
    host.writeReport(
      `[This cell replaced the global ${name}, also for later cells. js_reset restores it.]`,
    );
  }
}
