// The scores, the verdict, the buttons beside the board, and what the previewed move would score.

import { byId, enable, html, setText, wrappable } from "../common/dom.js";
import { isComputersSide, neighbouringTurn } from "../state/lines.js";
import { puzzleStatus } from "./puzzle-bar.js";
import { verdict } from "./verdict.js";
import * as words from "../common/words.js";

/** @import { Selection } from "../state/selection.js" */

/** @param {View} view */
export function drawStatus(view) {
  const { game, position, set } = view;
  const { mover, result } = position;
  for (const player of /** @type {Player[]} */ ([1, 2])) {
    const side = byId(`side-${player}`);
    const role = game.computer ? ` · ${game.computer === player ? "computer" : "you"}` : "";
    side.children[0].textContent = `${words.SHAPES[player]} Player ${player}${role}`;
    side.children[1].replaceChildren(...wrappable(words.number(position.totals[player - 1])));
    side.classList.toggle("to-move", !result && mover === player);
    side.parentElement?.classList.toggle("long", position.multiplier.length > 6);
  }
  byId("turn").textContent = result ? "Game over" : `Turn ${position.turn}`;
  byId("multiplier").replaceChildren(
    ...wrappable(result ? "" : `×${words.number(position.multiplier)}`),
  );
  const status = (set && puzzleStatus(set, view)) ?? verdict(view);
  for (const id of ["status", "recap-status"]) setText(id, status);

  /** @type {HTMLInputElement} */ (byId("hints")).checked = game.hints;
  byId("see-why").hidden = !result || !view.review || set !== null;
  byId("rematch").hidden = !result || set !== null;
  byId("resume").hidden = Boolean(result) || mover !== game.computer || view.isThinking;
  byId("help").classList.toggle("spent", Boolean(result));
  enable("undo", neighbouringTurn(game, -1) !== null);
  enable("redo", neighbouringTurn(game, 1) !== null);
}

/**
 * @param {View} view
 * @param {Selection} selection
 */
export function previewInStatus({ game, position }, { previewed, picked, anchor }) {
  const sum = previewed && `${previewed.length} × ${words.number(position.multiplier)}`;
  byId("preview").textContent = previewed
    ? words.sentence(`${words.boxes(previewed)}: ${sum} = ${words.points(previewed.points)}`)
    : "";
  const isComputers = isComputersSide(game, game.at);
  if (picked && previewed === picked) {
    const canGrow = anchor && picked.length === 1;
    const next = canGrow ? "Pick the last box, or press Mark." : "Press Mark.";
    byId("preview").append(" ", html("small", {}, isComputers ? "It is not your move." : next));
  }
  for (const id of ["unpick", "map-unpick"]) enable(id, picked !== null);
  for (const id of ["confirm", "map-confirm"]) enable(id, picked !== null && !isComputers);
}
