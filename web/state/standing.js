// How a game stands after some moves. The list of saved games works that out here, since one
// question to the library for each of its rows would be slow.

import { endsOf, playerOf } from "./lines.js";

/**
 * @param {string} board
 * @param {Line} moves
 */
export function standingOf(board, moves) {
  const turns = moves.map((move, index) => ({ ...endsOf(move), player: playerOf(index) }));
  const totals = { 1: 0n, 2: 0n };
  let emptyBoxes = board.replaceAll("X", "").length;
  for (const [index, { first, last, player }] of turns.entries()) {
    const length = last - first + 1;
    emptyBoxes -= length;
    if (index) totals[player] += BigInt(length) << BigInt(index - 1);
  }
  /** @type {Player | null} */
  const leader = totals[1] === totals[2] ? null : totals[1] > totals[2] ? 1 : 2;
  return { turns, totals, leader, isOver: emptyBoxes === 0, mover: playerOf(moves.length) };
}
