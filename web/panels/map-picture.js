// Draws the move map. Cells that look alike are one path: an element each would be slow to show.

import { rem, svg } from "../common/dom.js";
import * as words from "../common/words.js";

const SHADES = 5;
/** In rem. A map that needs lower cells to fit grows instead, and scrolls. */
const LOWEST_CELL = 0.55;

/** Where things lie, in pixels. */
export class Grid {
  /**
   * @param {Position} position
   * @param {number} across The width that there is.
   * @param {number} down The height that there is.
   */
  constructor({ board, runs }, across, down) {
    const axis = 2.3 * rem();
    this.boxes = board.length;
    this.longest = Math.max(1, ...runs.map((run) => run.length));
    this.width = Math.min(4.4 * rem(), (across - axis - 8) / this.boxes);
    this.left = axis + (across - axis - 8 - this.boxes * this.width) / 2;
    /** The height of the cells' picture, and of the axis under it. */
    this.floor = Math.max(down - axis, 4 + this.longest * LOWEST_CELL * rem());
    this.foot = axis;
    this.isTall = this.floor > down - axis;
    const tallest = Math.min(2.8 * rem(), (this.floor - 4) / this.longest);
    this.height = Math.min(Math.max(this.width, 1.7 * rem()), tallest);
    this.gap = Math.min(2, this.width / 10, this.height / 6);
  }

  /** @param {Span} move */
  frame({ first, length }) {
    const [x, y] = [this.left + (first - 1) * this.width, this.floor - length * this.height];
    return { x, y, width: this.width - this.gap, height: this.height - this.gap };
  }

  /**
   * @param {Span} move
   * @returns {string} The cell as path data, with round corners if it is large enough to show them.
   */
  outline(move) {
    const { x, y, width, height } = this.frame(move);
    if (Math.min(width, height) < 10) return `M${x} ${y}h${width}v${height}h${-width}z`;
    const r = Math.min(4, width / 7);
    const [w, h, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
    return (
      `M${x + r} ${y}h${w}${arc} ${r} ${r}v${h}${arc} ${-r} ${r}` +
      `h${-w}${arc} ${-r} ${-r}v${-h}${arc} ${r} ${-r}z`
    );
  }
}

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {Map<string, Scored>} scores Empty while the search runs.
 * @param {Set<string>} best The names of the moves to outline.
 * @returns {SVGElement}
 */
export function mapPicture(grid, { legal, mover }, scores, best) {
  const shade = shading([...scores.values()]);
  /** @type {Record<string, string>[]} Path data by class, in two layers. */
  const [cells, signs] = [{}, {}];
  /** @type {(layer: Record<string, string>, look: string, data: string) => void} */
  const add = (layer, look, data) => void (layer[look] = (layer[look] ?? "") + data);
  const values = [];

  for (const move of legal) {
    const scored = scores.get(move.name);
    if (!scored) {
      add(cells, "cell", grid.outline(move));
      continue;
    }
    const kind = !scored.winner ? "tie" : scored.winner === mover ? "win" : "loss";
    add(cells, `cell ${kind} shade-${shade(scored)}`, grid.outline(move));
    if (best.has(move.name)) add(signs, "best", grid.outline(move));

    const { x, y, width, height } = grid.frame(move);
    const [cx, cy, r] = [x + width / 2, y + height / 2, Math.min(width, height) / 5];
    const text = height >= rem() && width >= 1.5 * rem() && words.signed(scored, mover);
    if (text && text.length * 0.46 * rem() < width) {
      values.push(svg("text", { x: cx, y: cy, class: `value ${kind}` }, text));
    } else if (kind === "win") {
      add(signs, "dot", `M${cx - r} ${cy}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`);
    } else if (kind === "tie") {
      add(signs, "dash", `M${cx - width / 3} ${cy}h${width / 1.5}`);
    }
  }

  const paths = [cells, signs]
    .flatMap(Object.entries)
    .map(([look, d]) => svg("path", { class: look, d }));
  const stroke = Math.min(2, grid.width / 6, grid.height / 6);
  return svg(
    "g",
    { "aria-hidden": true, "stroke-width": stroke },
    lengths(grid),
    ...paths,
    ...values,
  );
}

/**
 * The shade of a move among those with the same winner. Margins double and double, so it follows
 * their logarithm.
 * @param {Scored[]} moves
 * @returns {(scored: Scored) => number}
 */
function shading(moves) {
  const ranges = [null, 1, 2].map((winner) => {
    const sizes = moves.filter((move) => move.winner === winner).map(words.magnitude);
    return [Math.min(...sizes), Math.max(...sizes)];
  });
  return (scored) => {
    const [least, most] = ranges[scored.winner ?? 0];
    return Math.round(
      SHADES * (most > least ? (words.magnitude(scored) - least) / (most - least) : 0.5),
    );
  };
}

/** @type {(count: number, room: number) => number[]} The numbers to show along an axis. */
function ticks(count, room) {
  const step = [1, 5, 10].find((step) => step * room >= 1.1 * rem()) ?? 10;
  return Array.from({ length: count }, (_, i) => i + 1).filter((n) => n === 1 || n % step === 0);
}

/** @type {(grid: Grid) => SVGElement} These numbers scroll with the cells. */
function lengths({ longest, left, floor, height }) {
  const numbers = ticks(longest, height).map((length) =>
    svg("text", { x: left - 0.7 * rem(), y: floor - (length - 0.5) * height }, String(length)),
  );
  return svg("g", { class: "axis" }, ...numbers);
}

/** @type {(grid: Grid) => SVGElement} These stay in view: the boxes' numbers and the axes' names. */
export function mapFoot({ boxes, longest, left, width, height }) {
  const middle = -Math.min(Math.max(longest * height, 2.6 * rem()), 8 * rem()) / 2;
  return svg(
    "g",
    { class: "axis" },
    ...ticks(boxes, width).map((box) =>
      svg("text", { x: left + (box - 0.5) * width, y: 0.7 * rem() }, String(box)),
    ),
    svg("text", { x: left + (boxes * width) / 2, y: 1.75 * rem() }, "first box"),
    svg("text", { transform: `translate(${left - 1.8 * rem()} ${middle}) rotate(-90)` }, "length"),
  );
}
