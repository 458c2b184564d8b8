// The list of moves, with what each cost, and the other lines where they branch off.

import { byId, html, patch, rem, wrappable } from "../common/dom.js";
import { sharedLength } from "../state/lines.js";
import * as words from "../common/words.js";

const table = byId("turns");
const list = byId("turns-list");

/** @param {View} view */
export function drawTurns({ game, position, review, otherReviews }) {
  const headings = ["turn", "boxes", "points", ...(review ? ["margin", "cost"] : [])];
  /** @type {(at: number, label: (Node | string)[], cells: (Node | string)[]) => HTMLElement} */
  const row = (at, label, cells) =>
    html(
      "tr",
      { "data-at": at, class: at > game.at ? "undone" : "", "aria-current": at === game.at },
      html("th", { scope: "row" }, html("button", { type: "button" }, ...label)),
      ...cells.map((cell) =>
        html("td", {}, ...(typeof cell === "string" ? wrappable(cell) : [cell])),
      ),
    );
  /** @type {(at: number) => string} */
  const margin = (at) => (review ? words.signed(review.endings[at], 1) : "");
  const forks = game.others.map((line) => sharedLength(line, game.moves));
  /** @type {(fork: number) => HTMLElement[]} */
  const otherLines = (fork) =>
    game.others.flatMap((line, index) => {
      if (forks[index] !== fork) return [];
      const moves = otherMoves(line, index, fork, otherReviews[index]);
      const cell = html("td", { colspan: headings.length }, html("small", {}, "or"), ...moves);
      return html("tr", { class: "other", "data-line": index, "data-at": fork + 1 }, cell);
    });

  const rows = position.turns.flatMap(({ player, name, points }, index) => {
    const shape = { class: `p${player}`, role: "img", "aria-label": `Player ${player}` };
    const label = [`${index + 1} `, html("span", shape, words.SHAPES[player])];
    const judged = review?.turns[index];
    const boxes = html(
      "span",
      {},
      html("span", { class: "name" }, name),
      judged?.threw_game ? alarm(index) : "",
    );
    const judgement = judged ? [margin(index + 1), cost(judged)] : [];
    const cells = [boxes, words.number(points), ...judgement];
    return [row(index + 1, label, cells), ...otherLines(index)];
  });
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const start = row(0, ["Start"], ["", "", ...(review ? [margin(0), ""] : [])]);

  const hadFocus = list.contains(document.activeElement);
  patch(table, [html("thead", {}, head), html("tbody", {}, start, ...rows)]);
  if (hadFocus) currentRow().querySelector("button")?.focus({ preventScroll: true });
  byId("turns-caption").classList.toggle("spent", !review);
  requestAnimationFrame(revealCurrentRow);
}

/**
 * The moves of another line from its fork on, each with the margin where that changes.
 * @type {(line: Line, index: number, fork: number, review: Review | null) => HTMLElement[]}
 */
function otherMoves(line, index, fork, review) {
  const margins = review?.endings.map((ending) => words.signed(ending, 1)) ?? [];
  return line.slice(fork).map((name, step) => {
    const at = fork + step + 1;
    const isNews = review && (!step || margins[at] !== margins[at - 1]);
    return html(
      "button",
      { type: "button", "data-line": index, "data-at": at },
      html("small", {}, `${at}.`),
      ` ${name}`,
      isNews ? html("b", {}, ` ${margins[at]}`) : "",
    );
  });
}

/** @type {(before: number) => HTMLElement} Leads to the turn before the move, where it is explained. */
function alarm(before) {
  const label = "Threw the game: see why";
  return html(
    "button",
    { type: "button", class: "threw", "data-at": before, title: label, "aria-label": label },
    "!",
  );
}

/**
 * @param {Review["turns"][number]} judged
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

const currentRow = () => /** @type {HTMLElement} */ (table.querySelector('[aria-current="true"]'));

/** Scrolls the list alone, where `scrollIntoView` would move the page too. */
function revealCurrentRow() {
  const row = currentRow();
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop - 1.5 * rem(), Math.max(list.scrollTop, lowest));
}
