// The move map: every legal move, by where it starts and how long it is.

import { byId, enable, sizeOf, svg } from "../common/dom.js";
import { Grid, mapPicture } from "./map-picture.js";
import * as words from "../common/words.js";

/** @import { Selection } from "../state/selection.js" */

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

/** Scrolls a tall map to the cell that is being considered. The page stays where it is. */
export function revealCursor() {
  if (!cursor.firstChild) return;
  const [cell, frame] = [cursor.getBoundingClientRect(), element.getBoundingClientRect()];
  const room = frame.height / 4;
  if (cell.top < frame.top + room) element.scrollTop -= frame.top + room - cell.top;
  else if (cell.bottom > frame.bottom - room)
    element.scrollTop += cell.bottom - frame.bottom + room;
}

export const bestOnMap = () => drawn?.best ?? null;

/** @type {(spot: Spot) => Legal | null} */
export function moveAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plane.getScreenCTM()?.inverse());
  const isThere = (/** @type {Legal} */ move) =>
    move.first === Math.ceil(x) && move.length === Math.ceil(y);
  return drawn?.legal.find(isThere) ?? null;
}

/**
 * The nearest cell in a direction. Sideways it passes over marked boxes, and takes a shorter move
 * where one of the same length does not fit.
 * @param {Legal} from
 * @param {number[]} direction
 * @returns {Legal | undefined}
 */
export function neighbour(from, [across, up]) {
  const moves = drawn?.legal ?? [];
  if (up)
    return moves.find((move) => move.first === from.first && move.length === from.length + up);
  return moves
    .filter((move) => Math.sign(move.first - from.first) === across && move.length <= from.length)
    .sort((a, b) => across * (a.first - b.first) || b.length - a.length)[0];
}
