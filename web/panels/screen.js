// Which parts of the page are shown, and drawing them all. Panels keep their size and place from
// turn to turn, so what is under the pointer stays there. The exception is a narrow window, where
// a very long number wraps and pushes the panels down.

import { drawBoard, flagBoxes, focusBoard, previewOnBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { byId, onResize, sizeOf } from "../common/dom.js";
import { drawHelp } from "./help.js";
import { drawMap, previewOnMap } from "./map.js";
import { hideNotice, showWarning } from "./notice.js";
import { answerFlags, drawPuzzle } from "./puzzle-bar.js";
import { showsReason } from "../state/progress.js";
import { drawSheet } from "./sheet.js";
import { drawStatus, previewInStatus } from "./status.js";
import { drawTurns } from "./moves.js";
import { nextMistake } from "./verdict.js";
import { drawWhy } from "./why.js";

/** @import { Selection } from "../state/selection.js" */

export class Screen {
  /** @type {View | null} */
  view = null;
  /** @type {Element | null} */
  #lastFocused = null;
  #selection;

  /** @param {Selection} selection */
  constructor(selection) {
    this.#selection = selection;
    for (const id of ["map", "chart", "reason"]) onResize(byId(id), () => this.#drawPictures());
    addEventListener("focusin", () => (this.#lastFocused = document.activeElement));
  }

  /** @param {View} view A state is drawn twice if its search is slow: without it, then with it. */
  draw(view) {
    const { position, set, warning } = view;
    const isNewState = view.version !== this.view?.version;
    this.view = view;
    showPanels(view);
    if (isNewState) {
      if (warning) showWarning(warning);
      else hideNotice();
      this.#selection.reset(position.legal);
      drawBoard(view);
    }
    // Both are measured before either is drawn, so that a first showing costs one layout.
    for (const id of ["map", "chart"]) if (!byId(`${id}-card`).hidden) sizeOf(byId(id));
    const mistake = nextMistake(view);
    flagBoxes(set ? answerFlags(set, view) : { mistake: mistake?.played, advised: mistake?.best });
    drawStatus(view);
    drawTurns(view);
    drawPuzzle(view);
    drawSheet(set);
    if (set) drawHelp(set);
    this.#drawPictures();
    if (isNewState) this.#placeFocus(view);
  }

  /** @param {View} view */
  #placeFocus({ game, set }) {
    if (set?.showsResults) byId("results-title").focus();
    else if (game.at === 0 && !byId("next-puzzle").hidden) {
      byId("next-puzzle").focus({ preventScroll: true });
    } else if (this.#lastFocused?.closest("[hidden]")) focusBoard();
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
    if (!byId("map-card").hidden) previewOnMap(this.#selection);
    if (!byId("why-card").hidden) drawWhy(this.view, this.#selection.previewed);
  }
}

/** @param {View} view */
function showPanels(view) {
  const { game, set, position, otherReviews } = view;
  const hasMargins = game.hints || position.line_is_over || otherReviews.some(Boolean);
  const isShown = {
    // These two are hidden until the first drawing, which never comes where scripts cannot run.
    menu: true,
    game: true,
    "hints-switch": !set,
    "no-hints": !set && !game.hints,
    "help-card": set,
    "map-card": game.hints,
    "why-card": showsReason(view),
    "chart-card": !set && hasMargins,
    scores: !set?.showsResults,
    table: !set?.showsResults,
    study: !set?.showsResults,
  };
  for (const [id, shown] of Object.entries(isShown)) byId(id).hidden = !shown;
}
