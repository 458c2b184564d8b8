// Which parts of the page are shown, and drawing them all. No panel's size or place depends on the
// turn, so what is under the pointer stays there.

import { drawBoard, flagMistake, focusBoard, previewOnBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { byId, onResize, sizeOf } from "./dom.js";
import { drawMap, previewOnMap } from "./map.js";
import { drawStatus, previewInStatus } from "./status.js";
import { drawTurns } from "./turns.js";
import { nextMistake } from "./verdict.js";
import { drawWhy } from "./why.js";

/** @import { Selection } from "./selection.js" */

export class Screen {
  /** @type {View | null} */
  view = null;
  /** @type {Element | null} */
  #lastFocused = null;
  #selection;

  /** @param {Selection} selection */
  constructor(selection) {
    this.#selection = selection;
    onResize(byId("map"), () => this.#drawPictures());
    onResize(byId("chart"), () => this.#drawPictures());
    addEventListener("focusin", () => (this.#lastFocused = document.activeElement));
  }

  /** @param {View} view */
  draw(view) {
    const { position, game, otherReviews } = view;
    const isNewPosition = position !== this.view?.position;
    this.view = view;
    byId("no-hints").hidden = game.hints;
    byId("map-card").hidden = byId("why-card").hidden = !game.hints;
    byId("chart-card").hidden = !(
      game.hints ||
      position.line_is_over ||
      otherReviews.some(Boolean)
    );
    if (isNewPosition) {
      this.#selection.reset(position.legal);
      drawBoard(view);
    }
    // Both are measured before either is drawn, so that a first showing costs one layout.
    for (const id of ["map", "chart"]) if (!byId(`${id}-card`).hidden) sizeOf(byId(id));
    flagMistake(nextMistake(view));
    drawStatus(view);
    drawTurns(view);
    this.#drawPictures();
    if (this.#lastFocused?.closest("[hidden]")) focusBoard();
  }

  #drawPictures() {
    if (!this.view) return;
    if (!byId("map-card").hidden) drawMap(this.view);
    if (!byId("chart-card").hidden) drawChart(this.view);
    this.drawPreview();
  }

  drawPreview() {
    if (!this.view) return;
    previewOnBoard(this.#selection);
    previewInStatus(this.view, this.#selection);
    if (byId("map-card").hidden) return;
    previewOnMap(this.#selection);
    drawWhy(this.view, this.#selection.previewed);
  }
}
