// The dialog Puzzles. It continues a saved set, or starts one: of a level, of typed boards, or from
// a pasted link.

import { byId, keyOf, setText } from "../common/dom.js";
import { latestOnly } from "../common/latest.js";
import { sentence } from "../common/words.js";
import * as api from "../library/questions.js";
import { fragmentIn } from "../links/link-text.js";
import { MOST_PUZZLES, writeSetLink } from "../links/puzzles-link.js";
import { isBegun, isFinished, levelNamed } from "../state/progress.js";
import { askFirst } from "./confirm.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { canContinue, drawSavedSets, levelToOffer } from "./saved-sets.js";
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
  drawSavedSets(sets);
  byId("puzzle-unsaved").hidden = saved.isLasting;
  // My own boards is never offered unasked: it holds the open set, and would only open that again.
  choice.value = String(set?.level ?? levelToOffer(sets));
  // So a teacher can start from a set, and change some of its boards.
  if (set && !hasDraft) text.value = set.boards.join("\n");
  // With a set to continue, the eye must not fall on the button that starts another.
  byId("puzzle-start").classList.toggle("primary", !canContinue(sets));
  showChoice();
  openDialog(dialog);
  const first = canContinue(sets) ? byId("saved-sets").firstChild : form.querySelector(":checked");
  /** @type {HTMLElement} */ (first).focus();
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
function askToForget(session) {
  const question = {
    title: "Forget everything?",
    text: "This removes every game, every set and all results from this browser. It cannot be undone.",
    button: "Forget everything",
  };
  askFirst(question, () => {
    dialog.close();
    text.value = "";
    hasDraft = false;
    session.forgetAll();
  });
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
  byId("puzzle-cancel").addEventListener("click", () => dialog.close());
  byId("forget").addEventListener("click", () => askToForget(session));
  byId("saved-sets").addEventListener("click", ({ target }) => {
    const link = keyOf(target);
    if (!link) return;
    dialog.close();
    session.openLink(link);
  });
  // A set that is still being made when the person gives up must not open later.
  dialog.addEventListener("close", nextSignal);
  api.onDelay((reason) => reason && dialog.open && complain(reason));
  onSubmit(byId("puzzle-start"), () => {
    const level = levelNamed(choice.value);
    const started = level ? startLevel(session, level) : startTyped(session);
    started.catch((error) => complain(api.reasonFor(error)));
  });
}
