// Creates all DOM elements. Text is inserted only as text nodes, never as HTML.

/** @param {string} id */
export const getElement = (id) => document.getElementById(id);

/** Returns true if the page displays the desktop, and false if it displays a recorded step. */
export const isLive = () => !document.body.classList.contains("step-selected");

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children
 */
export function createElement(tag, attributes, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: object) => SVGElement} */
export const createSvgElement = (tag, attributes) =>
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

/** @type {<E extends Element>(element: E, attributes: object) => E} */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Marks `row` as the selected row of `list`, visually and for screen readers.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} row
 */
export function markRowSelected(list, row) {
  list.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
  list.setAttribute("aria-activedescendant", row?.id ?? "");
  row?.setAttribute("aria-selected", "true");
}

/**
 * Returns the row at `offset` from the selected row, clamped to the bounds of `list`.
 * @param {HTMLElement} list
 * @param {number} offset
 */
export function getRowAtOffset(list, offset) {
  const rows = [...list.children];
  const selectedIndex = rows.findIndex((row) => row.ariaSelected === "true");
  return rows[Math.max(0, Math.min(rows.length - 1, selectedIndex + offset))];
}

const KEY_ROW_OFFSETS = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -1e9,
  End: 1e9,
};

/**
 * Calls `listener` when a row of `list` is selected with the pointer or the keyboard.
 * @param {HTMLElement} list
 * @param {(row: HTMLElement) => void} listener
 */
export function addSelectionListener(list, listener) {
  // Uses mousedown, since no click event fires if the list is rerendered while the button is down.
  list.addEventListener("mousedown", (event) => {
    const row = event.target.closest("li");
    if (row) listener(row);
  });
  list.addEventListener("keydown", (event) => {
    const row = event.key in KEY_ROW_OFFSETS && getRowAtOffset(list, KEY_ROW_OFFSETS[event.key]);
    if (!row) return;
    event.preventDefault();
    listener(row);
  });
}
