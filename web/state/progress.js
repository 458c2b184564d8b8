// A set of puzzles, and how far a person has come with it. The library has already graded every
// possible answer, so this is pure logic.

import { areSameLines, freshGame, linesOf, withLines } from "./lines.js";

/** The answer "no opening wins". Every other answer is the name of a move. */
export const NO_OPENING = "none";
export const LEVELS = 5;
/** @type {Attempt["result"][]} */
export const RESULTS = ["untried", "unsolved", "later-try", "first-try-with-help", "first-try"];
/** The last two steps of help show the panel Why, and then the move map too. */
export const [REASON_STEP, MAP_STEP] = [4, 5];

/** @type {(name: unknown) => SetLevel | null} Null if it names no level. */
export function levelNamed(name) {
  if (name === "mixed") return name;
  const level = Number(name);
  return Number.isInteger(level) && level >= 1 && level <= LEVELS ? level : null;
}

/** @type {(puzzles: Puzzle[], level: SetLevel | null) => PuzzleSet} */
export const freshSet = (puzzles, level) => ({
  boards: puzzles.map(({ board }) => board),
  puzzles,
  level,
  attempts: puzzles.map(() => ({ result: "untried", help: 0, lines: [] })),
  current: 0,
  answer: null,
  showsResults: false,
});

/** @type {(set: PuzzleSet) => Puzzle} */
export const puzzleOf = ({ puzzles, current }) => puzzles[current];

/** @type {(set: PuzzleSet) => Attempt} */
export const attemptOf = ({ attempts, current }) => attempts[current];

/** @type {(set: PuzzleSet, answer: string | null) => Grade | null} */
export const gradeOf = (set, answer) => (answer ? puzzleOf(set).grades[answer] : null);

/** @type {(grade: Grade | null) => boolean} */
export const isRight = (grade) => grade === "shortest_win" || grade === "rightly_none";

/** @type {(attempt: Attempt) => boolean} */
export const isSolved = ({ result }) => result !== "untried" && result !== "unsolved";

/** @type {(set: {attempts: Attempt[]}) => number} */
export const countSolved = ({ attempts }) => attempts.filter(isSolved).length;

/** @type {(set: {attempts: Attempt[]}) => boolean} */
export const isFinished = ({ attempts }) => attempts.every(isSolved);

/** @type {(set: {attempts: Attempt[]}) => boolean} */
export const isBegun = ({ attempts }) =>
  attempts.some(({ result, help }) => result !== "untried" || help > 0);

/** @type {(set: PuzzleSet) => boolean} */
export const showsMap = (set) => attemptOf(set).help >= MAP_STEP;

/** @type {(set: PuzzleSet, game: Game) => boolean} Whether a right opening was just given. */
export const canPlayOut = (set, game) =>
  game.at === 0 && gradeOf(set, set.answer) === "shortest_win";

/** @type {(set: PuzzleSet) => Game} The current puzzle, before its opening. */
export function gameOfPuzzle(set) {
  const game = { ...freshGame(puzzleOf(set).board), hints: showsMap(set) };
  return withLines(game, attemptOf(set).lines);
}

/** @type {(fresh: PuzzleSet, saved: SavedSet) => {game: Game, set: PuzzleSet}} As it was left. */
export function resumeSet(fresh, { attempts, current, showsResults, at }) {
  const set = { ...fresh, attempts, current, showsResults };
  const game = gameOfPuzzle(set);
  return { set, game: { ...game, at: Math.min(at, game.moves.length) } };
}

/** @type {(set: PuzzleSet, change: Partial<Attempt>) => PuzzleSet} */
const withAttempt = (set, change) => ({
  ...set,
  attempts: set.attempts.with(set.current, { ...attemptOf(set), ...change }),
});

/** @type {(set: PuzzleSet, game: Game) => PuzzleSet} Keeps what was played on the current puzzle. */
export const withLinesOf = (set, game) => withAttempt(set, { lines: linesOf(game) });

/** @type {(set: PuzzleSet, index: number) => PuzzleSet} */
export const atPuzzle = (set, index) => ({
  ...set,
  current: index,
  answer: null,
  showsResults: false,
});

/** @type {(set: PuzzleSet) => PuzzleSet} */
export function withMoreHelp(set) {
  const help = Math.min(attemptOf(set).help + 1, MAP_STEP);
  return withAttempt(set, { help });
}

/** @type {(set: PuzzleSet, saved: Attempt[]) => boolean} The game has the open puzzle's lines. */
export const isUpToDate = ({ attempts, current }, saved) =>
  attempts.every(
    ({ result, help, lines }, index) =>
      result === saved[index].result &&
      help === saved[index].help &&
      (index === current || areSameLines(lines, saved[index].lines)),
  );

/** @type {(set: PuzzleSet, answer: string) => PuzzleSet} */
export function withAnswer(set, answer) {
  const result = resultAfter(attemptOf(set), isRight(gradeOf(set, answer)));
  return { ...withAttempt(set, { result }), answer };
}

/** @type {(attempt: Attempt, wasRight: boolean) => Attempt["result"]} */
function resultAfter(attempt, wasRight) {
  if (isSolved(attempt)) return attempt.result;
  if (!wasRight) return "unsolved";
  if (attempt.result === "unsolved") return "later-try";
  return attempt.help ? "first-try-with-help" : "first-try";
}

/** @type {(set: PuzzleSet) => number | null} The next puzzle that is not solved, after this one. */
export function nextUnsolved({ attempts, current }) {
  const index = attempts.findIndex((attempt, index) => index > current && !isSolved(attempt));
  return index < 0 ? null : index;
}

/** @type {(state: State) => boolean} Whether the person has asked to see the method. */
export const showsReason = ({ game, set }) =>
  set ? attemptOf(set).help >= REASON_STEP : game.hints;
