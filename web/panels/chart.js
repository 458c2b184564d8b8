// The margin under best play, turn by turn.

import { byId, html, patch, rem, sizeOf, svg } from "../common/dom.js";
import * as words from "../common/words.js";

/** @typedef {{at: number, x: number, y: number}} Target A place that leads to a turn. */

const WITHHELD = "Finish this line to see its chart, or turn on Hints.";

const element = byId("chart");
/** @type {{turns: Target[], alarms: Target[]}} */
let targets = { turns: [], alarms: [] };

/** @type {(at: number) => string} */
const moment = (at) => (at ? `After turn ${at}` : "At the start");

/** @param {View} view */
export function drawChart({ game, position, review }) {
  drawReading(review?.endings ?? [], game.at);
  targets = { turns: [], alarms: [] };
  if (!review) {
    const isComing = game.hints || position.line_is_over;
    return patch(element, [html("p", {}, isComing ? "Working it out…" : WITHHELD)]);
  }
  const { endings, turns } = review;
  const { width, height } = sizeOf(element);
  const isWide = width > 26 * rem();
  const [side, edge, legend] = [1.2 * rem(), 0.7 * rem(), (isWide ? 6 : 3) * rem()];
  /** @type {(player: Player) => string} */
  const winner = (player) => `${words.SHAPES[player]}${isWide ? ` Player ${player}` : ""} wins`;
  const bottom = height - 1.2 * rem();
  const zero = bottom / 2;

  // Logarithmic on both sides of zero, or the last turns would flatten all the others.
  const levels = endings.map((end) => (end.winner === 1 ? 1 : -1) * words.magnitude(end));
  const scale = (zero - edge) / Math.max(1, ...levels.map(Math.abs));
  const step = (width - 2 * side - legend) / Math.max(4, turns.length);
  const spots = levels.map((level, at) => ({ at, x: side + at * step, y: zero - level * scale }));
  const every = Math.ceil((2 * rem()) / step);

  const columns = spots.map(({ x, y }, at) =>
    svg(
      "g",
      { "data-at": at, class: "turn" },
      svg("title", {}, `${moment(at)}: ${words.ending(endings[at])}`),
      svg("rect", { class: "target", x: x - step / 2, width: step, height }),
      svg("circle", { class: "spot", cx: x, cy: y, r: Math.min(0.22 * rem(), step / 2.5) }),
      at % every
        ? ""
        : svg("text", { class: "axis", x, y: height - 0.5 * rem() }, at ? String(at) : "start"),
    ),
  );
  // An alarm lies on the turn that threw the game, and leads to the position before that turn.
  const thrown = turns.flatMap(({ threw_game }, at) =>
    threw_game ? { ...spots[at + 1], at } : [],
  );
  const radius = Math.min(Math.max(step, 0.3 * rem()), 0.55 * rem());
  const alarms = thrown.map((target) => alarm(target, radius, target.at === game.at));
  targets = { turns: spots, alarms: thrown };

  const now = spots[game.at];
  const summary = `Margins for Player 1: ${endings.map((end) => words.signed(end, 1)).join(", ")}`;
  patch(element, [
    svg(
      "svg",
      { width, height, role: "img", "aria-label": summary },
      svg("rect", { class: "half p1", width, height: zero }),
      svg("rect", { class: "half p2", y: zero, width, height: zero }),
      svg("text", { class: "corner p1", x: width - 8, y: 0.7 * rem() }, winner(1)),
      svg("text", { class: "corner p2", x: width - 8, y: bottom - 0.7 * rem() }, winner(2)),
      svg("path", { class: "rule", d: `M0 ${zero}H${width}` }),
      svg("path", { class: "rule now", d: `M${now.x} 0V${bottom}` }),
      svg("polyline", { points: spots.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ...columns,
      svg("circle", { class: "ring", cx: now.x, cy: now.y, r: 0.42 * rem() }),
      ...alarms,
    ),
  ]);
}

/**
 * The figure stands above the chart and names its turn. Inside, it could belong to any point. The
 * other turns' figures lie unseen in the same place, so the longest sets the room for all, and the
 * chart keeps its size from turn to turn.
 * @type {(endings: Ending[], shown: number) => void}
 */
function drawReading(endings, shown) {
  const readings = endings.map((ending, at) =>
    html("p", { class: at === shown ? "" : "spent" }, `${moment(at)}: ${words.signed(ending, 1)}`),
  );
  patch(byId("chart-reading"), readings);
}

/** @type {(target: Target, radius: number, isExplained: boolean) => SVGElement} */
function alarm({ at, x, y }, radius, isExplained) {
  return svg(
    "g",
    { "data-at": at, class: isExplained ? "thrown explained" : "thrown" },
    svg("title", {}, `Turn ${at + 1} threw the game: see why`),
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": 1.4 * radius }, "!"),
  );
}

/**
 * In a long game the alarms crowd together, so the nearest one counts and not the one on top.
 * @param {MouseEvent} click
 * @returns {{at: number, isAlarm: boolean} | null} `at` is how many moves to show.
 */
export function turnClickedOnChart({ clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top];
  /** @type {(target: Target) => number} */
  const distance = (target) => Math.hypot(target.x - x, target.y - y);
  const [alarm] = targets.alarms.toSorted((a, b) => distance(a) - distance(b));
  if (alarm && distance(alarm) <= 0.85 * rem()) return { at: alarm.at, isAlarm: true };
  const [turn] = targets.turns.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
  return turn ? { at: turn.at, isAlarm: false } : null;
}
