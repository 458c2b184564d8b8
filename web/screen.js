// Which parts of the page are shown, and drawing them all.

import { drawBoard, flagMistake, focusBoard, previewOnBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { byId, onResize, widthOf } from "./dom.js";
import { drawMap, previewOnMap } from "./map.js";
import { drawStatus, nextMistake, previewInStatus } from "./status.js";
import { drawTurns } from "./turns.js";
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
    const { position, game } = view;
    const list = byId("turns-card");
    const listTop = list.matches(":hover:focus-within") ? list.getBoundingClientRect().top : null;
    if (position !== this.view?.position) {
      this.#selection.reset(position.legal);
      drawBoard(view);
    }
    this.view = view;
    byId("no-hints").hidden = game.hints || Boolean(position.result);
    byId("map-card").hidden = byId("why-card").hidden = !game.hints || Boolean(position.result);
    byId("chart-card").hidden = !game.hints && !position.line_is_over;
    // Both are measured before either is drawn, so that a first showing costs one layout.
    for (const id of ["map", "chart"]) if (!byId(`${id}-card`).hidden) widthOf(byId(id));
    flagMistake(nextMistake(view));
    drawStatus(view);
    drawTurns(view);
    this.#drawPictures();

    // The cards above the list change height, and the list must stay under the pointer.
    if (listTop !== null) scrollBy(0, list.getBoundingClientRect().top - listTop);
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
