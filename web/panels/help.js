// The help with a puzzle. Each step is asked for, and gives away a little more than the one before.

import { byId, html, patch, revealInList, setText } from "../common/dom.js";
import { strip } from "../common/strip.js";
import * as words from "../common/words.js";
import { MAP_STEP, REASON_STEP, attemptOf, puzzleOf } from "../state/progress.js";

/** @type {{button: string, text: (puzzle: Puzzle) => string, picture?: typeof runPicture}[]} */
const STEPS = [
  {
    button: "A little help",
    text: () =>
      "Points double on every turn, so the last move counts most. Try to leave a board on which " +
      "you have an answer to every move, and the last move will be yours.",
  },
  { button: "More help", text: idea },
  {
    button: "Nearly tell me",
    text: (puzzle) => `${place(puzzle)} ${pairs(puzzle)}`.trim(),
    picture: runPicture,
  },
  {
    button: "Show the method",
    text: () =>
      "Write each run's length in binary, as the panel Why does. An opening wins if it leaves an " +
      "even number of 1s in every column (the nim-sum is then zero) and at least one empty box.",
  },
  { button: "Show every move", text: () => "The move map shows where every move leads." },
];

/** @type {(run: Span, move: Span) => boolean} Whether the move leaves boxes on both its sides. */
const splits = (run, move) => run.first < move.first && move.last < run.last;

/** @type {(puzzle: Puzzle) => boolean} Whether it is solved by leaving two equal runs. */
function needsOnlyCopying({ runs, shortest }) {
  const hasTrim = shortest.some((move) => !runs.some((run) => splits(run, move)));
  return runs.length === 1 || (runs.length === 2 && (hasTrim || !shortest.length));
}

/** @type {(puzzle: Puzzle) => string} */
function idea(puzzle) {
  const { runs } = puzzle;
  if (runs.length === 1) {
    return (
      "A run is a stretch of empty boxes. Can you leave two runs, so that whatever the computer " +
      "does in one, you can do in the other?"
    );
  }
  const lengths = words.list(runs.map(({ length }) => String(length)));
  const start = `A run is a stretch of empty boxes. Only their lengths matter: here ${lengths}.`;
  const copying =
    "Whoever must move on two equal runs loses, as the other player copies each move.";
  if (needsOnlyCopying(puzzle)) return `${start} ${copying} Who should that be?`;
  return (
    `${start} ${copying} Whoever must move on three runs, of lengths 1, 2 and 3, loses too: can ` +
    "you see why? Try to leave the computer a board on which you would find no win yourself."
  );
}

/** @type {(puzzle: Puzzle) => string} */
function pairs(puzzle) {
  if (needsOnlyCopying(puzzle)) return "";
  return "Write each length as a sum of different numbers from 1, 2, 4, 8… What comes in pairs?";
}

/** @type {(puzzle: Puzzle) => Span | undefined} The run that holds a shortest winning opening. */
const runToPlayIn = ({ runs, shortest: [opening] }) =>
  opening && runs.findLast(({ first }) => first <= opening.first);

/** @type {(puzzle: Puzzle) => Node | string} On a phone, the board itself may be off the screen. */
function runPicture(puzzle) {
  const run = runToPlayIn(puzzle);
  return run && puzzle.runs.length > 1 ? strip(puzzle.board, [{ ...run, look: "named" }]) : "";
}

/** @type {(puzzle: Puzzle) => string} */
function place(puzzle) {
  const [run, opening] = [runToPlayIn(puzzle), puzzle.shortest[0]];
  if (!run) return "Here the computer has an answer to every opening.";
  const length = `A shortest winning opening marks ${words.countOfBoxes(opening.length)}`;
  const within = `within ${words.boxes(run)}, the run in colour`;
  const start = puzzle.runs.length > 1 ? `${length}, ${within}.` : `${length}.`;
  const split = "It leaves empty boxes on both sides: one run becomes two.";
  return splits(run, opening) ? `${start} ${split}` : start;
}

/** @param {PuzzleSet} set */
export function drawHelp(set) {
  const { help } = attemptOf(set);
  const puzzle = puzzleOf(set);
  const steps = STEPS.slice(0, help).map(({ text, picture }) =>
    html("li", {}, text(puzzle), picture?.(puzzle) ?? ""),
  );
  patch(byId("help-steps"), steps);
  requestAnimationFrame(() =>
    revealInList(byId("help-text"), [...byId("help-steps").children].slice(-1)),
  );
  byId("help-text").tabIndex = help ? 0 : -1;
  byId("more-help").hidden = help === MAP_STEP;
  setText("more-help", STEPS[help]?.button ?? "");
}

/** @param {PuzzleSet} set Brings its latest step into view, with the panel that the step names. */
export function revealHelp(set) {
  const panel = { [REASON_STEP]: "why-card", [MAP_STEP]: "map-card" }[attemptOf(set).help];
  for (const part of [
    panel && byId(panel),
    byId("more-help"),
    byId("help-steps").lastElementChild,
  ]) {
    if (part) part.scrollIntoView({ block: "nearest" });
  }
}
