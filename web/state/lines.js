// The lines of a game: the one being followed, and the others that were tried on its board.

/** Keeps a link to a length that can be passed on. The line left longest ago goes first. */
export const MOST_OTHER_LINES = 100;

/**
 * @param {string} board
 * @returns {Game}
 */
export function freshGame(board) {
  return { board, moves: [], at: 0, others: [], computer: 2, level: "perfect", hints: false };
}

/** @type {(move: string) => {first: number, last: number}} Of a move such as "3" or "3-5". */
export function endsOf(move) {
  const [first, last = first] = move.split("-").map(Number);
  return { first, last };
}

/** @type {(one: Line, other: Line) => number} How many moves they start with in common. */
export function sharedLength(one, other) {
  const fork = one.findIndex((move, index) => move !== other[index]);
  return fork < 0 ? one.length : fork;
}

/** @type {(line: Line, start: Line) => boolean} */
const startsWith = (line, start) => sharedLength(start, line) === start.length;

/** @type {(lines: Line[]) => Line[]} Drops each line that another repeats or continues. */
const distinct = (lines) =>
  lines.filter(
    (line, index) =>
      !lines.some(
        (other, otherIndex) =>
          (other.length > line.length || otherIndex < index) && startsWith(other, line),
      ),
  );

/**
 * Follows the latest line that starts with `start`, or else begins one. No line is lost.
 * @param {Game} game
 * @param {Line} start
 * @param {number} at
 * @returns {Game}
 */
export function follow(game, start, at) {
  const lines = distinct([game.moves, ...game.others, start]);
  const moves = lines.find((line) => startsWith(line, start)) ?? start;
  const others = lines.filter((line) => line !== moves).slice(0, MOST_OTHER_LINES);
  return { ...game, moves, at, others };
}

/** @type {(game: Game, move: string) => Game} */
export const withMove = (game, move) =>
  follow(game, [...game.moves.slice(0, game.at), move], game.at + 1);

/** @type {(game: Game) => Line[]} Every line that has a move, the latest first. */
export const linesOf = ({ moves, others }) => (moves.length ? [moves, ...others] : others);

/** @type {(...lists: Line[][]) => Line[]} Every move of them all. The latest lines come first. */
export const mergeLines = (...lists) =>
  distinct(lists.flat().filter((line) => line.length)).slice(0, MOST_OTHER_LINES + 1);

/** @type {(some: Line[], others: Line[]) => boolean} In any order. */
export const areSameLines = (some, others) =>
  some.map(String).sort().join(" ") === others.map(String).sort().join(" ");

/** @type {(one: Game, other: Game) => boolean} Whichever turn each shows, with hints or without. */
export const isSameGame = (one, other) =>
  one.board === other.board &&
  one.computer === other.computer &&
  (!one.computer || one.level === other.level) &&
  areSameLines(linesOf(one), linesOf(other));

/** @type {(game: Game, later: Line[]) => Game} The same object if no move is new to it. */
export function withLines(game, later) {
  const merged = follow({ ...game, others: [...later, ...game.others] }, game.moves, game.at);
  return isSameGame(merged, game) ? game : merged;
}

/** @type {(at: number) => Player} Who moves once `at` moves are made. */
export const playerOf = (at) => (at % 2 ? 2 : 1);

/** @type {(game: Game, at: number) => boolean} Whether it moves once `at` moves are made. */
export const isComputersSide = (game, at) => playerOf(at) === game.computer;

/** @type {(game: Game) => boolean} The computer's opening alone is nobody's work. */
export const hasOwnMove = (game) =>
  linesOf(game).some((line) => line.length > Number(isComputersSide(game, 0)));

/**
 * Where undo or redo leads: the nearest turn of a person's, or the end of the line.
 * @param {Game} game
 * @param {1 | -1} direction
 * @returns {number | null}
 */
export function neighbouringTurn(game, direction) {
  const next = game.at + direction;
  const isComputers = next < game.moves.length && isComputersSide(game, next);
  const target = isComputers ? next + direction : next;
  return target >= 0 && target <= game.moves.length ? target : null;
}
