// The dialog that makes a new game, or opens a pasted link. Its text is what counts: the boxes and
// the buttons edit the board that the text spells, and do nothing while it spells none.

import * as api from "./api.js";
import { byId, enable, html, keyOf, refill } from "./dom.js";
import { MOST_CHARACTERS, TOO_LONG, fragmentIn, freshGame } from "./link.js";
import { rescue } from "./rescue.js";
import { sentence } from "./words.js";

/** @import { Session } from "./session.js" */

const [FEWEST_RANDOM, MOST_BOXES] = [3, 64];

const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const text = /** @type {HTMLInputElement} */ (byId("board-text"));
const examples = /** @type {HTMLSelectElement} */ (byId("examples"));
const editor = byId("editor");
const nextSignal = api.latestOnly();
/** @type {string | null} The boxes that the text spells, even if they are too many or all marked. */
let boxes = null;

/** @type {(name: string) => RadioNodeList} */
const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @param {Game} game */
export function openSetup(game) {
  choice("computer").value = String(game.computer);
  choice("level").value = game.level;
  setText(game.board);
  dialog.showModal();
  // On a phone, a keyboard that nobody asked for would cover half of the dialog.
  if (matchMedia("(pointer: coarse)").matches) byId("start").focus();
  else text.select();
}

/** A link brings its own players. */
function showChoices() {
  const isLink = fragmentIn(text.value) !== null;
  byId("sides").toggleAttribute("disabled", isLink);
  byId("levels").toggleAttribute("disabled", isLink || choice("computer").value === "0");
  byId("start").textContent = isLink ? "Open link" : "Start";
}

/** @param {string} board */
function setText(board) {
  text.value = board;
  readText();
}

/** @param {(boxes: string) => string} change */
function editBoxes(change) {
  if (boxes !== null) setText(change(boxes));
}

/** @param {string | null} board */
function setBoxes(board) {
  boxes = board;
  editor.inert = board === null;
  enable("fewer", board !== null && board.length > 1);
  enable("more", board !== null && board.length < MOST_BOXES);
  examples.value = [...examples.options].find(({ value }) => value === board)?.value ?? "";
  if (board === null) byId("size").textContent = "";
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
  refill(editor, buttons);
  byId("size").textContent = `${board.length} ${board.length === 1 ? "box" : "boxes"}`;
}

/** @param {string | null} reason */
function complain(reason) {
  byId("board-error").textContent =
    reason && sentence(reason.replace(/^line 1, (column 1: )?/, ""));
  text.setAttribute("aria-invalid", String(reason !== null));
}

/** @param {unknown} error */
function complainOfFailure(error) {
  const reason = api.reasonFor(error);
  if (reason) complain(reason);
}

/** @type {(fragment: string, signal: AbortSignal) => Promise<string>} */
async function boardOfLink(fragment, signal) {
  const { game, damage } = await rescue(fragment, signal);
  if (game) return game.board;
  throw new api.Refusal({ error: `this link cannot be opened: ${damage}`, playable: null });
}

/** @type {(typed: string, signal: AbortSignal) => Promise<string>} */
async function boardOfText(typed, signal) {
  if (typed.length <= MOST_CHARACTERS) return api.validate(freshGame(typed), signal);
  throw new api.Refusal({ error: `this board is ${TOO_LONG}`, playable: null });
}

/** @returns {Promise<string | null>} The board that the text gives, if a game can start on it. */
async function readText() {
  const [typed, link, signal] = [text.value, fragmentIn(text.value), nextSignal()];
  const isPlain = typed.length <= MOST_CHARACTERS && /^[-X]*$/i.test(typed.trim());
  setBoxes(isPlain ? typed.trim().toUpperCase() : null);
  showChoices();
  try {
    const board = await (link ? boardOfLink(link, signal) : boardOfText(typed, signal));
    complain(null);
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
  dialog.close();
  const link = fragmentIn(text.value);
  if (link) return session.openLink(link);
  const computer = /** @type {Game["computer"]} */ (Number(choice("computer").value));
  const level = /** @type {Game["level"]} */ (choice("level").value);
  session.start({ ...freshGame(board), computer, level, hints: !computer });
}

/** @param {Session} session */
export function listenToSetup(session) {
  text.addEventListener("input", readText);
  form.addEventListener("change", showChoices);
  form.addEventListener("submit", (event) => (event.preventDefault(), submit(session)));
  api.onDelay((reason) => reason && dialog.open && complain(reason));
  examples.addEventListener("change", () => examples.value && setText(examples.value));
  byId("cancel").addEventListener("click", () => dialog.close());
  byId("fewer").addEventListener("click", () => editBoxes((old) => old.slice(0, -1) || old));
  byId("more").addEventListener("click", () =>
    editBoxes((old) => (old.length < MOST_BOXES ? `${old}-` : old)),
  );
  byId("random").addEventListener("click", () => {
    const size = Math.min(Math.max(FEWEST_RANDOM, editor.children.length), MOST_BOXES);
    api.randomBoard(size, nextSignal()).then(setText, complainOfFailure);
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
