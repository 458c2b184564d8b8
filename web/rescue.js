// Opening a link: as much of its game as the rules allow, and what was wrong with the rest.

import * as api from "./api.js";
import { withLines } from "./lines.js";
import { readLink } from "./link.js";

/**
 * @param {string} fragment
 * @param {AbortSignal} signal
 * @returns {Promise<{game: Game | null, damage: string | null}>}
 */
export async function rescue(fragment, signal) {
  const { game, damage } = readLink(fragment);
  if (!game) return { game, damage };
  let board;
  try {
    board = await api.validate({ board: game.board, moves: [], at: 0 }, signal);
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    return { game: null, damage: error.message.replace(/^line 1, /, "in its board, ") };
  }

  const checked = [];
  for (const line of [game.moves, ...game.others]) checked.push(await legal(board, line, signal));
  const [moves, ...others] = checked.map(({ line }) => line);
  const at = Math.min(game.at, moves.length);
  return {
    game: withLines({ ...game, board, moves, at, others: [] }, others),
    damage: checked.find(({ fault }) => fault)?.fault ?? damage,
  };
}

/**
 * The moves up to the first bad one, spelt as the library spells them, so that lines compare.
 * @param {string} board
 * @param {Line} moves
 * @param {AbortSignal} signal
 * @returns {Promise<{line: Line, fault: string | null}>}
 */
async function legal(board, moves, signal) {
  if (!moves.length) return { line: [], fault: null };
  let fault = null;
  try {
    await api.validate({ board, moves, at: 0 }, signal);
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    [moves, fault] = [moves.slice(0, error.playable ?? 0), error.message];
  }
  const { turns } = await api.position({ board, moves, at: moves.length }, signal);
  return { line: turns.map(({ name }) => name), fault };
}
