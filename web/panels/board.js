// The row of boxes, and the cursor that keys move along it.

import { byId, html, keyOf, onResize, patch, rem, sizeOf } from "../common/dom.js";
import { SHAPES } from "../common/words.js";

/** @import { Selection } from "../state/selection.js" */

const element = byId("board");
let columns = 1;
/** The one box that Tab stops at. */
let current = 1;
onResize(element, arrange);

export const cursor = () => current;
export const lineLength = () => columns;

/** @type {(target: EventTarget | null) => number} 0 if it is no box. */
export const boxOf = (target) =>
  target instanceof Node && element.contains(target) ? Number(keyOf(target)) : 0;

/** @type {(spot: Spot) => number} 0 if it is on no box. */
export const boxAt = ({ clientX, clientY }) => boxOf(document.elementFromPoint(clientX, clientY));

/** @type {(spot: Spot, reach: number) => number} On the nearest line. 0 if it is out of `reach`. */
export function boxNear({ clientX: x, clientY: y }, reach) {
  const gaps = [...element.children].map((button, index) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const across = Math.max(left - x, 0, x - right);
    return { box: index + 1, across, down: Math.max(top - y, 0, y - bottom) };
  });
  const [{ box, across, down }] = gaps.sort((a, b) => a.down - b.down || a.across - b.across);
  return Math.hypot(across, down) <= reach ? box : 0;
}

/** @type {(span: Span | null, box: number) => boolean} */
const covers = (span, box) => span !== null && span.first <= box && box <= span.last;

/** @param {View} view */
export function drawBoard({ game, position }) {
  const shown = position.turns.slice(0, game.at);
  const hadFocus = element.contains(document.activeElement);
  current = nearestEmpty(position, hadFocus ? current : 1);
  const boxes = [...position.board].map((symbol, index) => {
    const box = index + 1;
    const turn = shown.findIndex((move) => covers(move, box)) + 1;
    const move = shown[turn - 1];
    const [kind, state, ...face] = move
      ? [
          `p${move.player}${turn === game.at ? " latest" : ""}${box < move.last ? " joined" : ""}`,
          `marked by Player ${move.player} on turn ${turn}`,
          html("small", {}, SHAPES[move.player]),
          String(turn),
        ]
      : symbol === "X"
        ? ["given", "marked from the start", "×"]
        : ["empty", "empty"];
    return html(
      "button",
      {
        type: "button",
        class: `box ${kind}`,
        "data-key": box,
        "aria-pressed": false,
        tabindex: box === current ? 0 : -1,
      },
      html("span", { class: "face", "aria-hidden": true }, ...face),
      html("span", { class: "number", "aria-hidden": true }, String(box)),
      html("span", { class: "spoken" }, `Box ${box}, ${state}`),
    );
  });
  patch(element, boxes);
  arrange();
  byId("turn-numbers").classList.toggle("spent", game.at === 0);
  patch(
    byId("recap-board"),
    boxes.map(({ className }) => html("i", { class: className.replace("box ", "") })),
  );
}

/** @type {(position: Position, box: number) => number} Any box, if none is empty. */
function nearestEmpty({ runs, board }, box) {
  const nearest = runs.map(({ first, last }) => Math.min(Math.max(box, first), last));
  nearest.sort((a, b) => Math.abs(a - box) - Math.abs(b - box) || b - a);
  return nearest[0] ?? Math.min(box, board.length);
}

export function focusBoard(box = current) {
  element.children[current - 1]?.setAttribute("tabindex", "-1");
  current = box;
  const button = /** @type {HTMLElement | undefined} */ (element.children[current - 1]);
  button?.setAttribute("tabindex", "0");
  button?.focus({ preventScroll: true });
}

/** @param {boolean} isShown */
export function showCursor(isShown) {
  element.classList.toggle("keyed", isShown);
}

/** @param {Flags} flags */
export function flagBoxes(flags) {
  for (const { children } of [element, byId("recap-board")]) {
    [...children].forEach(({ classList }, index) => {
      for (const flag of /** @type {const} */ (["mistake", "advised", "tried"])) {
        classList.toggle(flag, covers(flags[flag] ?? null, index + 1));
      }
    });
  }
}

/** @param {Selection} selection */
export function previewOnBoard({ previewed, picked }) {
  [...element.children].forEach((button, index) => {
    button.classList.toggle("previewed", covers(previewed, index + 1));
    button.setAttribute("aria-pressed", String(covers(picked, index + 1)));
  });
}

/** The fewest lines on which the boxes stay legible. Lines of 10, 15 and so on are easiest to count. */
function arrange() {
  if (!element.children.length) return;
  const [count, { width }] = [element.children.length, sizeOf(element)];
  const isTouched = matchMedia("(pointer: coarse), (width < 60rem)").matches;
  const fitting = Math.max(1, Math.floor(width / (rem() * (isTouched ? 1.75 : 1.35))));
  const lines = Math.ceil(count / fitting);
  const even = Math.ceil(count / lines);
  const round = 5 * Math.ceil(even / 5);
  columns = lines > 1 && round <= fitting ? round : even;
  element.style.setProperty("--columns", String(columns));
  element.style.setProperty("--room", `${width / columns}px`);
  byId("wraps").hidden = columns >= count;
}
