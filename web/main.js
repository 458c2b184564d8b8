// Starts the page, and says which action each control stands for.

import { byId, isIn, keyOf } from "./common/dom.js";
import {
  continueLevel,
  listenToPuzzleChoice,
  openPuzzleChoice,
  startLevel,
} from "./dialogs/choose-puzzles.js";
import { askFirst } from "./dialogs/confirm.js";
import { copyLink } from "./dialogs/copy-link.js";
import { closeDialogs } from "./dialogs/dialogs.js";
import { listenToNewGame, openNewGame } from "./dialogs/new-game.js";
import { SavedList } from "./dialogs/saved-list.js";
import { listenToBoard, moveOnBoard } from "./input/board-input.js";
import { dropStrayPresses } from "./input/double-press.js";
import { listenToMap } from "./input/map-input.js";
import * as library from "./library/questions.js";
import { writeLink } from "./links/game-link.js";
import { focusBoard } from "./panels/board.js";
import { turnClickedOnChart } from "./panels/chart.js";
import { revealTurn } from "./panels/moves.js";
import { hideNotice, showDelay, showFailure } from "./panels/notice.js";
import { Screen } from "./panels/screen.js";
import { turningPoint } from "./panels/verdict.js";
import { address, onNavigation } from "./session/address.js";
import { SavedWork } from "./session/saved-work.js";
import { Session, linkOf } from "./session/session.js";
import { SafeStorage } from "./session/storage.js";
import { nextUnsolved } from "./state/progress.js";
import { Selection } from "./state/selection.js";

/** How long the old picture may stay while a search runs, so that a quick one does not flicker. */
const PATIENCE_MS = 80;

const selection = new Selection(
  () => screen.drawPreview(),
  (move) => act({ kind: "play", move: move.name }),
);
const screen = new Screen(selection);
const saved = new SavedWork(new SafeStorage(() => localStorage), Date.now);
const session = new Session({
  library,
  address,
  saved,
  draw: (view) => (screen.draw(view), savedList.refresh()),
  patience: () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  onFailure: reportFailure,
});
const savedList = new SavedList(session, saved);

/** @param {Action} action What a person does is always meant for the state on the screen. */
function act(action) {
  session.act(action, screen.view);
}

/** @param {unknown} error */
function reportFailure(error) {
  const reason = library.reasonFor(error);
  if (reason) showFailure(reason);
}

/** @type {(view: View, event: MouseEvent) => void} */
function jumpInList({ game }, { target }) {
  const clicked = target instanceof Element && target.closest("[data-at]");
  if (!clicked) return;
  const other = clicked.getAttribute("data-line");
  const line = other === null ? game.moves : game.others[Number(other)];
  act({ kind: "jump", line, at: Number(clicked.getAttribute("data-at")) });
}

/** @type {(view: View, event: MouseEvent) => void} */
function jumpOnChart({ game }, event) {
  const clicked = turnClickedOnChart(event);
  if (!clicked) return;
  act({ kind: "jump", line: game.moves, at: clicked.at });
  revealTurn(clicked.at);
  // Where the board is off the screen, the mistake is explained over the list of moves.
  if (clicked.isAlarm) byId("recap-status").scrollIntoView({ block: "nearest" });
}

function playPicked() {
  if (selection.picked) selection.play(selection.picked);
}

/** @param {View} view */
function playAgain({ game }) {
  const hints = game.hints && !game.computer;
  session.openLink(writeLink({ ...game, moves: [], at: 0, others: [], hints }));
}

/** @param {View} view */
function goToNextPuzzle({ set }) {
  const index = set && nextUnsolved(set);
  act(index === null ? { kind: "show-results" } : { kind: "choose-puzzle", index });
}

/** @type {(view: View, event: MouseEvent) => void} */
function choosePuzzle(_, { target }) {
  const key = keyOf(target);
  if (key) act({ kind: "choose-puzzle", index: Number(key) - 1 });
}

/** @param {View} view */
function askToRestart(view) {
  const question = {
    title: "Start these again?",
    text: "This removes your results in this set. It cannot be undone.",
    button: "Start again",
  };
  askFirst(question, () => session.act({ kind: "restart-set" }, view));
}

const hints = /** @type {HTMLInputElement} */ (byId("hints"));

/** @type {Record<string, (view: View, event: MouseEvent) => void>} By the control's id. */
const clicks = {
  // A pick is dropped first, or a stray click that closes the dialog could complete it.
  "new-game": ({ game }) => (selection.pick(null), openNewGame(game)),
  puzzles: ({ set }) => (selection.pick(null), openPuzzleChoice(set, saved)),
  "try-puzzles": ({ set }) => (selection.pick(null), openPuzzleChoice(set, saved)),
  "saved-games": () => savedList.open("games"),
  "saved-sets": () => savedList.open("sets"),
  "back-to-game": () => session.returnToGame(),
  "copy-link": (view) => copyLink(linkOf(view)),
  dismiss: () => (hideNotice(), focusBoard()),

  confirm: playPicked,
  "map-confirm": playPicked,
  unpick: () => selection.pick(null),
  "map-unpick": () => selection.pick(null),
  resume: () => act({ kind: "resume" }),
  rematch: playAgain,

  hints: () => act({ kind: "hints", areOn: hints.checked }),
  "show-hints": () => (hints.focus({ preventScroll: true }), hints.click()),
  "see-why": ({ game, review }) =>
    act({ kind: "jump", line: game.moves, at: review ? Math.max(0, turningPoint(review)) : 0 }),
  undo: () => act({ kind: "undo-redo", direction: -1 }),
  redo: () => act({ kind: "undo-redo", direction: 1 }),
  turns: jumpInList,
  chart: jumpOnChart,

  "answer-none": () => act({ kind: "answer-none" }),
  "try-again": ({ game }) => act({ kind: "jump", line: game.moves, at: 0 }),
  "play-out": () => act({ kind: "play-out" }),
  "more-help": () => act({ kind: "help" }),
  "next-puzzle": goToNextPuzzle,
  progress: choosePuzzle,
  "show-results": () => act({ kind: "show-results" }),
  "restart-set": askToRestart,
  "same-level": ({ set }) => set?.level && startLevel(session, set.level).catch(reportFailure),
  "next-level": ({ set }) =>
    continueLevel(session, saved, Number(set?.level) + 1).catch(reportFailure),
  print: () => print(),
};
for (const [id, onClick] of Object.entries(clicks)) {
  byId(id).addEventListener("click", (event) => screen.view && onClick(screen.view, event));
}
// The one control that is needed before anything has been drawn.
byId("retry").addEventListener("click", () => session.openAddress());

addEventListener("keydown", (event) => {
  if (event.key === "Escape") selection.pick(null);

  const direction = /** @type {1 | -1 | undefined} */ ({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (direction && isIn(event, ".steps")) act({ kind: "step", direction });
  else if (isIn(event, "#board") || (direction && !isIn(event, "#map, dialog"))) {
    moveOnBoard(selection, event);
  }
});
addEventListener("click", (event) => {
  if (selection.picked && !isIn(event, ".table, #map-card, button")) selection.pick(null);
});
library.onDelay((reason) => showDelay(reason, screen.view?.version !== session.state.version));
onNavigation(() => {
  // A dialog speaks of what was on the screen when it opened.
  closeDialogs();
  session.openAddress();
});
// Another tab has saved something, or this one comes back from the browser's cache.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => (session.catchUp(), savedList.refresh()));
}
addEventListener("visibilitychange", () => document.hidden || session.noteLookedAt());
dropStrayPresses();
listenToBoard(selection);
listenToMap(selection);
listenToNewGame(session);
listenToPuzzleChoice(session);
byId("needs").remove();
session.openAddress();
