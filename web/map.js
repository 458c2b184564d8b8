// The move map: every legal move, by where it starts and how long it is. Choosing one on it.

import { byId, enable, keyOf, sizeOf, svg } from "./dom.js";
import { Grid, mapPicture } from "./map-picture.js";
import { Press, preventFlings } from "./press.js";
import * as words from "./words.js";

/** @import { Spot } from "./press.js" */
/** @import { Selection } from "./selection.js" */

/** @type {Record<string, number[]>} Steps across and up, by key and by the button for a finger. */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const element = byId("map");
/** In its coordinates, x counts boxes and y counts length. */
const plane = /** @type {SVGGraphicsElement} */ (svg("g", { id: "map-plane" }));
const cursor = svg("g");
/** @type {{grid: Grid, legal: Legal[], scores: Map<string, Scored>, best: Legal | null} | null} */
let drawn = null;

/** @param {View} view */
export function drawMap({ position, analysis }) {
  const { width: across, height: down } = sizeOf(element);
  const grid = new Grid(position, across, down);
  const scores = new Map(analysis?.moves.map((scored) => [scored.name, scored]));
  const best = position.legal.find(({ name }) => name === analysis?.moves[0]?.name) ?? null;
  drawn = { grid, legal: position.legal, scores, best };

  const { left, floor, width, height } = grid;
  plane.setAttribute("transform", `matrix(${width} 0 0 ${-height} ${left} ${floor})`);
  const picture = mapPicture(grid, position, scores);
  const frame = { width: across, height: grid.total, role: "none" };
  element.replaceChildren(svg("svg", frame, picture, plane, cursor));
  element.classList.toggle("tall", grid.total > down);
  enable("map-best", best !== null);
  element.setAttribute("aria-busy", String(!analysis));
  byId("legend-side").textContent = `For Player ${position.mover}:`;
}

/** @param {Selection} selection */
export function previewOnMap({ previewed, picked }) {
  for (const { id } of byId("map-aim").children) enable(id, picked !== null);
  const move = previewed ?? drawn?.best;
  const scored = move && drawn?.scores.get(move.name);
  const label = move ? words.boxes(move) + (scored ? `: ${words.ending(scored)}` : "") : "";
  const idle = drawn?.legal.length ? "Working it out…" : "No move is left.";
  const resting = move ? `Best is ${label}.` : idle;
  byId("readout").textContent = previewed ? words.sentence(label) : resting;

  // A screen reader is given one option at a time: the one that the keys have reached.
  const id = move ? `move-${move.name}` : "";
  element.setAttribute("aria-activedescendant", id);
  if (!move || !drawn) return cursor.replaceChildren();
  const option = { id, role: "option", "aria-label": label, "aria-selected": previewed !== null };
  const place = {
    "aria-posinset": drawn.legal.indexOf(move) + 1,
    "aria-setsize": drawn.legal.length,
  };
  cursor.replaceChildren(svg("path", { ...option, ...place, d: drawn.grid.outline(move) }));
}

/** @param {Selection} selection */
export function listenToMap(selection) {
  /** @type {(spot: Spot) => Legal | null} */
  const moveAt = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      plane.getScreenCTM()?.inverse(),
    );
    return y > 0 ? selection.between(Math.ceil(x), Math.ceil(x) + Math.ceil(y) - 1) : null;
  };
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
    if (element.matches(":focus-visible")) selection.point(drawn?.best ?? null);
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
    if (!from) selection.point(drawn?.best ?? null);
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
    if (!drawn?.best) return;
    if (isTouch && event.detail) selection.pick(drawn.best);
    else selection.play(drawn.best);
    revealCursor();
  });
}

/** Scrolls a tall map to the cell that is being considered. The page stays where it is. */
function revealCursor() {
  if (!cursor.firstChild) return;
  const [cell, frame] = [cursor.getBoundingClientRect(), element.getBoundingClientRect()];
  const room = frame.height / 4;
  if (cell.top < frame.top + room) element.scrollTop -= frame.top + room - cell.top;
  else if (cell.bottom > frame.bottom - room)
    element.scrollTop += cell.bottom - frame.bottom + room;
}

/**
 * The nearest cell in a direction. Sideways it passes over marked boxes, and takes a shorter move
 * where one of the same length does not fit.
 * @param {Legal} from
 * @param {number[]} direction
 * @returns {Legal | undefined}
 */
function neighbour(from, [across, up]) {
  const moves = drawn?.legal ?? [];
  if (up)
    return moves.find((move) => move.first === from.first && move.length === from.length + up);
  return moves
    .filter((move) => Math.sign(move.first - from.first) === across && move.length <= from.length)
    .sort((a, b) => across * (a.first - b.first) || b.length - a.length)[0];
}
