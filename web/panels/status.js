// The verdict, the buttons beside the board, and what the previewed move would score.

import { byId, enable, html, patch, setText } from "../common/dom.js";
import * as words from "../common/words.js";
import { isComputersSide, neighbouringTurn } from "../state/lines.js";
import { puzzleStatus } from "./puzzle-verdict.js";
import { verdict } from "./verdict.js";

/** @import { Selection } from "../state/selection.js" */

/** @param {View} view */
export function drawStatus(view) {
  const { game, position, set } = view;
  const { mover, result } = position;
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
  const isComputers = isComputersSide(game, game.at);
  const parts = [];
  if (previewed) {
    const sum = `${previewed.length} × ${words.number(position.multiplier)}`;
    parts.push(
      words.sentence(`${words.boxes(previewed)}: ${sum} = ${words.points(previewed.points)}`),
    );
  }
  if (picked && previewed === picked) {
    const canGrow = anchor && picked.length === 1;
    const next = canGrow ? "Pick the last box, or press Mark." : "Press Mark.";
    parts.push(" ", html("small", {}, isComputers ? "It is not your move." : next));
  }
  patch(byId("preview"), parts);
  for (const id of ["unpick", "map-unpick"]) enable(id, picked !== null);
  for (const id of ["confirm", "map-confirm"]) enable(id, picked !== null && !isComputers);
}
