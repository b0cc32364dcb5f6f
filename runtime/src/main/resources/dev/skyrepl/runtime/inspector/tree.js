// The accessibility tree, its highlighting in the screenshot, and the code snippet for an element.
import { sendRequest } from "./api.js";
import { getElement, createElement, isLive, addSelectionListener, markRowSelected } from "./dom.js";
import { setOutline, toWindowPoint } from "./screenshot.js";

/**
 * @typedef {{ key: number, depth: number, role: string, name: string, value: string,
 *   flags: string[], bounds: import("./screenshot.js").Rect }} TreeElement
 */

const treeList = getElement("tree");
const codeElement = getElement("code");
const copyButton = getElement("copy");
const HINT_TEXT = codeElement.textContent;

/** @type {TreeElement[]} */
let elements = [];
/** @type {number | undefined} */
let windowId;
/** @type {number | undefined} */
let selectedKey;
/** @type {number | undefined} */
let hoveredKey;

const getRow = (element) => element && getElement(`element${element.key}`);
const findElementByRow = (row) => elements.find(({ key }) => `element${key}` === row?.id);

/**
 * @param {number | undefined} id the window id
 * @param {TreeElement[]} tree
 */
export function showTree(id, tree) {
  if (id === windowId && JSON.stringify(tree) === JSON.stringify(elements)) return;
  if (id !== windowId) selectedKey = undefined;
  windowId = id;
  elements = tree;
  renderTree();
}

function renderTree() {
  const filterText = getElement("filter").value.trim().toLowerCase();
  const matchesFilter = ({ role, name, value }) =>
    `${role} ${name} ${value}`.toLowerCase().includes(filterText);
  treeList.replaceChildren(...elements.filter(matchesFilter).map(createRow));
  const selectedElement = elements.find(({ key }) => key === selectedKey);
  markRowSelected(treeList, getRow(selectedElement));
  setOutline("selected", selectedElement?.bounds);
  setHoveredElement(elements.find(({ key }) => key === hoveredKey));
}

/** @param {TreeElement} element */
function createRow({ key, depth, role, name, value, flags }) {
  const row = createElement(
    "li",
    { id: `element${key}`, role: "treeitem", "aria-level": depth + 1, title: name || value },
    createElement("span", { class: "role" }, role),
    " ",
    createElement("bdi", {}, name),
    " ",
    createElement("bdi", { class: "success" }, value),
    createElement("span", { class: "muted" }, flags.length ? ` (${flags.join(", ")})` : ""),
  );
  row.style.setProperty("--depth", String(depth));
  return row;
}

/** Returns the smallest element under the pointer. A menu item has priority, since it is on top. */
function findElementAtPointer(event) {
  const { x, y } = toWindowPoint(event);
  const getArea = ({ bounds }) => bounds.width * bounds.height;
  const candidates = elements
    .filter(({ bounds: b }) => x >= b.x && y >= b.y && x < b.x + b.width && y < b.y + b.height)
    .sort((a, b) => getArea(a) - getArea(b));
  return candidates.find(({ role }) => role === "menu item") ?? candidates[0];
}

/** @param {TreeElement} [element] */
function setHoveredElement(element) {
  hoveredKey = element?.key;
  treeList.querySelector(".hovered")?.classList.remove("hovered");
  getRow(element)?.classList.add("hovered");
  setOutline("hovered", element?.bounds);
}

/** @param {TreeElement} [element] */
async function selectElement(element) {
  if (!element) return;
  selectedKey = element.key;
  markRowSelected(treeList, getRow(element));
  getRow(element)?.scrollIntoView({ block: "nearest" });
  setOutline("selected", element.bounds);
  const response = await sendRequest("pick", { window: windowId, key: element.key }).catch(
    (error) => error,
  );
  if (selectedKey !== element.key) return;
  codeElement.textContent = response.code ?? response.message ?? HINT_TEXT;
  copyButton.disabled = !response.code;
  copyButton.textContent = "Copy";
}

async function copyCode() {
  getSelection().selectAllChildren(codeElement);
  await navigator.clipboard.writeText(codeElement.textContent);
  copyButton.textContent = "Copied";
}

const screenshotElement = getElement("screenshot");

screenshotElement.addEventListener("pointermove", (event) => {
  const element = isLive() ? findElementAtPointer(event) : undefined;
  setHoveredElement(element);
  getRow(element)?.scrollIntoView({ block: "nearest" });
});
screenshotElement.addEventListener(
  "mousedown",
  (event) => isLive() && selectElement(findElementAtPointer(event)),
);
treeList.addEventListener("pointermove", (event) =>
  setHoveredElement(findElementByRow(event.target.closest("li"))),
);
for (const container of [screenshotElement, treeList])
  container.addEventListener("pointerleave", () => setHoveredElement());
addSelectionListener(treeList, (row) => selectElement(findElementByRow(row)));
treeList.addEventListener(
  "keydown",
  (event) => event.key === "Enter" && !copyButton.disabled && copyCode(),
);
copyButton.addEventListener("click", copyCode);
getElement("filter").addEventListener("input", renderTree);
