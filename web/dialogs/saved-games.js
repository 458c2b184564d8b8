// In the dialog New game: the games that a person has played or looked at.

import { byId, keyOf, patch } from "../common/dom.js";
import { strip } from "../common/strip.js";
import * as words from "../common/words.js";
import { endsOf, linesOf } from "../state/lines.js";
import { savedRow } from "./saved-row.js";

const SIDES = ["both sides", "you play second", "you play first"];

/** @type {SavedGame[]} */
let listed = [];

/**
 * @param {SavedGame[]} games The latest first.
 * @param {string} offeredBoard The dialog offers to start on it, so it needs no row until played.
 */
export function drawSavedGames(games, offeredBoard) {
  listed = games.filter(({ game }) => game.moves.length || game.board !== offeredBoard);
  byId("your-games").hidden = !listed.length;
  patch(byId("saved-games"), listed.map(row));
}

/** @type {(event: Event) => SavedGame | undefined} */
export const gameClicked = ({ target }) => listed.find(({ tag }) => tag === keyOf(target));

/** @type {(saved: SavedGame) => HTMLElement} */
function row({ tag, time, game }) {
  const lines = linesOf(game).length;
  const facts = [
    words.count(game.moves.length, "move"),
    lines > 1 && words.count(lines, "line"),
    SIDES[game.computer],
  ];
  return savedRow({
    key: tag,
    name: words.countOfBoxes(game.board.length),
    state: facts.filter(Boolean).join(", "),
    picture: strip(game.board, game.moves.map(endsOf)),
    time,
    verb: "Continue",
    isNextUp: false,
  });
}
