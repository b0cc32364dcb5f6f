// The kernel-side functions of the terminal REPL. No other cell loads this module.
import { host, stringify } from "./host.js";
import { importModule } from "./loader.js";
import { nodeRepl } from "./node-repl.js";
import { formatErrorSummary, formatValue } from "./report.js";
import { sky } from "./sky.js";

const globalObject = /** @type {any} */ (globalThis);

/** @type {unknown} */
let lastValue;

/** @type {(window: any) => string} */
const describeWindow = ({ title, app, id }) => `${stringify(title)} (${app}, id ${id})`;

/** @type {(lines: unknown[]) => string} */
const joinLines = (lines) => lines.filter(Boolean).join("\n");

/**
 * Formats a cell's final value for the user, and stores it in `_` unless the user defined `_`.
 * @param {unknown} value
 */
export function formatResult(value) {
  if (!Object.hasOwn(globalObject, "_") || Object.is(globalObject._, lastValue))
    globalObject._ = lastValue = value;
  return value === "" ? "''" : describeValue(value);
}

/** @type {(value: any) => string} */
function describeValue(value) {
  const hasFields = (/** @type {string[]} */ ...fields) =>
    value instanceof Object && fields.every((field) => Object.hasOwn(value, field));
  if (hasFields("effect", "route", "changes", "opened")) {
    const { effect, route, changes, opened, escalation, note, state } = value;
    nodeRepl.setResponseMeta({ effect: String(effect) });
    return joinLines([
      route === "none" ? effect : `${effect} via ${route}`,
      changes,
      ...opened.map((/** @type {unknown} */ window) => `opened ${describeWindow(window)}`),
      escalation && `${escalation.reason} Try: ${escalation.recommended}.`,
      note,
      state && describeValue(state),
    ]);
  }
  if (hasFields("window", "screenshots", "accessibility")) {
    return joinLines([value.accessibility?.tree ?? describeWindow(value.window), value.note]);
  }
  return hasFields("app", "text", "screenshot") ? value.text : formatValue(value);
}

/**
 * Sets the response metadata to the property names of the object at `path`. Invokes no getter
 * except that of a global.
 * @param {string[]} path
 */
function completeMembers(path) {
  const getPrototypeChain = (/** @type {any} */ value) => {
    const chain = [];
    let object = (value ?? null) === null ? null : Object(value);
    for (; object && object !== Object.prototype; object = Object.getPrototypeOf(object))
      chain.push(object);
    return chain;
  };
  let value = path.length ? globalObject[path[0]] : globalObject;
  for (const name of path.slice(1)) {
    value = getPrototypeChain(value)
      .map((object) => Object.getOwnPropertyDescriptor(object, name))
      .find(Boolean)?.value;
  }
  const isIndexed = Array.isArray(value) || ArrayBuffer.isView(value) || typeof value === "string";
  const names = getPrototypeChain(value)
    .slice(isIndexed ? 1 : 0)
    .flatMap((object) => Object.getOwnPropertyNames(object))
    .filter((name) => /^(?!__|constructor$)[\p{L}_$][\p{L}\d_$]*$/u.test(name));
  nodeRepl.setResponseMeta({ names });
}

/** Sets the response metadata to the app ids. */
async function completeAppIds() {
  const apps = await sky.list_apps();
  nodeRepl.setResponseMeta({ names: apps.map((/** @type {any} */ app) => app.id) });
}

/** @param {string} filter a substring of an id or name; if empty, selects the running apps */
async function printApps(filter) {
  /** @type {any[]} */
  const installedApps = await sky.list_apps();
  const matchingApps = installedApps.filter(({ id, displayName, isRunning }) =>
    filter
      ? filter === "*" || `${id} ${displayName}`.toLowerCase().includes(filter.toLowerCase())
      : isRunning,
  );
  const idWidth = Math.max(0, ...matchingApps.map(({ id }) => id.length));
  const lines = matchingApps.flatMap(({ id, displayName, windows }) => [
    `${id.padEnd(idWidth)}  ${displayName}`,
    ...windows.map((/** @type {any} */ window) => `  ${stringify(window.title)} (id ${window.id})`),
  ]);
  const omittedNotice = `${installedApps.length - matchingApps.length} more are installed: .apps * lists them.`;
  host.writeNotice(
    joinLines([...lines, matchingApps.length < installedApps.length ? omittedNotice : ""]) ||
      "There are no apps.",
  );
}

/** @param {string} app if empty, selects the variable `window`, or else the topmost window */
async function resolveTarget(app) {
  if (app) return { app };
  /** @type {any[]} */
  const windows = await sky.list_windows();
  const window = windows.find(({ id }) => id === globalObject.window?.id) ?? windows[0];
  if (!window)
    host.writeNotice("No window is open. Try: window = await sky.launch_app({ app: ... })");
  return window && { window };
}

/** @param {string} app */
async function printTree(app) {
  const target = await resolveTarget(app);
  const request = { ...target, include_text: true, include_screenshot: false };
  if (target) host.writeNotice(describeValue(await sky.get_window_state(request)));
}

/** @param {string} app */
async function saveScreenshots(app) {
  const target = await resolveTarget(app);
  if (!target) return;
  const fs = (await importModule("node:fs", "")).default;
  let fileNumber = 1;
  for (const { url, width, height } of (await sky.get_window_state(target)).screenshots) {
    const extension = url.startsWith("data:image/png") ? "png" : "jpeg";
    while (fs.existsSync(`shot-${fileNumber}.${extension}`)) fileNumber++;
    fs.writeFileSync(`shot-${fileNumber}.${extension}`, url.slice(url.indexOf(",") + 1), "base64");
    host.writeNotice(`Saved shot-${fileNumber}.${extension}, ${width}x${height}.`);
  }
}

/** @type {Record<string, (argument: any) => unknown>} */
const COMMANDS = { completeAppIds, completeMembers, printApps, printTree, saveScreenshots };

/**
 * Runs the function `name`. An error is reported without its stack, which has no user code.
 * @type {(name: string, argument: unknown) => Promise<void>}
 */
export async function runCommand(name, argument) {
  try {
    await COMMANDS[name](argument);
  } catch (error) {
    host.failCell(`Uncaught ${formatErrorSummary(error)}`);
  }
}
