// The dialog that starts a set of puzzles: of a level, of typed boards, or from a pasted link.

import * as api from "../library/questions.js";
import { byId } from "../common/dom.js";
import { latestOnly } from "../common/latest.js";
import { fragmentIn } from "../links/game-link.js";
import { MOST_PUZZLES, writeSetLink } from "../links/puzzles-link.js";
import { readBoard } from "./typed-board.js";
import { sentence } from "../common/words.js";

/** @import { Session } from "../session/session.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("puzzle-setup"));
const form = /** @type {HTMLFormElement} */ (byId("puzzle-form"));
const choice = /** @type {RadioNodeList} */ (form.elements.namedItem("puzzle-level"));
const text = /** @type {HTMLTextAreaElement} */ (byId("own-boards"));
const nextSignal = latestOnly();

/** @param {PuzzleSet | null} set The one being solved. */
export function openPuzzleSetup(set) {
  if (set) choice.value = String(set.level ?? "own");
  // So a teacher can start from a set, and change some of its boards.
  if (set && !text.value) text.value = set.puzzles.map(({ board }) => board).join("\n");
  showChoice();
  dialog.showModal();
  /** @type {HTMLElement} */ (form.querySelector(":checked")).focus();
}

function showChoice() {
  byId("own").hidden = choice.value !== "own";
  complain(null);
}

/** @param {string | null} reason */
function complain(reason) {
  byId("puzzle-error").textContent = reason && sentence(reason);
}

/** @type {(boards: string[], level: number | null) => string} */
const linkTo = (boards, level) =>
  writeSetLink({ puzzles: boards.map((board) => ({ board })), level });

/** @type {(session: Session, level: number | null) => Promise<void>} Null mixes them all. */
export async function startLevel(session, level) {
  const boards = await api.puzzleBoards(level, nextSignal());
  dialog.close();
  session.openLink(linkTo(boards, level));
}

/** @param {Session} session */
async function startTyped(session) {
  const link = fragmentIn(text.value) ?? (await linkToTypedBoards(nextSignal()));
  if (!link) return text.focus();
  dialog.close();
  session.openLink(link);
}

/** @type {(signal: AbortSignal) => Promise<string | null>} Null after a complaint. */
async function linkToTypedBoards(signal) {
  const lines = [...text.value.split("\n").entries()].filter(([, line]) => line.trim());
  if (!lines.length || lines.length > MOST_PUZZLES) {
    complain(`a set has 1 to ${MOST_PUZZLES} boards, and this one has ${lines.length}`);
    return null;
  }
  const boards = [];
  for (const [index, line] of lines) {
    const { board, fault } = await readBoard(line, signal);
    if (board === null) {
      complain(`line ${index + 1}, ${fault}`);
      return null;
    }
    boards.push(board);
  }
  return linkTo(boards, null);
}

/** @param {Session} session */
export function listenToPuzzleSetup(session) {
  byId("puzzle-levels").addEventListener("change", showChoice);
  byId("puzzle-cancel").addEventListener("click", () => dialog.close());
  // A set that is still being made when the person gives up must not open later.
  dialog.addEventListener("close", nextSignal);
  api.onDelay((reason) => reason && dialog.open && complain(reason));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const level = choice.value === "mixed" ? null : Number(choice.value);
    const started = choice.value === "own" ? startTyped(session) : startLevel(session, level);
    started.catch((error) => complain(api.reasonFor(error)));
  });
}
