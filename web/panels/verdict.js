// What the page says of the game at the turn that is shown.

import * as words from "../common/words.js";
import { showsReason } from "../state/progress.js";

/** @type {(view: View) => string} */
export function verdict(view) {
  const { result } = view.position;
  if (result) return finalWords(view, result);
  const opening = decidingOpening(view);
  if (opening) return `${whyOpeningDecided(view, opening)} ${whoseMove(view)}`;
  const news = mistakeMadeHere(view) || `${latestMove(view)} ${callToMove(view)}`;
  return `${lostFromTheStart(view)} ${news}`.trim();
}

/** @type {(view: View) => Flags} The boxes that the verdict speaks of. */
export function verdictFlags(view) {
  const opening = decidingOpening(view);
  if (opening) return { advised: opening };
  const mistake = nextMistake(view);
  return { mistake: mistake?.played, advised: mistake?.best };
}

/** @type {(review: Review) => number} The index of the last move that changed the outcome, or -1. */
export const turningPoint = ({ turns }) => turns.findLastIndex((turn) => turn.threw_game);

/**
 * When looking back: the move that came next, if it is known to have cost points, and the best one.
 * @param {View} view
 * @returns {{played: Legal, best: Legal} | null}
 */
function nextMistake({ game, position, review }) {
  const judged = review?.turns[game.at];
  if (!judged || judged.cost === "0") return null;
  const [played, best] = [position.turns[game.at].name, judged.best].map(
    (name) => /** @type {Legal} */ (position.legal.find((move) => move.name === name)),
  );
  return { played, best };
}

/** @type {(view: View) => string} */
function mistakeMadeHere(view) {
  const { game, position, review } = view;
  const mistake = nextMistake(view);
  if (!review || !mistake) return "";
  const { played, best } = mistake;
  const { threw_game, cost } = review.turns[game.at];
  const made = `${words.who(game, position.mover)} marked ${words.boxes(played)} here`;
  const outcome = words.ending(review.endings[game.at]);
  if (showsReason(view) && threw_game && played.nim_sum !== best.nim_sum) {
    const [left, bestLeft] = [played, best].map((move) => move.nim_sum || "zero");
    return `${made}, which left the nim-sum ${left}. Marking ${words.boxes(best)} leaves it ${bestLeft}: ${outcome}.`;
  }
  const harm = threw_game ? "threw the game away" : `cost ${words.points(cost)}`;
  return `${made}, which ${harm}. Best was ${words.boxes(best)}: ${outcome}.`;
}

/** @type {(game: Game, winner: Player) => string} */
function wasLost(game, winner) {
  const loser = words.who(game, winner === 1 ? 2 : 1);
  return `${loser} ${loser === "You" ? "were" : "was"} lost from the start`;
}

/** @type {(view: View) => boolean} See why leads to the opening if no move is to blame. */
const isBlamelessStart = ({ game, review }) =>
  !game.at && review !== null && review.line_is_over && turningPoint(review) < 0;

/** @type {(view: View) => Span | null} The opening that was played, if it won or tied. */
const decidingOpening = (view) =>
  isBlamelessStart(view) && view.review?.endings[0].winner !== 2 ? view.position.turns[0] : null;

/** @type {(view: View, opening: Span) => string} */
function whyOpeningDecided(view, opening) {
  const boxes = words.boxes(opening);
  // Best play ties only where the best opening marks every box.
  if (!view.review?.endings[0].winner) {
    return `It was a tie from the start: no opening wins, and marking ${boxes} leaves nothing to score.`;
  }
  const best = nextMistake(view)?.best;
  const better = best ? ` Marking ${words.boxes(best)} wins by more.` : "";
  return `${wasLost(view.game, 1)}: the opening, ${boxes}, wins against every reply.${better}`;
}

/** @type {(view: View) => string} */
function lostFromTheStart(view) {
  const { game, review } = view;
  if (game.at || review?.endings[0].winner !== 2) return "";
  return isBlamelessStart(view) ? `${wasLost(game, 2)}.` : "Player 1 is lost from the start.";
}

/** @type {(view: View) => string} */
function latestMove({ game, position, review }) {
  const move = position.turns[game.at - 1];
  if (!move) return "";
  const made = `${words.who(game, move.player)} marked ${words.boxes(move)} for ${words.points(move.points)}.`;
  const judged = review?.turns[game.at - 1];
  return judged?.threw_game ? `${made} That threw the game away: best was ${judged.best}.` : made;
}

/** @type {(view: View) => string} */
function whoseMove({ game, position }) {
  if (position.mover === game.computer) return "It is the computer's move.";
  return game.computer ? "Your move." : `Player ${position.mover} to move.`;
}

/** @type {(view: View) => string} */
function callToMove(view) {
  const { game, position, review } = view;
  const call = whoseMove(view);
  if (game.at || position.mover === game.computer) return call;
  return review?.endings[0].winner === 2
    ? `Every opening loses to best play. ${call}`
    : `${call} The opening scores nothing, but it can decide the game.`;
}

/** @type {(view: View, result: Ending) => string} */
function finalWords({ game, position, review }, { winner, by }) {
  const subject = winner && words.who(game, winner);
  const verb = subject === "You" ? "win" : "wins";
  const result = subject ? `${subject} ${verb} by ${words.number(by)}.` : "It is a tie.";
  if (!review) return result;
  const thrown = turningPoint(review);
  if (thrown >= 0) {
    const culprit = words.who(game, position.turns[thrown].player);
    return `${result} ${culprit} threw the game away on turn ${thrown + 1}.`;
  }
  return winner
    ? `${result} ${wasLost(game, winner)}: with best play, ${words.ending(review.endings[0])}.`
    : `${result} Nobody threw it away: best play ties too.`;
}
