// Building, updating and measuring elements. Text goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The `data-key` of the element at or around `target`.
 * @param {EventTarget | null} target
 * @returns {string | null}
 */
export function keyOf(target) {
  const keyed = target instanceof Element ? target.closest("[data-key]") : null;
  return keyed?.getAttribute("data-key") ?? null;
}

/** An element stands for the same control as long as these attributes stay the same. */
const IDENTITY = ["id", "data-key", "data-at", "data-line"];

/** @type {(one: Element, other: Element) => boolean} */
const isSameControl = (one, other) =>
  one.tagName === other.tagName &&
  IDENTITY.every((name) => one.getAttribute(name) === other.getAttribute(name));

/**
 * Makes the children of `parent` equal to these. Every drawing goes through it. It changes old
 * elements in place: a new one would lose the focus and a click that has begun, and be read out.
 * @param {Node} parent
 * @param {(Node | string)[]} children
 */
export function patch(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((wanted, index) => {
    const child = typeof wanted === "string" ? new Text(wanted) : wanted;
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Element && child instanceof Element && isSameControl(old, child)) {
      copyAttributes(child, old);
      patch(old, [...child.childNodes]);
    } else old.replaceWith(child);
  });
}

/** @type {(from: Element, to: Element) => void} */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

/** @type {(id: string, text: string) => void} */
export const setText = (id, text) => patch(byId(id), text ? [text] : []);

/**
 * Scrolls one list until `parts` are in view. `scrollIntoView` would move the page too.
 * @param {Element} list
 * @param {Element[]} parts From the top down.
 * @param {{above?: number, below?: number}} [room] Pixels to leave free at the list's edges.
 */
export function revealInList(list, parts, { above = 0, below = 0 } = {}) {
  if (!parts.length) return;
  const frame = list.getBoundingClientRect();
  const { top } = parts[0].getBoundingClientRect();
  const { bottom } = parts[parts.length - 1].getBoundingClientRect();
  list.scrollTop += Math.min(top - frame.top - above, Math.max(0, bottom - frame.bottom + below));
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string} id
 * @param {boolean} isOn
 */
export function enable(id, isOn) {
  byId(id).setAttribute("aria-disabled", String(!isOn));
}

/** @type {(id: string) => boolean} */
export const isEnabled = (id) => byId(id).getAttribute("aria-disabled") !== "true";

/** @type {(event: Event, selector: string) => boolean} */
export const isIn = (event, selector) =>
  event.composedPath().some((node) => node instanceof Element && node.matches(selector));

/** @typedef {{width: number, height: number}} Size */

/** @type {WeakMap<Element, Size>} Measuring during a drawing makes the browser lay the page out. */
const sizes = new WeakMap();
let textSize = 0;

/**
 * Calls `redraw` when the size of `element` changes, also from nothing.
 * @param {HTMLElement} element
 * @param {() => void} redraw
 */
export function onResize(element, redraw) {
  new ResizeObserver(([{ contentRect: size }]) => {
    const old = sizes.get(element);
    if (!size.width || (size.width === old?.width && size.height === old.height)) return;
    sizes.set(element, size);
    textSize = 0;
    requestAnimationFrame(redraw);
  }).observe(element);
}

/** @type {(element: HTMLElement) => Size} For an element that {@link onResize} watches. */
export function sizeOf(element) {
  const size = sizes.get(element) ?? element.getBoundingClientRect();
  sizes.set(element, size);
  return size;
}

/** @returns {number} The size of the page's text in pixels, which grows on a projector. */
export function rem() {
  return (textSize ||= parseFloat(getComputedStyle(document.documentElement).fontSize));
}
