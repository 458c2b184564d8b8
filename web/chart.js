// The margin under best play, turn by turn.

import { byId, rem, svg, widthOf } from "./dom.js";
import * as words from "./words.js";

/** @type {(player: Player) => string} */
const winner = (player) => `${words.SHAPES[player]} Player ${player} wins`;

/** @param {View} view */
export function drawChart({ game, analysis }) {
  const element = byId("chart");
  if (!analysis) return element.replaceChildren();
  const { endings, turns } = analysis;
  const [width, height, side, edge] = [widthOf(element), 11 * rem(), 1.2 * rem(), 1.9 * rem()];
  const [top, bottom] = [0, height - 1.3 * rem()];
  const zero = (top + bottom) / 2;

  // Logarithmic on both sides of zero, or the last turns would flatten all the others.
  const levels = endings.map((end) => (end.winner === 1 ? 1 : -1) * words.magnitude(end));
  const scale = (zero - edge) / Math.max(1, ...levels.map(Math.abs));
  const step = (width - 2 * side) / Math.max(4, turns.length);
  const spots = levels.map((level, at) => ({ x: side + at * step, y: zero - level * scale }));
  const every = Math.ceil((2 * rem()) / step);

  const points = spots.map(({ x, y }, at) => {
    const threw = turns[at - 1]?.threw_game;
    const title = `${at ? `After turn ${at}` : "At the start"}: ${words.ending(endings[at])}`;
    const r = Math.min(0.28 * rem(), step / 2.5);
    return svg(
      "g",
      { "data-key": at },
      svg("title", {}, title),
      svg("rect", { class: "target", x: x - step / 2, width: step, height }),
      svg("circle", {
        class: threw ? "thrown" : "spot",
        cx: x,
        cy: y,
        r: threw ? 0.55 * rem() : r,
      }),
      threw ? svg("text", { class: "alarm", x, y }, "!") : "",
      at % every
        ? ""
        : svg("text", { class: "axis", x, y: height - 0.5 * rem() }, at ? String(at) : "start"),
    );
  });

  const now = spots[game.at];
  const isRight = now.x > width / 2;
  const label = words.signed(endings[game.at], 1);
  const labelAt = {
    x: now.x + (isRight ? -0.7 : 0.7) * rem(),
    y: now.y + (now.y < zero ? 1 : -1) * rem(),
  };
  const summary = `Margins for Player 1: ${endings.map((end) => words.signed(end, 1)).join(", ")}`;
  element.replaceChildren(
    svg(
      "svg",
      { width, height, role: "img", "aria-label": summary },
      svg("rect", { class: "half p1", width, height: zero }),
      svg("rect", { class: "half p2", y: zero, width, height: bottom - zero }),
      svg("text", { class: "corner p1", x: width - 8, y: 0.8 * rem() }, winner(1)),
      svg("text", { class: "corner p2", x: width - 8, y: bottom - 0.8 * rem() }, winner(2)),
      svg("path", { class: "rule", d: `M0 ${zero}H${width}` }),
      svg("path", { class: "rule now", d: `M${now.x} ${top}V${bottom}` }),
      svg("polyline", { points: spots.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ...points,
      svg("text", { ...labelAt, class: `reading${isRight ? " right" : ""}` }, label),
    ),
  );
}
