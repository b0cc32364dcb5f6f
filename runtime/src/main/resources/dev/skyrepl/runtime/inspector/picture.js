// The picture of a window, and what is drawn over it, all in the window's own coordinates.
import { byId, makeSvg, set } from "./dom.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect
 * @typedef {{ url: string, place: Rect }} Layer
 * @typedef {{ x: number, y: number, bounds?: Rect }} Mark
 */

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
const ARROW = "l0 21 5.5-5 4 9 4-2-4-8.5 7.5-0.5z";
const picture = byId("picture");
let marked;

/**
 * Shows a window and its popups, which may reach beyond it.
 * @param {Layer[]} layers
 * @param {string} [note]
 */
export function showPicture(layers, note = "") {
  byId("note").textContent = note;
  picture.toggleAttribute("hidden", layers.length === 0);
  const images = byId("layers");
  // An image that is kept shows its old pixels until the new ones are decoded.
  while (images.children.length > layers.length) images.lastChild.remove();
  layers.forEach(({ url, place }, i) =>
    set(images.children[i] ?? images.appendChild(makeSvg("image", {})), { href: url, ...place }),
  );
  if (layers.length === 0) return;
  const places = layers.map((layer) => layer.place);
  const left = Math.min(...places.map(({ x }) => x));
  const top = Math.min(...places.map(({ y }) => y));
  const width = Math.max(...places.map((place) => place.x + place.width)) - left;
  const height = Math.max(...places.map((place) => place.y + place.height)) - top;
  set(picture, { viewBox: `${left} ${top} ${width} ${height}`, width, height });
}

/** @type {(which: "hovered" | "chosen", bounds?: Rect) => void} */
export const outline = (which, bounds) => void set(byId(which), bounds ?? NOWHERE);

/**
 * Marks where an action went: at its targets, or else where its keys did.
 * @param {{ aims: Mark[], focus?: Mark }} [account]
 */
export function showCursor(account) {
  if (account === marked) return;
  marked = account;
  const marks = account?.aims.length ? account.aims : account?.focus ? [account.focus] : [];
  byId("cursor").replaceChildren(
    ...marks
      .filter(({ bounds }) => bounds?.width !== 0)
      .flatMap(({ x, y, bounds }) => [
        makeSvg("rect", bounds ?? NOWHERE),
        makeSvg("path", { d: `M${x} ${y}${ARROW}` }),
      ]),
  );
}

/**
 * Where in the window a pointer event happened.
 * @param {MouseEvent} event
 */
export const pointOf = (event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
