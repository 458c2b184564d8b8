// Choosing a move on the move map.

import { byId, keyOf } from "../common/dom.js";
import { bestOnMap, moveAt, neighbour, revealCursor } from "../panels/map.js";
import { Press, preventFlings } from "./press.js";

/** @import { Selection } from "../state/selection.js" */

/** @type {Record<string, number[]>} Steps across and up, by key and by the button for a finger. */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const element = byId("map");

/** @param {Selection} selection */
export function listenToMap(selection) {
  /** @type {Press | null} The latest, also once it has ended. */
  let press = null;

  preventFlings(element, () => press);
  element.addEventListener("pointerdown", (event) => (press = new Press(event)));
  element.addEventListener("pointermove", (event) => {
    press?.moveTo(event);
    if (event.pointerType === "mouse") selection.point(moveAt(event));
    // A finger that slides over the map reaches cells too small to tap.
    else if (event.buttons && press?.kind !== "tap") selection.point(moveAt(event));
  });
  element.addEventListener("pointerup", (event) => {
    if (press?.isTouch) selection.pick(moveAt(press.kind === "tap" ? press.start : event));
  });
  element.addEventListener("pointerleave", () => selection.point(null));
  element.addEventListener("blur", () => selection.point(null));
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) selection.point(bestOnMap());
  });
  element.addEventListener("click", (event) => {
    // A finger only picks, which it has done by now.
    if (press?.isTouch) return;
    const move = moveAt(press?.kind === "tap" ? press.start : event);
    if (move) selection.play(move);
    else selection.pick(null);
  });
  element.addEventListener("keydown", (event) => {
    const from = selection.previewed;
    const direction = DIRECTIONS[event.key];
    if (event.altKey || event.metaKey || (!direction && !["Enter", " "].includes(event.key)))
      return;
    event.preventDefault();
    // Holding a key down must not play move after move.
    if (event.repeat && !direction) return;
    if (!from) selection.point(bestOnMap());
    else if (direction) selection.point(neighbour(from, direction) ?? from);
    else selection.play(from);
    revealCursor();
  });
  listenToMapButtons(selection);
}

/** @param {Selection} selection */
function listenToMapButtons(selection) {
  // A cell can be far smaller than a fingertip, so four buttons move the pick as the arrow keys do.
  byId("map-aim").addEventListener("click", (event) => {
    const key = keyOf(event.target);
    const { picked } = selection;
    if (!key || !picked) return;
    selection.pick(neighbour(picked, DIRECTIONS[key]) ?? picked);
    revealCursor();
  });

  // Best move stands for its cell: a finger picks it, and a mouse or a key plays it.
  const best = byId("map-best");
  let isTouch = false;
  best.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
  best.addEventListener("click", (event) => {
    const move = bestOnMap();
    if (!move) return;
    if (isTouch && event.detail) selection.pick(move);
    else selection.play(move);
    revealCursor();
  });
}
