// The margin under best play, turn by turn.

import { byId, rem, sizeOf, svg } from "./dom.js";
import * as words from "./words.js";

const element = byId("chart");

/** @type {(at: number) => string} */
const moment = (at) => (at ? `After turn ${at}` : "At the start");

/** @param {View} view */
export function drawChart({ game, review }) {
  // The figure stands above the chart and names its turn. Among the points it could be any one's.
  const reading = review && `${moment(game.at)}: ${words.signed(review.endings[game.at], 1)}`;
  byId("chart-reading").textContent = reading;
  if (!review) return element.replaceChildren();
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
  const spots = levels.map((level, at) => ({ x: side + at * step, y: zero - level * scale }));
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
  const alarms = turns.flatMap(({ threw_game }, before) =>
    threw_game ? alarm(before, spots[before + 1], before === game.at) : [],
  );

  const now = spots[game.at];
  const summary = `Margins for Player 1: ${endings.map((end) => words.signed(end, 1)).join(", ")}`;
  element.replaceChildren(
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
  );
}

/**
 * It leads to the turn before the move that threw the game, where that move is explained.
 * @type {(before: number, spot: {x: number, y: number}, isExplained: boolean) => SVGElement}
 */
function alarm(before, { x, y }, isExplained) {
  return svg(
    "g",
    { "data-at": before, class: isExplained ? "thrown explained" : "thrown" },
    svg("title", {}, `Turn ${before + 1} threw the game: see why`),
    svg("circle", { cx: x, cy: y, r: 0.55 * rem() }),
    svg("text", { x, y }, "!"),
  );
}
