// The dialog New game. It makes a new game, or opens a pasted link. The text field decides the
// board. The boxes and the buttons edit that text, and do nothing while it is not a row of boxes.

import { byId, enable, html, keyOf, patch, setText } from "../common/dom.js";
import { latestOnly } from "../common/latest.js";
import { countOfBoxes, sentence } from "../common/words.js";
import * as api from "../library/questions.js";
import { writeLink } from "../links/game-link.js";
import { MOST_CHARACTERS, fragmentIn } from "../links/link-text.js";
import { rescue } from "../links/rescue.js";
import { freshGame } from "../state/lines.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { readBoard } from "./typed-board.js";

/** @import { Session } from "../session/session.js" */
/** @import { Reading } from "./typed-board.js" */

const MOST_BOXES = 64;
/** A random board is as long as the board that it replaces, or the usual size if there is none. */
const [FEWEST_RANDOM, USUAL_RANDOM] = [3, 20];

const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const text = /** @type {HTMLInputElement} */ (byId("board-text"));
const examples = /** @type {HTMLSelectElement} */ (byId("examples"));
const editor = byId("editor");
const nextSignal = latestOnly();
/** @type {string | null} The boxes that the text spells, even if they are too many or all marked. */
let boxes = null;
/** Whether the form holds changes that were neither started nor cancelled. Esc keeps them. */
let hasDraft = false;

/** @type {(name: string) => RadioNodeList} */
const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @param {Game} game The one on the screen. */
export function openNewGame(game) {
  if (!hasDraft) {
    choice("computer").value = String(game.computer);
    choice("level").value = game.level;
    text.value = game.board;
  }
  readText();
  openDialog(dialog);
  // On a phone, a keyboard that nobody asked for would cover half of the dialog.
  if (matchMedia("(pointer: coarse)").matches) byId("start").focus({ preventScroll: true });
  else text.select();
}

function discardAndClose() {
  hasDraft = false;
  dialog.close();
}

/** A link brings its own players. */
function showChoices() {
  const isLink = fragmentIn(text.value) !== null;
  byId("sides").toggleAttribute("disabled", isLink);
  byId("levels").toggleAttribute("disabled", isLink || choice("computer").value === "0");
  setText("start", isLink ? "Open link" : "Start");
}

/** @param {string} board */
function setBoardText(board) {
  text.value = board;
  hasDraft = true;
  readText();
}

/** @param {(boxes: string) => string} change */
function editBoxes(change) {
  if (boxes !== null) setBoardText(change(boxes));
}

/** @param {string | null} board */
function setBoxes(board) {
  boxes = board;
  editor.inert = board === null;
  enable("fewer", board !== null && board.length > 1);
  enable("more", board !== null && board.length < MOST_BOXES);
  examples.value = [...examples.options].find(({ value }) => value === board)?.value ?? "";
  if (board === null) setText("size", "");
  else drawBoxes(board);
}

/** @param {string} board */
function drawBoxes(board) {
  const hasFocus = editor.contains(document.activeElement);
  const tabStop = hasFocus ? Number(keyOf(document.activeElement)) : 0;
  const buttons = [...board].map((symbol, index) => {
    const state = {
      "aria-label": `Box ${index + 1} marked`,
      "aria-pressed": symbol === "X",
      tabindex: index === tabStop ? 0 : -1,
    };
    return html(
      "button",
      { type: "button", "data-key": index, ...state },
      symbol === "X" ? "×" : "",
    );
  });
  patch(editor, buttons);
  setText("size", countOfBoxes(board.length));
}

/** @param {string | null} reason */
function complain(reason) {
  setText("board-error", reason ? sentence(reason) : "");
  text.setAttribute("aria-invalid", String(reason !== null));
}

/** @param {unknown} error */
function complainOfFailure(error) {
  const reason = api.reasonFor(error);
  if (reason) complain(reason);
}

/** @type {(fragment: string, signal: AbortSignal) => Promise<Reading>} */
async function readBoardOfLink(fragment, signal) {
  const { game, damage } = await rescue(api, fragment, signal);
  if (game) return { board: game.board, fault: null };
  return { board: null, fault: `this link cannot be opened: ${damage}` };
}

/** @returns {Promise<string | null>} The board that the text gives, if a game can start on it. */
async function readText() {
  const [typed, link, signal] = [text.value, fragmentIn(text.value), nextSignal()];
  const isPlain = typed.length <= MOST_CHARACTERS && /^[-X]*$/i.test(typed.trim());
  setBoxes(isPlain ? typed.trim().toUpperCase() : null);
  showChoices();
  try {
    const { board, fault } = await (link
      ? readBoardOfLink(link, signal)
      : readBoard(typed, signal));
    complain(fault);
    if (board === null) return null;
    if (link) drawBoxes(board);
    else if (!isPlain) setBoxes(board);
    return board;
  } catch (error) {
    complainOfFailure(error);
    return null;
  }
}

/** @param {Session} session */
async function submit(session) {
  const board = await readText();
  if (!dialog.open) return;
  if (board === null) return text.focus();
  discardAndClose();
  const link = fragmentIn(text.value);
  if (link) return session.openLink(link);
  const computer = /** @type {Game["computer"]} */ (Number(choice("computer").value));
  const level = /** @type {Game["level"]} */ (choice("level").value);
  const { game, set } = session.state;
  // Hints give the method away, so a game has them only if the person had already asked for them.
  const hints = !computer && !set && game.hints;
  session.openLink(writeLink({ ...freshGame(board), computer, level, hints }));
}

/** @param {Session} session */
export function listenToNewGame(session) {
  text.addEventListener("input", readText);
  form.addEventListener("input", () => (hasDraft = true));
  form.addEventListener("reset", () => (hasDraft = false));
  form.addEventListener("change", showChoices);
  onSubmit(byId("start"), () => submit(session));
  api.onDelay((reason) => reason && dialog.open && complain(reason));
  examples.addEventListener("change", () => examples.value && setBoardText(examples.value));
  byId("cancel").addEventListener("click", discardAndClose);
  byId("fewer").addEventListener("click", () => editBoxes((old) => old.slice(0, -1) || old));
  byId("more").addEventListener("click", () =>
    editBoxes((old) => (old.length < MOST_BOXES ? `${old}-` : old)),
  );
  byId("random").addEventListener("click", () => {
    const wanted = editor.children.length || USUAL_RANDOM;
    const size = Math.min(Math.max(FEWEST_RANDOM, wanted), MOST_BOXES);
    api.randomBoard(size, nextSignal()).then(setBoardText, complainOfFailure);
  });
  editor.addEventListener("click", (event) => {
    const index = Number(keyOf(event.target) ?? -1);
    if (index >= 0)
      editBoxes((old) => [...old].with(index, old[index] === "X" ? "-" : "X").join(""));
  });
  editor.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[
      event.key
    ];
    if (!(to instanceof HTMLElement)) return;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  });
}
