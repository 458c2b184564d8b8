// Draws a set of puzzles: the progress, the buttons beside the board, and the results.

import { byId, enable, html, patch, setText } from "../common/dom.js";
import * as words from "../common/words.js";
import * as sets from "../state/progress.js";

/** @param {View} view */
export function drawPuzzleBar({ game, set }) {
  const isAsking = set !== null && game.at === 0;
  const isRight = isAsking && sets.isRight(sets.gradeOf(set, set.answer));
  byId("puzzle-bar").hidden = !set;
  byId("results").hidden = !set?.showsResults;
  byId("answer-none").hidden = !isAsking;
  byId("undo").hidden = byId("redo").hidden = isAsking;
  byId("try-again").hidden = !set || isAsking;
  byId("play-out").hidden = !set || !sets.canPlayOut(set, game);
  byId("next-puzzle").hidden = !set || !sets.isSolved(sets.attemptOf(set));
  byId("status").classList.toggle("right", isRight);
  if (!set) return;

  setText("next-puzzle", sets.nextUnsolved(set) === null ? "See results" : "Next puzzle");
  const place = set.showsResults ? "Results" : `Puzzle ${set.current + 1} of ${set.puzzles.length}`;
  setText("set-name", words.nameOfSet(set));
  setText("place-in-set", place);
  enable("show-results", !set.showsResults);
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
        "aria-label": `Puzzle ${index + 1}, ${words.RESULTS[result].spoken}`,
        "aria-current": index === current && !showsResults,
        title: `Puzzle ${index + 1}: ${words.RESULTS[result].spoken}`,
      },
      words.RESULTS[result].sign || String(index + 1),
    ),
  );
  patch(byId("progress"), buttons);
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
  byId("restart-set").hidden = !sets.isBegun({ attempts });
  byId("same-level").hidden = !level;
  byId("next-level").hidden = typeof level !== "number" || level === sets.LEVELS;
  setText("next-level", `On to level ${Number(level) + 1}`);
}
