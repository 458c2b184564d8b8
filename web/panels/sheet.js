// The sheet that a set of puzzles prints as, with the key on a page of its own.

import { byId, html, patch, setText } from "../common/dom.js";
import * as words from "../common/words.js";

/** @type {Puzzle[] | undefined} */
let drawn;

/** @param {PuzzleSet | null} set */
export function drawSheet(set) {
  if (set?.puzzles === drawn) return;
  drawn = set?.puzzles;
  byId("sheet").classList.toggle("ready", set !== null);
  for (const id of ["sheet-name", "key-name"]) setText(id, set ? words.nameOfSet(set) : "");
  const puzzles = set?.puzzles ?? [];
  patch(
    byId("sheet-puzzles"),
    puzzles.map(({ board }) =>
      html("li", {}, picture(board), html("p", { class: "none" }, "None")),
    ),
  );
  patch(
    byId("sheet-key"),
    puzzles.map(({ board, shortest }) =>
      html("li", {}, picture(board, shortest[0]), html("p", {}, ...answers(shortest))),
    ),
  );
}

/** @type {(board: string, shaded?: Span) => HTMLElement} */
function picture(board, shaded) {
  const boxes = [...board].map((symbol, index) => {
    const box = index + 1;
    const isShaded = shaded && shaded.first <= box && box <= shaded.last;
    const kind = symbol === "X" ? "given" : isShaded ? "shaded" : "";
    return html("span", {}, html("i", { class: kind }, symbol === "X" ? "×" : ""), String(box));
  });
  return html("div", { class: "picture" }, ...boxes);
}

/** @type {(shortest: Span[]) => (Node | string)[]} Every right answer. */
function answers(shortest) {
  if (!shortest.length) return [html("b", {}, "None")];
  const names = shortest.flatMap(({ name }, index) => [
    index ? " or " : " ",
    html("span", { class: "move" }, name),
  ]);
  return [html("b", {}, `${words.countOfBoxes(shortest[0].length)}:`), ...names];
}
