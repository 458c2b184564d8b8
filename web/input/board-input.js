// Choosing a move on the board. A mouse or a key can play the move that is being previewed.
// A finger only picks a move, which the button Mark then plays.

import { byId } from "../common/dom.js";
import {
  boxAt,
  boxNear,
  boxOf,
  cursor,
  focusBoard,
  lineLength,
  showCursor,
} from "../panels/board.js";
import { isSecondHalfOnNewControl } from "./double-press.js";
import { Press, preventFlings } from "./press.js";

/** @import { Selection } from "../state/selection.js" */

/** A mouse may end a drag this many pixels outside the boxes. Further out, it is called off. */
const OVERSHOOT = 40;

const element = byId("board");

/** @param {Selection} selection */
export function listenToBoard(selection) {
  listenToPointer(selection);
  element.addEventListener("focusin", (event) => {
    focusBoard(boxOf(event.target));
    if (element.matches(".keyed")) selection.reach(cursor());
  });
  element.addEventListener("focusout", () => selection.stopPointing("keys"));
  // WebKit's own :focus-visible stays off after a click, however many keys follow.
  addEventListener("keydown", () => showCursor(true), { capture: true });
  addEventListener("pointerdown", () => showCursor(false), { capture: true });
}

/**
 * @param {Selection} selection
 * @param {KeyboardEvent} event
 */
export function moveOnBoard(selection, event) {
  const [from, count] = [cursor(), element.children.length];
  const to = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: from - lineLength(),
    ArrowDown: from + lineLength(),
    Home: 1,
    End: count,
  }[event.key];
  if (to === undefined || !count || element.closest("[inert], [hidden]")) return;
  event.preventDefault();
  if (event.shiftKey && !selection.anchor) selection.pick(selection.between(from, from), from);
  // Like a drag, picking stops at the end of the run.
  const isInReach = selection.anchor ? selection.between(selection.anchor, to) : true;
  focusBoard(to >= 1 && to <= count && isInReach ? to : from);
  selection.reach(cursor());
  document.activeElement?.scrollIntoView({ block: "nearest" });
}

/** @param {Selection} selection */
function listenToPointer(selection) {
  /** @type {{press: Press, from: number, hasLeftBox: boolean, dragged: Legal | null} | null} */
  let held = null;
  let isClickHandled = false;

  preventFlings(element, () => held?.press);
  element.addEventListener("pointerdown", (event) => {
    const from = event.button === 0 && event.isPrimary ? boxAt(event) : 0;
    held = from ? { press: new Press(event), from, hasLeftBox: false, dragged: null } : null;
    isClickHandled = true;
  });

  element.addEventListener("pointermove", (event) => {
    if (!held && event.pointerType === "mouse") selection.hover(boxAt(event));
  });

  // A drag goes on outside the board.
  addEventListener("pointermove", (event) => {
    if (!held) return;
    const { press, from } = held;
    const rise = press.latest.clientY - event.clientY;
    press.moveTo(event);
    if (press.kind === "swipe") {
      // It began sideways, so the browser has left the scrolling to the page.
      selection.point(null);
      scrollBy(0, rise);
    } else if (press.kind === "drag") {
      const { clientY } = press.isTouch ? press.start : event;
      const box = boxNear(
        { clientX: event.clientX, clientY },
        press.isTouch ? Infinity : OVERSHOOT,
      );
      held.hasLeftBox ||= box !== from;
      held.dragged = box ? selection.toward(from, box) : null;
      if (held.hasLeftBox) selection.point(held.dragged);
    }
  });

  addEventListener("pointerup", () => {
    if (!held) return;
    const { press, from, hasLeftBox, dragged } = held;
    held = null;
    if (press.kind === "swipe" || (press.kind === "tap" && isSecondHalfOnNewControl())) return;
    if (!hasLeftBox) {
      focusBoard(from);
      selection.choose(from, !press.isTouch);
    } else if (dragged && press.isTouch) selection.pick(dragged, from);
    else if (dragged) selection.play(dragged);
  });

  // Keys and screen readers click with no pointer.
  element.addEventListener("click", (event) => {
    const box = boxOf(event.target);
    if (box && (event.detail === 0 || !isClickHandled)) selection.choose(box, true);
    isClickHandled = false;
  });

  element.addEventListener("pointerleave", () => held || selection.stopPointing("pointer"));
  addEventListener("pointercancel", () => {
    held = null;
    selection.point(null);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") held = null;
  });
}
