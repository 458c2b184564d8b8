// Where the page goes when no link says, and what the saved work adds to a link.

import { writeLink } from "../links/game-link.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { freshGame, isSameGame, withLines } from "../state/lines.js";
import { resumeSet } from "../state/progress.js";

/** @import { SavedWork } from "./saved-work.js" */

const FIRST_BOARD = "--------X-----X----X";

const newTag = () => Math.random().toString(36).slice(2);

/** @type {(fragment: string) => Place} */
export const placeOfLink = (fragment) => ({ fragment, isReturn: false });

/** @type {(saved: SavedGame) => Place} */
export const placeOfGame = ({ game, tag, time }) => ({
  fragment: writeLink(game),
  isReturn: true,
  tag,
  time,
});

/** @type {(set: SavedSet) => Place} Its link finds all that is saved of it. */
export const placeOfSet = (set) => placeOfLink(writeSetLink(set));

/** @type {(board: string) => Place} */
const freshPlace = (board) => placeOfLink(writeLink(freshGame(board)));

/**
 * What an address with no link stands for: what was last on the screen.
 * @param {SavedWork} saved
 * @param {string | null} givenBoard With a board on the command line, only games on it count.
 * @returns {Place}
 */
export function startingPlace(saved, givenBoard) {
  const game = saved.games().find(({ game }) => !givenBoard || game.board === givenBoard);
  const [set] = givenBoard ? [] : saved.sets();
  if (set && set.time >= (game?.time ?? 0)) return placeOfSet(set);
  return game ? placeOfGame(game) : freshPlace(givenBoard ?? FIRST_BOARD);
}

/** @type {(saved: SavedWork, tag?: string) => Place} That game, or else the latest. */
export function gamePlace(saved, tag) {
  const games = saved.games();
  const game = games.find((game) => game.tag === tag) ?? games[0];
  return game ? placeOfGame(game) : freshPlace(FIRST_BOARD);
}

/**
 * Joins what a link holds with what is saved of it.
 * @param {SavedWork} saved
 * @param {{game: Game | null, set: PuzzleSet | null}} linked
 * @param {Place} place A link that is no return is a game of its own, unless it is a saved one.
 * @returns {Work}
 */
export function workAt(saved, { game: linkedGame, set }, place) {
  const knownTag = place.isReturn ? place.tag : undefined;
  if (set) return { ...resumeSet(set, saved.set(set.boards)), tag: knownTag ?? newTag() };
  const game = linkedGame ?? freshGame(FIRST_BOARD);
  const tag =
    knownTag ?? saved.games().find((other) => isSameGame(other.game, game))?.tag ?? newTag();
  // An earlier entry of the history knows nothing of what was played after it.
  return { game: withLines(game, saved.lines({ tag, game, set })), set, tag };
}
