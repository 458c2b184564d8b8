// The dialog that makes a new game.

import * as api from "./api.js";
import { byId, enable, html, keyOf, refill } from "./dom.js";
import { freshGame } from "./link.js";
import { sentence } from "./words.js";

const MOST_BOXES = 64;

const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const text = /** @type {HTMLInputElement} */ (byId("board-text"));
const examples = /** @type {HTMLSelectElement} */ (byId("examples"));
const nextSignal = api.latestOnly();
/** What the boxes show: the last board that was read, or toggled. */
let boxes = "";

/** @type {(name: string) => RadioNodeList} */
const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @param {Game} game */
export function openSetup(game) {
  choice("computer").value = String(game.computer);
  choice("level").value = game.level;
  showLevels();
  setBoard(game.board);
  dialog.showModal();
  text.select();
}

function showLevels() {
  byId("levels").toggleAttribute("disabled", choice("computer").value === "0");
}

/** @param {string} board */
function setBoard(board) {
  text.value = board;
  drawBoxes(board);
  readBoard();
}

/** @param {string} board */
function drawBoxes(board) {
  boxes = board;
  const tabStop = byId("editor").contains(document.activeElement)
    ? Number(keyOf(document.activeElement))
    : 0;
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
  refill(byId("editor"), buttons);
  byId("size").textContent = `${board.length} ${board.length === 1 ? "box" : "boxes"}`;
  enable("fewer", board.length > 1);
  enable("more", board.length < MOST_BOXES);
  examples.value = [...examples.options].some(({ value }) => value === board) ? board : "";
}

/** @param {unknown} error Null when there is none. */
function complain(error) {
  if (error && !api.reasonFor(error)) return;
  const reason =
    error instanceof Error ? sentence(error.message.replace(/^line 1, (column 1: )?/, "")) : "";
  byId("board-error").textContent = reason;
  text.setAttribute("aria-invalid", String(Boolean(error)));
}

/** @returns {Promise<string | null>} The typed board as the server reads it, if it is one. */
async function readBoard() {
  try {
    const board = await api.validate(freshGame(text.value), nextSignal());
    complain(null);
    if (board !== boxes) drawBoxes(board);
    return board;
  } catch (error) {
    complain(error);
    return null;
  }
}

/** @param {(game: Game) => void} start */
export function listenToSetup(start) {
  text.addEventListener("input", readBoard);
  form.addEventListener("change", showLevels);
  examples.addEventListener("change", () => examples.value && setBoard(examples.value));
  byId("cancel").addEventListener("click", () => dialog.close());
  byId("fewer").addEventListener("click", () => setBoard(boxes.slice(0, -1) || boxes));
  byId("more").addEventListener("click", () => setBoard(`${boxes}-`.slice(0, MOST_BOXES)));
  byId("random").addEventListener("click", () =>
    api.randomBoard(Math.max(3, boxes.length), nextSignal()).then(setBoard, complain),
  );
  byId("editor").addEventListener("click", (event) => {
    const key = keyOf(event.target);
    if (key === null) return;
    setBoard([...boxes].with(Number(key), boxes[Number(key)] === "X" ? "-" : "X").join(""));
  });
  byId("editor").addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[
      event.key
    ];
    if (!(to instanceof HTMLElement)) return;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const board = await readBoard();
    if (board === null) return text.focus();
    dialog.close();
    const computer = /** @type {Game["computer"]} */ (Number(choice("computer").value));
    const level = /** @type {Game["level"]} */ (choice("level").value);
    start({ ...freshGame(board), computer, level, hints: !computer });
  });
}
