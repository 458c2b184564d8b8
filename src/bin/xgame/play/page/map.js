// The move map: every legal move, by where it starts and how long it is.

import { byId, keyOf, rem, svg } from "./dom.js";
import * as words from "./words.js";

/** @import { Selection } from "./selection.js" */

const element = byId("map");
/** @type {Map<string, {move: Legal, cell: SVGElement, label: string}>} */
let cells = new Map();
let bestName = "";
const cursor = svg("rect", { class: "cursor" });

/** @type {(score: string) => number} Margins double and double, so shades follow the logarithm. */
const magnitude = (score) => Math.log2(1 + Number(score));

/** @param {View} view */
export function drawMap({ position, analysis }) {
  const { mover, legal, board } = position;
  const scores = new Map(analysis?.moves.map((scored) => [scored.name, scored]));
  const longest = Math.max(1, ...position.runs.map((run) => run.length));
  const [left, below] = [2.6 * rem(), 2.5 * rem()];
  const width = Math.min(4.4 * rem(), (element.clientWidth - left - 4) / board.length);
  const height = Math.min(
    Math.max(width, 1.4 * rem()),
    2.8 * rem(),
    Math.max((18 * rem()) / longest, 0.4 * rem()),
  );
  const floor = Math.max(longest * height, 2.6 * rem()) + 4;
  const gap = Math.min(2, width / 10);
  const shade = shading([...scores.values()]);
  const best = analysis?.moves[0];
  const fitsText = height >= 1.1 * rem();

  bestName = best?.name ?? "";
  cells = new Map();
  const marks = legal.flatMap((move) => {
    const scored = scores.get(move.name);
    const kind = !scored
      ? "pending"
      : !scored.winner
        ? "tie"
        : scored.winner === mover
          ? "win"
          : "loss";
    const label = words.boxes(move) + (scored ? `: ${words.ending(scored)}` : "");
    const [x, y] = [left + (move.first - 1) * width, floor - move.length * height];
    const frame = { x, y, width: width - gap, height: height - gap, rx: Math.min(4, width / 7) };
    const cell = svg("rect", {
      ...frame,
      id: `move-${move.name}`,
      class: `cell ${kind}`,
      role: "option",
      "aria-label": label,
      "data-key": move.name,
    });
    cells.set(move.name, { move, cell, label });
    if (!scored) return [cell];

    cell.style.setProperty("--shade", `${Math.round(100 * shade(scored))}%`);
    const [cx, cy] = [x + frame.width / 2, y + frame.height / 2];
    const size = Math.min(frame.width, frame.height);
    const text = words.signed(scored, mover);
    /** @type {SVGElement[]} */
    const drawn = [cell];
    if (fitsText && text.length * 0.48 * rem() < frame.width) {
      drawn.push(svg("text", { x: cx, y: cy, class: `value ${kind}`, "aria-hidden": true }, text));
    } else if (kind === "win") {
      drawn.push(svg("circle", { cx, cy, r: size / 5, class: "sign" }));
    } else if (kind === "tie") {
      drawn.push(svg("path", { d: `M${cx - size / 3} ${cy}h${size / 1.5}`, class: "sign" }));
    }
    if (scored.winner === best?.winner && scored.by === best.by) {
      drawn.push(svg("rect", { ...frame, class: "best", "stroke-width": Math.min(2, size / 6) }));
    }
    return drawn;
  });

  /** @type {(count: number, room: number) => number[]} */
  const ticks = (count, room) => {
    const step = [1, 5, 10].find((step) => step * room >= 1.1 * rem()) ?? 10;
    return Array.from({ length: count }, (_, i) => i + 1).filter((n) => n === 1 || n % step === 0);
  };
  const middle = { x: left + (board.length * width) / 2, y: floor / 2 };
  const axes = svg(
    "g",
    { class: "axis", "aria-hidden": true },
    ...ticks(board.length, width).map((box) =>
      svg("text", { x: left + (box - 0.5) * width, y: floor + 0.7 * rem() }, String(box)),
    ),
    ...ticks(longest, height).map((length) =>
      svg("text", { x: left - 0.7 * rem(), y: floor - (length - 0.5) * height }, String(length)),
    ),
    svg("text", { x: middle.x, y: floor + 1.9 * rem() }, "first box"),
    svg("text", { transform: `translate(${0.5 * rem()} ${middle.y}) rotate(-90)` }, "length"),
  );
  const size = { width: left + board.length * width + 4, height: floor + below };
  element.replaceChildren(svg("svg", { ...size, role: "none" }, axes, ...marks, cursor));
  element.setAttribute("aria-busy", String(!analysis));
  byId("legend-side").textContent = `For Player ${mover}:`;
}

/**
 * From 0 to 1 among the moves with the same winner.
 * @param {Scored[]} moves
 * @returns {(scored: Scored) => number}
 */
function shading(moves) {
  const ranges = [null, 1, 2].map((winner) => {
    const sizes = moves.filter((move) => move.winner === winner).map(({ by }) => magnitude(by));
    return [Math.min(...sizes), Math.max(...sizes)];
  });
  return ({ winner, by }) => {
    const [least, most] = ranges[winner ?? 0];
    return most > least ? (magnitude(by) - least) / (most - least) : 0.5;
  };
}

/** @param {Legal | null} previewed */
export function previewOnMap(previewed) {
  const shown = previewed && cells.get(previewed.name);
  element.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  shown?.cell.setAttribute("aria-selected", "true");
  element.setAttribute("aria-activedescendant", shown?.cell.id ?? "");
  for (const name of ["x", "y", "width", "height", "rx"]) {
    cursor.setAttribute(name, shown?.cell.getAttribute(name) ?? "0");
  }
  const best = cells.get(bestName);
  const resting = best ? `Best is ${best.label}.` : "Working it out…";
  byId("readout").textContent = shown ? words.sentence(shown.label) : resting;
}

/** @param {Selection} selection */
export function listenToMap(selection) {
  /** @type {(event: Event) => Legal | null} */
  const moveAt = (event) => cells.get(keyOf(event.target) ?? "")?.move ?? null;
  let isTouched = false;

  element.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  element.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") selection.point(moveAt(event));
  });
  element.addEventListener("pointerleave", () => selection.point(null));
  element.addEventListener("blur", () => selection.point(null));
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) selection.point(cells.get(bestName)?.move ?? null);
  });
  element.addEventListener("click", (event) => {
    const move = moveAt(event);
    // A finger cannot hover, so its first tap only shows the move.
    if (!move || (isTouched && move !== selection.picked)) selection.pick(move);
    else selection.play(move);
  });
  element.addEventListener("keydown", (event) => {
    const from = selection.previewed;
    const direction = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, 1],
      ArrowDown: [0, -1],
    }[event.key];
    if (event.altKey || event.metaKey || (!direction && !["Enter", " "].includes(event.key)))
      return;
    event.preventDefault();
    if (!from) selection.point(cells.get(bestName)?.move ?? null);
    else if (direction) selection.point(neighbour(from, direction) ?? from);
    else selection.play(from);
  });
}

/**
 * The nearest cell in a direction. Sideways it crosses marks, and drops to what fits.
 * @param {Legal} from
 * @param {number[]} direction
 * @returns {Legal | undefined}
 */
function neighbour(from, [across, up]) {
  const moves = [...cells.values()].map(({ move }) => move);
  if (up)
    return moves.find((move) => move.first === from.first && move.length === from.length + up);
  return moves
    .filter((move) => Math.sign(move.first - from.first) === across && move.length <= from.length)
    .sort((a, b) => across * (a.first - b.first) || b.length - a.length)[0];
}
