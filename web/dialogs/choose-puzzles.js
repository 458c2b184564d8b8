// The dialog Puzzles. It starts a set: of a level, of typed boards, or from a pasted link.

import { byId, setText } from "../common/dom.js";
import { latestOnly } from "../common/latest.js";
import { sentence, solved } from "../common/words.js";
import * as api from "../library/questions.js";
import { fragmentIn } from "../links/link-text.js";
import { MOST_PUZZLES, writeSetLink } from "../links/puzzles-link.js";
import { LEVELS, countSolved, isBegun, isFinished, levelNamed } from "../state/progress.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { readBoard } from "./typed-board.js";

/** @import { SavedWork } from "../session/saved-work.js" */
/** @import { Session } from "../session/session.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("puzzle-setup"));
const form = /** @type {HTMLFormElement} */ (byId("puzzle-form"));
const choice = /** @type {RadioNodeList} */ (form.elements.namedItem("puzzle-level"));
const text = /** @type {HTMLTextAreaElement} */ (byId("own-boards"));
const nextSignal = latestOnly();

/** Whether the text field holds typing that has not become a set yet. Nothing replaces that. */
let hasDraft = false;

/**
 * @param {PuzzleSet | null} set The one being solved.
 * @param {SavedWork} saved
 */
export function openPuzzleChoice(set, saved) {
  const sets = saved.sets();
  drawSolved(sets);
  // My own boards is never offered unasked: it holds the open set, and would only open that again.
  choice.value = String(set?.level ?? levelToOffer(sets));
  // So a teacher can start from a set, and change some of its boards.
  if (set && !hasDraft) text.value = set.boards.join("\n");
  // With a set to continue, the eye must not fall on the button that starts another.
  const canContinue = set === null && !sets.every(isFinished);
  byId("saved-sets").classList.toggle("primary", canContinue);
  byId("puzzle-start").classList.toggle("primary", !canContinue);
  showChoice();
  openDialog(dialog);
  const first = canContinue ? byId("saved-sets") : form.querySelector(":checked");
  /** @type {HTMLElement} */ (first).focus();
}

/** @param {SavedSet[]} sets Shows how far each level has come. */
function drawSolved(sets) {
  for (let level = 1; level <= LEVELS; level++) {
    const begun = sets.filter((set) => set.level === level && isBegun(set));
    const attempts = begun.flatMap((set) => set.attempts);
    setText(
      `solved-${level}`,
      begun.length ? solved(countSolved({ attempts }), attempts.length) : "",
    );
  }
}

/** @type {(sets: SavedSet[]) => number} The highest level begun, or the next if that is done. */
function levelToOffer(sets) {
  const reached = sets.flatMap((set) =>
    isBegun(set) && typeof set.level === "number" ? set.level + Number(isFinished(set)) : [],
  );
  return Math.min(LEVELS, Math.max(1, ...reached));
}

function showChoice() {
  byId("own").hidden = choice.value !== "own";
  complain(null);
}

/** @param {string | null} reason */
function complain(reason) {
  setText("puzzle-error", reason ? sentence(reason) : "");
  if (reason) byId("puzzle-error").scrollIntoView({ block: "nearest" });
}

/** @type {(session: Session, level: SetLevel) => Promise<void>} */
export async function startLevel(session, level) {
  const boards = await api.puzzleBoards(level, nextSignal());
  dialog.close();
  session.openLink(writeSetLink({ boards, level }));
}

/** @type {(session: Session, saved: SavedWork, level: number) => Promise<void>} */
export async function continueLevel(session, saved, level) {
  const begun = saved.sets().find((set) => set.level === level && isBegun(set) && !isFinished(set));
  return begun ? session.openLink(writeSetLink(begun)) : startLevel(session, level);
}

/** @param {Session} session */
async function startTyped(session) {
  const link = fragmentIn(text.value) ?? (await linkToTypedBoards(nextSignal()));
  if (!link) return text.focus();
  hasDraft = false;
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
  return writeSetLink({ boards, level: null });
}

/** @param {Session} session */
export function listenToPuzzleChoice(session) {
  byId("puzzle-levels").addEventListener("change", () => {
    showChoice();
    byId("own").scrollIntoView({ block: "nearest" });
  });
  text.addEventListener("input", () => (hasDraft = text.value.trim() !== ""));
  form.addEventListener("reset", () => (hasDraft = false));
  byId("puzzle-cancel").addEventListener("click", () => dialog.close());
  // A set that is still being made when the person gives up must not open later.
  dialog.addEventListener("close", nextSignal);
  api.onDelay((reason) => reason && dialog.open && complain(reason));
  onSubmit(byId("puzzle-start"), () => {
    const level = levelNamed(choice.value);
    const started = level ? startLevel(session, level) : startTyped(session);
    started.catch((error) => complain(api.reasonFor(error)));
  });
}
