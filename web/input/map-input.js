// Choosing a move on the move map.

import { byId, isEnabled, keyOf } from "../common/dom.js";
import { bestOnMap, firstOnMap, holdMapStill, moveAt, neighbour } from "../panels/map.js";
import { isSecondHalfOnNewControl } from "./double-press.js";
import { Press, preventFlings } from "./press.js";

/** @import { Selection } from "../state/selection.js" */

/** @type {Record<string, number[]>} Steps across and up, by key and by the button for a finger. */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const element = byId("map");

/** @param {Selection} selection */
export function listenToMap(selection) {
  listenToPointer(selection);
  listenToKeys(selection);
  listenToMapButtons(selection);
}

/** @param {Selection} selection */
function listenToPointer(selection) {
  /** @type {Press | null} The latest, also once it has ended. */
  let press = null;
  /** @type {Spot | null} Where the mouse is, while it is what aims at the map. */
  let mouse = null;
  /** @type {(event: Spot) => Legal | null} A press that only slips stays on its first cell. */
  const movePressed = (event) => moveAt(press?.kind === "tap" ? press.start : event);
  const stopAiming = () => {
    mouse = null;
    holdMapStill(false);
  };

  preventFlings(element, () => press);
  element.addEventListener("pointerdown", (event) => {
    press = new Press(event);
    holdMapStill(true);
  });
  element.addEventListener("pointermove", (event) => {
    press?.moveTo(event);
    holdMapStill(true);
    if (event.pointerType === "mouse") mouse = event;
    // A finger that slides over the map reaches cells too small to tap.
    if (event.buttons ? press?.kind !== "tap" : mouse) selection.point(moveAt(event));
  });
  // The wheel brings another cell under a mouse that has not moved.
  addEventListener("scroll", () => mouse && selection.previewed && selection.point(moveAt(mouse)), {
    capture: true,
  });
  element.addEventListener("pointerup", (event) => {
    if (!press?.isTouch) return;
    if (press.kind !== "tap" || !isSecondHalfOnNewControl()) selection.pick(movePressed(event));
  });
  element.addEventListener("click", (event) => {
    // A finger only picks, which it has done by now.
    if (press?.isTouch) return;
    const move = movePressed(event);
    if (move) selection.play(move);
    else selection.pick(null);
  });
  element.addEventListener("pointerleave", () => (stopAiming(), selection.stopPointing("pointer")));
  addEventListener("keydown", stopAiming, { capture: true });
}

/** @param {Selection} selection */
function listenToKeys(selection) {
  element.addEventListener("blur", () => selection.stopPointing("keys"));
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) selection.point(firstOnMap(), "keys");
  });
  element.addEventListener("keydown", (event) => {
    const from = selection.previewed;
    const direction = DIRECTIONS[event.key];
    if (event.altKey || event.metaKey || (!direction && !["Enter", " "].includes(event.key)))
      return;
    event.preventDefault();
    if (!from) selection.point(firstOnMap(), "keys");
    else if (direction) selection.point(neighbour(from, direction) ?? from, "keys");
    else selection.play(from);
  });
}

/** @param {Selection} selection */
function listenToMapButtons(selection) {
  // A cell can be far smaller than a fingertip, so four buttons move the pick as the arrow keys do.
  byId("map-aim").addEventListener("click", (event) => {
    const key = keyOf(event.target);
    const { picked } = selection;
    if (!key || !picked) return;
    selection.pick(neighbour(picked, DIRECTIONS[key]) ?? picked);
  });

  // Mark best stands for its cell: a finger picks it, and a mouse or a key plays it.
  const best = byId("map-best");
  let isTouch = false;
  best.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
  best.addEventListener("click", (event) => {
    const move = bestOnMap();
    if (!move || !isEnabled("map-best")) return;
    selection.pick(move);
    if (!isTouch || !event.detail) selection.play(move);
  });
}
