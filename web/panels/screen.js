// Which parts of the page are shown, and drawing them all. Panels keep their size and place from
// turn to turn, so what is under the pointer stays there. The exception is a narrow window, where
// a very long number takes a line of its own and pushes the panels down.

import { byId, onResize, sizeOf } from "../common/dom.js";
import { isComputersSide } from "../state/lines.js";
import { attemptOf, gradeOf, isRight, showsReason } from "../state/progress.js";
import { drawBoard, flagBoxes, focusBoard, previewOnBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { keepFocus } from "./focus.js";
import { drawHelp, revealHelp } from "./help.js";
import { drawMap, previewOnMap, revealCursor } from "./map.js";
import { drawMoves } from "./moves.js";
import { hideNotice, showWarning } from "./notice.js";
import { drawPuzzleBar } from "./puzzle-bar.js";
import { answerFlags } from "./puzzle-verdict.js";
import { drawScores } from "./scores.js";
import { drawSheet } from "./sheet.js";
import { drawStatus, previewInStatus } from "./status.js";
import { verdictFlags } from "./verdict.js";
import { drawWhy } from "./why.js";

/** @import { Selection } from "../state/selection.js" */

export class Screen {
  /** @type {View | null} */
  view = null;
  #selection;

  /** @param {Selection} selection */
  constructor(selection) {
    this.#selection = selection;
    for (const id of ["map", "chart", "why-card"]) onResize(byId(id), () => this.#drawPictures());
  }

  /** @param {View} view A state is drawn twice if its search is slow: without it, then with it. */
  draw(view) {
    const { game, position, set, warning } = view;
    const before = this.view;
    const isNewState = view.version !== before?.version;
    this.view = view;
    showPanels(view);
    if (isNewState) {
      if (warning) showWarning(warning);
      else hideNotice();
      this.#selection.reset(position.legal, !isComputersSide(game, game.at));
      drawBoard(view);
    }
    // Both are measured before either is drawn, so that a first showing costs one layout.
    for (const id of ["map", "chart"]) if (!byId(`${id}-card`).hidden) sizeOf(byId(id));
    flagBoxes(set ? answerFlags(set, view) : verdictFlags(view));
    drawScores(view);
    drawStatus(view);
    drawMoves(view);
    drawPuzzleBar(view);
    drawSheet(set);
    if (set) drawHelp(set);
    this.#drawPictures();
    keepFocus();
    if (before && view.openings !== before.openings) this.#handKeysToBoard();
    if (isNewState) leadToNews(view, before);
  }

  /** The button that opened a game or a set has done its job. No move has been chosen yet. */
  #handKeysToBoard() {
    focusBoard();
    this.#selection.stopPointing("keys");
  }

  #drawPictures() {
    if (!this.view) return;
    if (!byId("map-card").hidden) drawMap(this.view);
    if (!byId("chart-card").hidden) drawChart(this.view);
    this.drawPreview();
    if (!byId("map-card").hidden && !this.#selection.previewed) revealCursor();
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
    unsaved: !view.isSaved,
    "hints-switch": !set,
    "back-to-game": set,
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

/** @type {(view: View, before: View | null) => void} Brings what has changed into view. */
function leadToNews({ tag, set }, before) {
  const old = tag === before?.tag ? before.set : null;
  const isNewPlace =
    tag !== before?.tag || set?.current !== old?.current || set?.showsResults !== old?.showsResults;
  if (isNewPlace) {
    if (before) scrollTo(0, 0);
    if (set?.showsResults) byId("results-title").focus();
  } else if (set && old && attemptOf(set).help > attemptOf(old).help) revealHelp(set);
  else if (set?.answer && set.answer !== old?.answer) {
    byId("table").scrollIntoView({ block: "nearest" });
    byId("status").scrollIntoView({ block: "nearest" });
    if (isRight(gradeOf(set, set.answer))) byId("next-puzzle").focus({ preventScroll: true });
  }
}
