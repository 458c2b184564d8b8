// Keeps the focus in a useful place when a drawing moves, hides or blocks the element that had it.

const TAB_STOP = '[tabindex="0"]';

/** @type {HTMLElement | null} */
let latest = null;
/** @type {Element | null} In a group of the class `roving`, the focus follows the one tab stop. */
let group = null;

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  latest = target;
  group = target.closest(".roving");
});

/** If what had the focus has gone, the board takes it. */
export function keepFocus() {
  if (!latest || document.querySelector("dialog[open]")) return;
  const heir = group?.querySelector(TAB_STOP) ?? latest;
  const isThere = heir.isConnected && !heir.closest("[hidden], dialog");
  const target = isThere ? heir : document.querySelector(`#board ${TAB_STOP}`);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}
