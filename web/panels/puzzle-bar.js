// Draws a set of puzzles: the progress, the buttons beside the board, and the results.

import { byId, html, refill, setText } from "../common/dom.js";
import * as sets from "../state/progress.js";
import * as words from "../common/words.js";

/** @type {Record<Attempt["result"], {sign: string, spoken: string}>} */
const RESULTS = {
  untried: { sign: "", spoken: "not tried" },
  unsolved: { sign: "✕", spoken: "not solved yet" },
  "later-try": { sign: "✓", spoken: "solved at a later try" },
  "first-try-with-help": { sign: "★", spoken: "right at the first try, with help" },
  "first-try": { sign: "★", spoken: "right at the first try" },
};

/** @type {Record<Grade, string>} */
const GRADES = {
  shortest_win: "Right! That opening wins, and no shorter one does.",
  rightly_none: "Right! No opening wins against best play.",
  longer_win: "That wins, but a shorter one does too. Try again.",
  wrongly_none: "Not so: there is a winning opening. Try again.",
  tie: "That leaves nothing to score. It is a tie, and not a win.",
  loss: "That loses. It is the computer's move.",
};

/** @param {View} view */
export function drawPuzzle({ game, set }) {
  const isAsking = set !== null && game.at === 0;
  const isRight = isAsking && sets.isRight(sets.gradeOf(set, set.answer));
  byId("puzzle-bar").hidden = !set;
  byId("results").hidden = !set?.showsResults;
  byId("answer-none").hidden = !isAsking;
  byId("undo").hidden = byId("redo").hidden = isAsking;
  byId("try-again").hidden = !set || isAsking || sets.isSolved(sets.attemptOf(set));
  byId("play-out").hidden = !set || !sets.canPlayOut(set, game);
  byId("next-puzzle").hidden = !set || !(isAsking ? isRight : sets.isSolved(sets.attemptOf(set)));
  byId("status").classList.toggle("right", isRight);
  if (!set) return;

  setText("next-puzzle", sets.nextUnsolved(set) === null ? "See results" : "Next puzzle");
  const place = set.showsResults ? "Results" : `Puzzle ${set.current + 1} of ${set.puzzles.length}`;
  setText("puzzle-title", set.level ? `Level ${set.level} · ${place}` : place);
  drawProgress(set);
  if (set.showsResults) drawResults(set);
}

/** @param {PuzzleSet} set */
function drawProgress({ attempts, current, showsResults }) {
  const buttons = attempts.map(({ result }, index) =>
    html(
      "button",
      {
        type: "button",
        class: result,
        "data-key": index + 1,
        "aria-label": `Puzzle ${index + 1}, ${RESULTS[result].spoken}`,
        "aria-current": index === current && !showsResults,
        title: `Puzzle ${index + 1}: ${RESULTS[result].spoken}`,
      },
      RESULTS[result].sign || String(index + 1),
    ),
  );
  refill(byId("progress"), buttons);
}

/** @param {PuzzleSet} set */
function drawResults({ attempts, level }) {
  /** @type {(...results: Attempt["result"][]) => number} */
  const count = (...results) => attempts.filter(({ result }) => results.includes(result)).length;
  const [first, helped] = [count("first-try", "first-try-with-help"), count("first-try-with-help")];
  const [later, left] = [count("later-try"), count("untried", "unsolved")];
  setText("results-title", `${first} of ${attempts.length} right at the first try`);
  const details = [
    helped && `You had help with ${helped} of those.`,
    later && `You solved ${later}${first ? " more" : ""} at a later try.`,
    left && `${left} ${left === 1 ? "is" : "are"} not solved yet: choose one above to go back.`,
  ];
  setText("results-details", details.filter(Boolean).join(" "));
  byId("same-level").hidden = !level;
  byId("next-level").hidden = !level || level === sets.LEVELS;
  setText("next-level", `On to level ${Number(level) + 1}`);
}

/**
 * What the page says of the latest answer. It never tells the method.
 * @param {PuzzleSet} set
 * @param {View} view
 * @returns {string | null} Null once the puzzle is being played out like any game.
 */
export function puzzleStatus(set, { game, position }) {
  const grade = sets.gradeOf(set, game.at === 0 ? set.answer : game.moves[0]);
  if (!grade) return question(set);
  if (game.at === 0 || grade === "tie") return GRADES[grade];
  if (grade !== "loss" || game.at > 2) return null;
  if (game.at === 1) return GRADES.loss;
  const { turns, result } = position;
  const reply = `That loses: the computer replies with ${words.boxes(turns[1])}`;
  if (result) return `${reply}, and wins by ${words.number(result.by)}.`;
  return `${reply}. Play on to see how, or try again.`;
}

/** @param {PuzzleSet} set */
function question(set) {
  const start = sets.isSolved(sets.attemptOf(set))
    ? "You have solved this one."
    : "You move first.";
  return `${start} Mark the shortest winning opening, or say that there is none.`;
}

/** @type {(set: PuzzleSet, view: View) => Flags} Shows the latest answer, if it was not played. */
export function answerFlags(set, { game, position }) {
  const move = game.at === 0 ? position.legal.find(({ name }) => name === set.answer) : undefined;
  return sets.isRight(sets.gradeOf(set, set.answer)) ? { advised: move } : { tried: move };
}
