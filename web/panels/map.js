// The move map: every legal move, by where it starts and how long it is.

import { byId, enable, patch, revealInList, setText, sizeOf, svg } from "../common/dom.js";
import * as words from "../common/words.js";
import { isComputersSide } from "../state/lines.js";
import { puzzleOf } from "../state/progress.js";
import { Grid, mapFoot, mapPicture } from "./map-picture.js";

/** @import { Selection } from "../state/selection.js" */

const element = byId("map");
/**
 * @typedef {object} Drawn
 * @property {Grid} grid
 * @property {Legal[]} legal
 * @property {Map<string, Scored>} scores
 * @property {Legal | null} best
 * @property {string} summary What the readout says while no move is previewed.
 */

/** @type {Drawn | null} */
let drawn = null;
let isHeldStill = false;

/** @param {boolean} isHeld While a pointer aims at the map, the map must not scroll away. */
export function holdMapStill(isHeld) {
  isHeldStill = isHeld;
}

/** @param {View} view */
export function drawMap(view) {
  const { game, position, analysis } = view;
  const { width: across, height: down } = sizeOf(element);
  const grid = new Grid(position, across, down);
  const scores = new Map(analysis?.moves.map((scored) => [scored.name, scored]));
  const bestMoves = bestMovesIn(view);
  const best = position.legal.find(({ name }) => name === bestMoves[0]) ?? null;
  drawn = { grid, legal: position.legal, scores, best, summary: summaryOf(view, best, scores) };

  const { left, floor, width, height } = grid;
  // In the plane's coordinates, x counts boxes and y counts length.
  const transform = `matrix(${width} 0 0 ${-height} ${left} ${floor})`;
  const layers = [
    mapPicture(grid, position, scores, new Set(bestMoves)),
    svg("g", { id: "map-plane", transform }),
    svg("g", { id: "map-cursor" }),
  ];
  // The map lays these out from the bottom up.
  patch(element, [
    svg(
      "svg",
      { id: "map-foot", width: across, height: grid.foot, "aria-hidden": true },
      mapFoot(grid),
    ),
    svg("svg", { width: across, height: floor, role: "none" }, ...layers),
  ]);
  element.classList.toggle("tall", grid.isTall);
  enable("map-best", best !== null && !isComputersSide(game, game.at));
  element.setAttribute("aria-busy", String(!analysis));
  setText("legend-side", `For Player ${position.mover}:`);
}

/** @type {(view: View) => string[]} A puzzle asks for the shortest win, and not for the largest. */
function bestMovesIn({ game, set, analysis }) {
  if (!analysis) return [];
  if (set && game.at === 0) return puzzleOf(set).shortest.map(({ name }) => name);
  const [top] = analysis.moves;
  const equals = analysis.moves.filter(({ winner, by }) => winner === top.winner && by === top.by);
  return equals.map(({ name }) => name);
}

/** @type {(move: Legal, scores: Map<string, Scored>) => string} */
function labelOf(move, scores) {
  const scored = scores.get(move.name);
  return words.boxes(move) + (scored ? `: ${words.ending(scored)}` : "");
}

/** @type {(view: View, best: Legal | null, scores: Map<string, Scored>) => string} */
function summaryOf({ game, set, position, analysis }, best, scores) {
  if (!position.legal.length) return "No move is left.";
  if (!analysis) return "Working it out…";
  if (!best) return "No opening wins.";
  return `${set && game.at === 0 ? "The shortest win" : "Best"} is ${labelOf(best, scores)}.`;
}

/** @param {Selection} selection */
export function previewOnMap({ previewed, picked }) {
  for (const { id } of byId("map-aim").children) enable(id, picked !== null);
  if (!drawn) return;
  const move = previewed ?? drawn.best;
  const label = move ? labelOf(move, drawn.scores) : "";
  setText("readout", previewed ? words.sentence(label) : drawn.summary);

  // A screen reader is given one option at a time: the one that the keys have reached.
  const id = move ? `move-${move.name}` : "";
  element.setAttribute("aria-activedescendant", id);
  if (!move) return patch(byId("map-cursor"), []);
  const option = { id, role: "option", "aria-label": label, "aria-selected": previewed !== null };
  const place = {
    "aria-posinset": drawn.legal.indexOf(move) + 1,
    "aria-setsize": drawn.legal.length,
  };
  patch(byId("map-cursor"), [svg("path", { ...option, ...place, d: drawn.grid.outline(move) })]);
  if (!isHeldStill) revealCursor();
}

/** Scrolls a tall map to the cell that the readout names. The page stays where it is. */
export function revealCursor() {
  if (!drawn?.grid.isTall) return;
  const { foot } = drawn.grid;
  const room = (sizeOf(element).height - foot) / 4;
  revealInList(element, [...byId("map-cursor").children], { above: room, below: foot + room });
}

export const bestOnMap = () => drawn?.best ?? null;
/** Where the keys start. */
export const firstOnMap = () => bestOnMap() ?? drawn?.legal[0] ?? null;

/** @type {(spot: Spot) => Legal | null} */
export function moveAt({ clientX, clientY }) {
  const plane = element.querySelector("#map-plane");
  if (!(plane instanceof SVGGraphicsElement)) return null;
  // The axis covers the cells that have scrolled under it.
  if (clientY > byId("map-foot").getBoundingClientRect().top) return null;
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
