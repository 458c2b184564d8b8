// Where the page goes when no link says, and what the saved work adds to a link.

import { writeLink } from "../links/game-link.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { freshGame, isSameGame, withLines } from "../state/lines.js";
import { resumeSet } from "../state/progress.js";

/** @import { SavedWork } from "./saved-work.js" */

const FIRST_BOARD = "--------X-----X----X";

const newTag = () => Math.random().toString(36).slice(2);

/** @type {(saved: SavedGame) => Place} */
export const placeOfGame = ({ game, tag }) => ({ fragment: writeLink(game), tag });

/** @type {(board: string) => Place} */
const freshPlace = (board) => ({ fragment: writeLink(freshGame(board)), tag: null });

/**
 * What an address with no link stands for: what was last on the screen.
 * @param {SavedWork} saved
 * @param {string | null} givenBoard With a board on the command line, only games on it count.
 * @returns {Place}
 */
export function startingPlace(saved, givenBoard) {
  const game = saved.games().find(({ game }) => !givenBoard || game.board === givenBoard);
  const [set] = givenBoard ? [] : saved.sets();
  if (set && set.time >= (game?.time ?? 0)) return { fragment: writeSetLink(set), tag: null };
  if (game) return placeOfGame(game);
  // Nobody chose the first board. With a tag, it is saved only once it is played on.
  return givenBoard ? freshPlace(givenBoard) : { ...freshPlace(FIRST_BOARD), tag: newTag() };
}

/** @type {(saved: SavedWork, tag?: string | null) => Place} That game, or else the latest. */
export function gamePlace(saved, tag) {
  const games = saved.games();
  const game = games.find((game) => game.tag === tag) ?? games[0];
  return game ? placeOfGame(game) : freshPlace(FIRST_BOARD);
}

/**
 * Joins what a link holds with what is saved of it.
 * @param {SavedWork} saved
 * @param {{game: Game | null, set: PuzzleSet | null}} linked
 * @param {string | null} tag A link that has none is a game of its own, unless it is a saved one.
 * @returns {Work & {tag: string}}
 */
export function workAt(saved, { game: linkedGame, set }, tag) {
  if (set) return { ...resumeSet(set, saved.set(set.boards)), tag: tag ?? newTag() };
  const game = linkedGame ?? freshGame(FIRST_BOARD);
  tag ??= saved.games().find((other) => isSameGame(other.game, game))?.tag ?? newTag();
  // An earlier entry of the history knows nothing of what was played after it.
  return { game: withLines(game, saved.lines({ tag, game, set })), set, tag };
}
