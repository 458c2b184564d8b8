// What the page says of an answer to a puzzle.

import * as words from "../common/words.js";
import * as sets from "../state/progress.js";

/** @type {Record<Grade, string>} */
const GRADES = {
  shortest_win: "Right! That opening wins, and no shorter one does.",
  rightly_none: "Right! No opening wins against best play.",
  longer_win: "That wins, but a shorter one does too. Can you find it?",
  wrongly_none: "Not so: there is a winning opening. Can you find it?",
  tie: "That leaves nothing to score. It is a tie, and not a win.",
  loss: "That loses. It is the computer's move.",
};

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
  if (sets.isSolved(sets.attemptOf(set)))
    return "You have solved this one. You can answer it again.";
  return "You move first. Mark the shortest winning opening, or say that there is none.";
}

/** @type {(set: PuzzleSet, view: View) => Flags} Shows the latest answer, if it was not played. */
export function answerFlags(set, { game, position }) {
  const move = game.at === 0 ? position.legal.find(({ name }) => name === set.answer) : undefined;
  return sets.isRight(sets.gradeOf(set, set.answer)) ? { advised: move } : { tried: move };
}
