// Opening a link: as much of it as the rules allow, and what was wrong with the rest.

import { faultInBoard } from "../common/words.js";
import { withLines } from "../state/lines.js";
import { freshSet, gameOfPuzzle } from "../state/progress.js";
import { readLink } from "./game-link.js";
import { readSetLink } from "./puzzles-link.js";

/** @typedef {{game: Game | null, set: PuzzleSet | null, damage: string | null}} Rescued */

/** @type {(library: Library, fragment: string, signal: AbortSignal) => Promise<Rescued>} */
export async function rescue(library, fragment, signal) {
  const linkedSet = readSetLink(fragment);
  if (linkedSet) return rescueSet(library, linkedSet, signal);
  const { game, damage } = readLink(fragment);
  if (!game) return { game, set: null, damage };

  const { Ok: board, Err: fault } = await library.validity(game.board, [], signal);
  if (fault) return { game: null, set: null, damage: `in its board, ${faultInBoard(fault)}` };
  const checked = [];
  for (const line of [game.moves, ...game.others]) {
    checked.push(await legalStart(library, board, line, signal));
  }
  const [moves, ...others] = checked.map(({ line }) => line);
  const at = Math.min(game.at, moves.length);
  return {
    game: withLines({ ...game, board, moves, at, others: [] }, others),
    set: null,
    damage: checked.find(({ damage }) => damage)?.damage ?? damage,
  };
}

/**
 * The moves up to the first bad one. They are spelt as the library spells them, so that equal lines
 * compare as equal.
 * @param {Library} library
 * @param {string} board
 * @param {Line} moves
 * @param {AbortSignal} signal
 * @returns {Promise<{line: Line, damage: string | null}>}
 */
async function legalStart(library, board, moves, signal) {
  if (!moves.length) return { line: [], damage: null };
  const { Err: fault } = await library.validity(board, moves, signal);
  const legal = fault ? moves.slice(0, fault.playable ?? 0) : moves;
  const { turns } = await library.position({ board, moves: legal, at: legal.length }, signal);
  return { line: turns.map(({ name }) => name), damage: fault?.reason ?? null };
}

/**
 * A bad board is left out, and the others still make a set.
 * @param {Library} library
 * @param {NonNullable<ReturnType<typeof readSetLink>>} linked
 * @param {AbortSignal} signal
 * @returns {Promise<Rescued>}
 */
async function rescueSet(library, { boards, level, damage }, signal) {
  const checked = await Promise.all(boards.map((board) => library.validity(board, [], signal)));
  const bad = checked.findIndex(({ Err }) => Err);
  const fault = checked[bad]?.Err;
  if (fault) damage = `in board ${bad + 1}, ${faultInBoard(fault)}`;
  const puzzles = await Promise.all(
    checked.flatMap(({ Ok: board }) => (board ? library.puzzle(board, signal) : [])),
  );
  if (!puzzles.length) return { game: null, set: null, damage };
  const set = freshSet(puzzles, level);
  return { game: gameOfPuzzle(set), set, damage };
}
