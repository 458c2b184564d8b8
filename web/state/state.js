// The page's state, and every way in which it changes. This is pure logic: it touches no element,
// address or clock, and asks the library nothing.

import {
  follow,
  freshGame,
  isComputersSide,
  neighbouringTurn,
  withLines,
  withMove,
} from "./lines.js";
import * as sets from "./progress.js";

/** @type {State} */
export const INITIAL_STATE = {
  version: 0,
  isOpening: true,
  openings: 0,
  tag: "",
  game: freshGame(""),
  set: null,
  isThinking: false,
  warning: null,
};

/**
 * @param {State} state
 * @param {Action} action
 * @param {State | null} seen The state that the action was meant for: the one on the screen when a
 *   person acted, or the one that the library was asked about.
 * @returns {State} The same object if the action is stale, or is not allowed in this state.
 */
export function nextState(state, action, seen) {
  const change = isStale(state, action, seen) ? null : changeFor(state, action);
  return change ? { ...state, warning: null, ...change, version: state.version + 1 } : state;
}

/**
 * The one place that decides whether an action has come too late.
 * @type {(state: State, action: Action, seen: State | null) => boolean}
 */
function isStale(state, action, seen) {
  // This leaves the game, so it does not matter what the game has become.
  if (action.kind === "navigate") return false;
  if (!seen) return true;
  const isOtherWork = state.isOpening || seen.tag !== state.tag;
  // The person was asked about one set, whatever another tab has done in it since.
  if (action.kind === "restart-set") return isOtherWork;
  // Looking plays nothing, so two quick presses of Undo both count. It must be the same game.
  if (isLook(action)) return isOtherWork || seen.set?.current !== state.set?.current;
  return seen.version !== state.version;
}

/** @type {(action: Action) => boolean} Whether it only shows another side of the same game. */
export const isLook = ({ kind }) => ["undo-redo", "step", "jump", "hints"].includes(kind);

/** @type {(state: State, action: Action) => Partial<State> | null} */
function changeFor(state, action) {
  const { game, set, isThinking } = state;
  switch (action.kind) {
    case "navigate":
      return { isOpening: true, isThinking: false, warning: action.warning };
    case "open": {
      const { tag, game, set, warning } = action;
      // The computer does not play on in a damaged game, which its owner may want to mend.
      const isThinking = !warning && isComputersTurn(game);
      const openings = state.openings + 1;
      return { tag, game, set, warning, isThinking, isOpening: false, openings };
    }
    case "catch-up":
      return catchUp(state, action);

    case "play":
      if (isComputersSide(game, game.at)) return null;
      return set && game.at === 0 ? answer(set, game, action.move) : play(game, action.move);
    case "resume":
      return isComputersSide(game, game.at) && !isThinking ? { isThinking: true } : null;
    case "reply":
      return isThinking ? arriveAt(withMove(game, action.move)) : null;

    case "undo-redo":
      return lookAtTurn(state, game, neighbouringTurn(game, action.direction));
    case "step":
      return lookAtTurn(state, game, game.at + action.direction);
    case "jump":
      return lookAtTurn(state, follow(game, action.line, action.at), action.at);
    case "hints":
      return set ? null : arriveAt({ ...game, hints: action.areOn });

    default:
      return set && changeInSet(set, game, action);
  }
}

/** @type {(set: PuzzleSet, game: Game, action: PuzzleAction) => Partial<State> | null} */
function changeInSet(set, game, action) {
  const saved = sets.withLinesOf(set, game);
  switch (action.kind) {
    case "answer-none":
      return game.at === 0 ? answer(set, game, sets.NO_OPENING) : null;
    case "play-out":
      return set.answer && sets.canPlayOut(set, game) ? play(game, set.answer) : null;
    case "help":
      return stay(sets.withMoreHelp(set), game);
    case "choose-puzzle":
      return pose(sets.atPuzzle(saved, action.index));
    case "show-results":
      return set.showsResults ? null : pose({ ...saved, answer: null, showsResults: true });
    case "restart-set":
      return pose(sets.freshSet(set.puzzles, set.level));
  }
}

/** @type {(state: State, saved: {lines: Line[], attempts: Attempt[]}) => Partial<State> | null} */
function catchUp({ game, set }, { lines, attempts }) {
  const merged = withLines(game, lines);
  if (!set || sets.isUpToDate(set, attempts)) return merged === game ? null : { game: merged };
  const caughtUp = { ...set, attempts };
  const wasForgotten = sets.attemptOf(caughtUp).result === "untried";
  return wasForgotten ? pose({ ...caughtUp, answer: null }) : stay(caughtUp, merged);
}

/** @type {(set: PuzzleSet) => Partial<State>} Shows the current puzzle before its opening. */
const pose = (set) => ({ ...arriveAt(sets.gameOfPuzzle(set)), set });

/** @type {(set: PuzzleSet, game: Game) => Partial<State>} Leaves the board as it is. */
const stay = (set, game) => ({ game: { ...game, hints: sets.showsMap(set) }, set });

/** @type {(game: Game) => boolean} At the end of a line. Within one, it waits to be asked. */
const isComputersTurn = (game) => game.at === game.moves.length && isComputersSide(game, game.at);

/** @type {(game: Game) => Partial<State>} */
const arriveAt = (game) => ({ game, isThinking: isComputersTurn(game) });

/** @type {(game: Game, move: string) => Partial<State>} */
function play(game, move) {
  const next = withMove(game, move);
  // If this move was tried before, the computer's reply is already in the line.
  const wasAnswered = next.at < next.moves.length && isComputersSide(next, next.at);
  return arriveAt({ ...next, at: next.at + Number(wasAnswered) });
}

/** @type {(set: PuzzleSet, game: Game, given: string) => Partial<State>} */
function answer(set, game, given) {
  const answered = sets.withAnswer(set, given);
  const grade = sets.gradeOf(set, given);
  // An opening that does not win goes on the board, so that the person sees what comes of it.
  const isPlayed = grade === "loss" || grade === "tie";
  return { set: answered, ...(isPlayed && play(game, given)) };
}

/** @type {(state: State, game: Game, at: number | null) => Partial<State> | null} */
function lookAtTurn({ set }, game, at) {
  if (at === null || at < 0 || at > game.moves.length) return null;
  return { ...arriveAt({ ...game, at }), set: set && { ...set, answer: null } };
}
