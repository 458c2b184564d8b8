// The list of moves, with what each cost.

import { byId, html, refill, rem, wrappable } from "./dom.js";
import * as words from "./words.js";

/** @param {View} view */
export function drawTurns({ game, position, analysis }) {
  /** @type {(at: number, label: (Node | string)[], cells: (Node | string)[]) => HTMLElement} */
  const row = (at, label, cells) =>
    html(
      "tr",
      { "data-key": at, class: at > game.at ? "undone" : "", "aria-current": at === game.at },
      html("th", { scope: "row" }, html("button", { type: "button" }, ...label)),
      ...cells.map((cell) =>
        html("td", {}, ...(typeof cell === "string" ? wrappable(cell) : [cell])),
      ),
    );
  /** @type {(at: number) => string} */
  const margin = (at) => (analysis ? words.signed(analysis.endings[at], 1) : "");

  const rows = position.turns.map(({ player, name, points }, index) => {
    const shape = { class: `p${player}`, role: "img", "aria-label": `Player ${player}` };
    const label = [`${index + 1} `, html("span", shape, words.SHAPES[player])];
    const judged = analysis?.turns[index];
    const flag = judged?.threw_game ? html("b", { class: "threw" }, "threw the game") : "";
    const boxes = html("span", {}, `${name} `, flag);
    const review = judged ? [margin(index + 1), cost(judged)] : [];
    return row(index + 1, label, [boxes, words.number(points), ...review]);
  });
  const headings = ["turn", "boxes", "points", ...(analysis ? ["margin", "cost"] : [])];
  refill(byId("turns"), [
    html(
      "thead",
      {},
      html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
    ),
    html("tbody", {}, row(0, ["Start"], ["", "", ...(analysis ? [margin(0), ""] : [])]), ...rows),
  ]);
  byId("turns-caption").hidden = !analysis;
  requestAnimationFrame(revealCurrentRow);
}

/** Scrolls the list alone, where `scrollIntoView` would move the page too. */
function revealCurrentRow() {
  const list = /** @type {HTMLElement} */ (byId("turns").parentElement);
  const row = /** @type {HTMLElement} */ (list.querySelector('[aria-current="true"]'));
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop - 2 * rem(), Math.max(list.scrollTop, lowest));
}

/**
 * @param {Analysis["turns"][number]} judged
 * @returns {HTMLElement}
 */
function cost({ best, cost }) {
  if (cost === "0") return html("small", {}, "✓ best");
  return html(
    "span",
    {},
    ...wrappable(`${words.number(cost)} `),
    html("small", {}, `best: ${best}`),
  );
}
