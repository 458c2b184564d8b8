// The list of moves, with what each cost, and the other lines where they branch off.

import { byId, html, onResize, patch, rem, revealInList } from "../common/dom.js";
import * as words from "../common/words.js";
import { sharedLength } from "../state/lines.js";
import { gradeOf, isRight, puzzleOf } from "../state/progress.js";

const MOST_UNFOLDED_MOVES = 3;

const table = byId("turns");
const list = byId("turns-list");
onResize(list, arrange);

/** @param {View} view */
export function drawMoves({ game, set, position, review, otherReviews }) {
  const headings = ["turn", "boxes", "points", ...(review ? ["margin", "cost"] : [])];
  /** @type {(at: number, label: (Node | string)[], cells: (Node | string)[]) => HTMLElement} */
  const row = (at, label, cells) =>
    html(
      "tr",
      { "data-at": at, class: at > game.at ? "undone" : "", "aria-current": at === game.at },
      html(
        "th",
        { scope: "row" },
        html("button", { type: "button", ...(at === game.at && { tabindex: 0 }) }, ...label),
      ),
      ...cells.map((cell, index) =>
        html("td", cell && index ? { "data-heading": headings[index + 1] } : {}, cell),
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
      const heading = html("small", { class: "heading" }, "Another line:");
      const cell = html("td", { colspan: headings.length }, heading, ...moves);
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
    const judgement = judged
      ? [margin(index + 1), set && !index ? grade(set, name) : cost(judged)]
      : [];
    const cells = [boxes, words.number(points), ...judgement];
    return [row(index + 1, label, cells), ...otherLines(index)];
  });
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const start = row(0, ["Start"], ["", "", ...(review ? [margin(0), ""] : [])]);

  patch(table, [html("thead", {}, head), html("tbody", {}, start, ...rows)]);
  byId("turns-caption").classList.toggle("spent", !review && !otherReviews.some(Boolean));
  requestAnimationFrame(arrange);
}

/**
 * The moves of another line from its fork on, each with the margin where that changes. A long line
 * is folded to its first move and its last. A click on either lists it whole.
 * @type {(line: Line, index: number, fork: number, review: Review | null) => (Node | string)[]}
 */
function otherMoves(line, index, fork, review) {
  const margins = review?.endings.map((ending) => words.signed(ending, 1)) ?? [];
  const allTurns = line.slice(fork).map((_, step) => fork + step + 1);
  const isFolded = allTurns.length > MOST_UNFOLDED_MOVES;
  const turns = isFolded ? [fork + 1, line.length] : allTurns;
  const buttons = turns.map((at, step) => {
    const name = line[at - 1];
    const isNews = review && (!step || margins[at] !== margins[turns[step - 1]]);
    return html(
      "button",
      { type: "button", "data-line": index, "data-at": at },
      html("small", {}, `turn ${at}:`),
      ` ${name.includes("-") ? "boxes" : "box"} ${name}`,
      ...(isNews ? [html("small", {}, ", margin"), " ", html("b", {}, margins[at])] : []),
    );
  });
  return isFolded ? [buttons[0], " … ", buttons[1]] : buttons;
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
  return html("span", {}, `${words.number(cost)} `, html("small", {}, `best: ${best}`));
}

/** @type {(set: PuzzleSet, opening: string) => HTMLElement} Here, best means shortest. */
function grade(set, opening) {
  if (isRight(gradeOf(set, opening))) return html("small", {}, "✓ best");
  const [shortest] = puzzleOf(set).shortest;
  return html("small", {}, shortest ? `best: ${shortest.name}` : "none wins");
}

/** Where the columns cannot hold their numbers whole, each row flows over several lines. */
function arrange() {
  const { scrollTop } = list;
  table.classList.remove("flowing");
  table.classList.toggle("flowing", list.scrollWidth > list.clientWidth);
  list.scrollTop = scrollTop;
  const shown = table.querySelector('[aria-current="true"]');
  revealRows(Number(shown?.getAttribute("data-at")));
}

/**
 * Scrolls the list to a turn, and to the move made next, which is the one that the page explains.
 * If there is room, the move before shows too: after the computer's reply, it is the person's own.
 * @param {number} at
 * @returns {Element[]} The rows of the turn and of the next move.
 */
function revealRows(at) {
  const all = [...table.querySelectorAll("tbody tr:not(.other)")];
  const rows = all.slice(at, at + 2);
  const room = { above: 1.5 * rem() };
  revealInList(list, all.slice(at - 1, at), room);
  revealInList(list, rows, room);
  return rows;
}

/** @param {number} at Scrolls the page too, where the list lies outside the window. */
export function revealTurn(at) {
  for (const row of revealRows(at).reverse()) row.scrollIntoView({ block: "nearest" });
}
