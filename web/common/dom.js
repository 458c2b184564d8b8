// Building elements. Text goes in as text, never as markup.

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

/** @type {(text: string) => (Node | string)[]} A long number may wrap, but only after a comma. */
export const wrappable = (text) =>
  text.split(/(?<=,)/).flatMap((group, index) => (index ? [html("wbr"), group] : [group]));

/**
 * The `data-key` of the element at or around `target`.
 * @param {EventTarget | null} target
 * @returns {string | null}
 */
export function keyOf(target) {
  const keyed = target instanceof Element ? target.closest("[data-key]") : null;
  return keyed?.getAttribute("data-key") ?? null;
}

/**
 * Gives `parent` these children, but keeps each old element whose attributes are unchanged. The
 * browser drops a click if its element is replaced while the mouse button is down.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old.cloneNode().isEqualNode(child.cloneNode())) patch(old, [...child.childNodes]);
    else old.replaceWith(child);
  });
}

/**
 * Like {@link patch}, and gives the focus back to the child with the same key.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  patch(parent, children);
  const heir = key && parent.querySelector(`[data-key="${key}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** @type {(id: string, text: string) => void} The same words again would be read out again. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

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
