// The live view: the desktop's window list and the displayed window.
import { sendRequest } from "./api.js";
import { getElement, createElement, isLive, setAttributes } from "./dom.js";
import { showCursor, showScreenshot } from "./screenshot.js";
import { showTree } from "./tree.js";

const NO_WINDOW_MESSAGE = "No window is open yet.";
const NO_CONSENT_MESSAGE = "A window is listed once its app is authorized.";

/** The window that the user selected. If undefined, the view follows the actions. */
let pinnedWindow;
/** The last call that targeted a window. */
let lastCall;
/** The windows from the last refresh, topmost first. */
let openWindows = [];
let version;
let renderedWindowsJson = "";

/** @param {any} call a call that has just completed */
export function trackCall(call) {
  if (call.account?.window ?? call.window) lastCall = call;
}

/** Forces the next refresh to render the entire view. */
export function invalidateView() {
  version = undefined;
}

/** Returns the dialog of the last target window, else that window, else the topmost window. */
function findFollowedWindow() {
  const targetWindow = lastCall?.account?.window ?? lastCall?.window;
  if (targetWindow)
    return (
      openWindows.find(({ owner }) => owner === targetWindow.id) ??
      lastCall.verdict?.opened[0] ??
      targetWindow
    );
  // On the user's desktop, the topmost window is the browser that displays this page.
  return openWindows.find(({ title }) => !title.includes(document.title));
}

export async function refreshView() {
  if (!isLive()) return;
  const requestedWindow = pinnedWindow ?? findFollowedWindow();
  let view;
  try {
    view = await sendRequest("view", {
      window: requestedWindow?.id,
      app: requestedWindow?.app,
      includeTree: true,
      cachedVersion: version,
    });
  } catch (error) {
    if (isLive()) getElement("note").textContent = error.message;
    return invalidateView();
  }
  if (!isLive()) return;
  version = view.version;
  openWindows = view.windows.filter(({ allowed }) => allowed).map(({ window }) => window);
  renderWindowList(view);
  if (!view.window) {
    showScreenshot([], view.windows.length ? NO_CONSENT_MESSAGE : NO_WINDOW_MESSAGE);
    showTree(undefined, []);
  } else if (view.contents) {
    showScreenshot(view.contents.screenshot, view.contents.note);
    showTree(view.window.id, view.contents.tree);
  }
  const actionRecord = lastCall?.account;
  showCursor(actionRecord?.window?.id === view.window?.id ? actionRecord : undefined);
}

/** Renders the buttons in id order, so that a button does not move when its window is raised. */
function renderWindowList({ windows, window: displayedWindow }) {
  const entries = windows
    .map(({ window: { id, app, title }, allowed }) => ({ id, app, title, allowed }))
    .sort((a, b) => a.id - b.id);
  const windowBar = getElement("windows");
  if (renderedWindowsJson !== JSON.stringify(entries)) {
    renderedWindowsJson = JSON.stringify(entries);
    const focusedId = windowBar.contains(document.activeElement) && document.activeElement.id;
    windowBar.replaceChildren(...entries.map(createWindowButton));
    if (focusedId) getElement(focusedId)?.focus();
  }
  for (const button of windowBar.children) {
    setAttributes(button, { "aria-pressed": button.id === `window${displayedWindow?.id}` });
  }
}

function createWindowButton({ id, app, title, allowed }) {
  const button = createElement(
    "button",
    { id: `window${id}`, title: allowed ? `${app}: ${title}` : `${app} is not allowed` },
    createElement("bdi", {}, title || app),
  );
  button.disabled = !allowed;
  button.addEventListener("click", () => pinWindow({ id, app }));
  return button;
}

function pinWindow(window) {
  pinnedWindow = window;
  setAttributes(getElement("follow"), { "aria-pressed": !window });
}

getElement("follow").addEventListener("click", () => pinWindow(undefined));
