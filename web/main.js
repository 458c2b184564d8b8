// Starts the page, and says what each control does.

import { onNavigation } from "./address.js";
import { focusBoard } from "./board.js";
import { listenToBoard, moveOnBoard } from "./board-input.js";
import { byId, isIn } from "./dom.js";
import { follow, neighbouringTurn } from "./lines.js";
import { listenToMap } from "./map.js";
import { hideNotice } from "./notice.js";
import { Screen } from "./screen.js";
import { Selection } from "./selection.js";
import { Session } from "./session.js";
import { listenToSetup, openSetup } from "./setup.js";
import { copyLink } from "./share.js";
import { turningPoint } from "./verdict.js";

const selection = new Selection(
  () => screen.drawPreview(),
  (move) => session.play(move),
);
const screen = new Screen(selection);
const session = new Session(screen);

/** @param {number | null} at */
function jump(at) {
  const { game } = session;
  if (at !== null && at >= 0 && at <= game.moves.length) session.look({ ...game, at });
}

/** @param {Event} event A click in the list of moves or on the chart. */
function jumpToClicked({ target }) {
  const clicked = target instanceof Element && target.closest("[data-at]");
  const game = screen.view?.game;
  if (!clicked || !game) return;
  const other = clicked.getAttribute("data-line");
  const line = other === null ? game.moves : game.others[Number(other)];
  session.look(follow(session.game, line, Number(clicked.getAttribute("data-at"))));
}

function playPicked() {
  if (selection.picked) session.play(selection.picked);
}

function seeWhy() {
  const review = screen.view?.review;
  const at = review ? Math.max(0, turningPoint(review)) : 0;
  session.look({ ...session.game, at, hints: true }, "push");
}

function playAgain() {
  const { game } = session;
  session.start({ ...game, moves: [], at: 0, others: [], hints: game.hints && !game.computer });
}

const hints = /** @type {HTMLInputElement} */ (byId("hints"));

/** @type {Record<string, (event: Event) => void>} */
const clicks = {
  "new-game": () => openSetup(session.game),
  "copy-link": () => copyLink(session.game),
  hints: () => session.look({ ...session.game, hints: hints.checked }),
  "show-hints": () => {
    hints.focus({ preventScroll: true });
    hints.click();
  },
  "see-why": seeWhy,
  rematch: playAgain,
  resume: () => session.resume(),
  confirm: playPicked,
  "map-confirm": playPicked,
  unpick: () => selection.pick(null),
  "map-unpick": () => selection.pick(null),
  undo: () => jump(neighbouringTurn(session.game, -1)),
  redo: () => jump(neighbouringTurn(session.game, 1)),
  turns: jumpToClicked,
  chart: jumpToClicked,
  retry: () => session.openAddress(),
  dismiss: () => (hideNotice(), focusBoard()),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  // A held key must not play move after move, or open a dialog and then accept it.
  const isPress = event.key === "Enter" || (event.key === " " && isIn(event, "#board"));
  if (event.repeat && isPress && !isIn(event, ".repeats")) event.preventDefault();
  if (event.key === "Escape") selection.pick(null);

  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (step && isIn(event, ".steps")) jump(session.game.at + step);
  else if (isIn(event, "#board") || (step && !isIn(event, "#map, dialog"))) {
    moveOnBoard(selection, event);
  }
});
addEventListener("click", (event) => {
  if (selection.picked && !isIn(event, ".table, #map-card, button")) selection.pick(null);
});
onNavigation(() => session.openAddress());
listenToBoard(selection);
listenToMap(selection);
listenToSetup(session);
byId("needs").remove();
session.openAddress();
