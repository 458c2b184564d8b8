// The totals and the multiplier.

import { byId, setText } from "../common/dom.js";
import * as words from "../common/words.js";

/** Numbers of up to this many characters fit side by side on the narrowest phone. */
const LONGEST_SIDE_BY_SIDE = 7;

/** @param {View} view */
export function drawScores({ game, position }) {
  const { mover, result } = position;
  const totals = position.totals.map(words.number);
  const multiplier = result ? "" : `×${words.number(position.multiplier)}`;
  for (const player of /** @type {Player[]} */ ([1, 2])) {
    const role = game.computer ? ` · ${game.computer === player ? "computer" : "you"}` : "";
    setText(`name-${player}`, `${words.SHAPES[player]} Player ${player}${role}`);
    setText(`total-${player}`, totals[player - 1]);
    byId(`side-${player}`).classList.toggle("to-move", !result && mover === player);
  }
  setText("turn", result ? "Game over" : `Turn ${position.turn}`);
  setText("multiplier", multiplier);

  const longest = Math.max(...[multiplier, ...totals].map(({ length }) => length));
  byId("scores").style.setProperty("--characters", String(longest));
  byId("scores").classList.toggle("long", longest > LONGEST_SIDE_BY_SIDE);
}
