// The scores, whose turn it is, and what the previewed move would score.

import { byId, enable, html, wrappable } from "./dom.js";
import * as words from "./words.js";

/** @import { Selection } from "./selection.js" */

/** @param {View} view */
export function drawStatus(view) {
  const { game, position } = view;
  const { mover, result } = position;
  for (const player of /** @type {Player[]} */ ([1, 2])) {
    const side = byId(`side-${player}`);
    const role = game.computer ? ` · ${game.computer === player ? "computer" : "you"}` : "";
    side.children[0].textContent = `${words.SHAPES[player]} Player ${player}${role}`;
    side.children[1].replaceChildren(...wrappable(words.number(position.totals[player - 1])));
    side.classList.toggle("to-move", !result && mover === player);
    side.parentElement?.classList.toggle("long", position.multiplier.length > 6);
  }
  byId("turn").textContent = result ? "Game over" : `Turn ${position.turn} multiplier`;
  byId("multiplier").replaceChildren(
    ...wrappable(result ? "–" : `×${words.number(position.multiplier)}`),
  );

  const text = result
    ? finalWords(view, result)
    : mistakeMadeHere(view) || latestMove(view) + callToMove(view);
  // Writing the same words again would have a screen reader repeat them.
  if (byId("status").textContent !== text) byId("status").textContent = text;
  byId("see-why").hidden = !result || !view.analysis;
  byId("rematch").hidden = !result;
  byId("help").classList.toggle("spent", Boolean(result));
  byId("resume").hidden =
    Boolean(result) || mover !== game.computer || game.at === game.moves.length;
}

/** @type {(view: View) => Span | null} The move that came next, if it is known to have cost points. */
export const nextMistake = ({ game, position, analysis }) =>
  (analysis?.turns[game.at]?.cost ?? "0") === "0" ? null : position.turns[game.at];

/** @type {(view: View) => string} When looking back: what was wrong with the move that came next. */
function mistakeMadeHere(view) {
  const { game, position, analysis } = view;
  const mistake = nextMistake(view);
  if (!analysis || !mistake) return "";
  const judged = analysis.turns[game.at];
  const [played, best] = [mistake.name, judged.best].map(
    (name) => /** @type {Legal} */ (position.legal.find((move) => move.name === name)),
  );
  const made = `${words.who(game, position.mover)} marked ${words.boxes(played)} here`;
  const outcome = words.ending(analysis.endings[game.at]);
  return judged.threw_game && played.nim_sum !== best.nim_sum
    ? `${made}, which left the nim-sum ${played.nim_sum}. Marking ${words.boxes(best)} leaves it ${best.nim_sum || "zero"}: ${outcome}.`
    : `${made}, which cost ${words.points(judged.cost)}. Best was ${words.boxes(best)}: ${outcome}.`;
}

/** @type {(view: View) => string} */
function latestMove({ game, position }) {
  const move = position.turns[game.at - 1];
  if (!move) return "";
  return `${words.who(game, move.player)} marked ${words.boxes(move)} for ${words.points(move.points)}. `;
}

/** @type {(view: View) => string} */
function callToMove({ game, position }) {
  if (position.mover === game.computer) return "It is the computer's move.";
  const call = game.computer ? "Your move." : `Player ${position.mover} to move.`;
  return game.at ? call : `${call} The opening scores nothing, but it can decide the game.`;
}

/** @type {(view: View, result: Ending) => string} */
function finalWords(view, { winner, by }) {
  const { game, position, analysis } = view;
  const subject = winner && words.who(game, winner);
  const verb = subject === "You" ? "win" : "wins";
  const verdict = subject ? `${subject} ${verb} by ${words.number(by)}.` : "It is a tie.";
  if (!analysis) return verdict;
  const thrown = turningPoint(analysis);
  if (thrown < 0)
    return `${verdict} Nobody threw it away. With best play: ${words.ending(analysis.endings[0])}.`;
  const culprit = words.who(game, position.turns[thrown].player);
  return `${verdict} ${culprit} threw the game away on turn ${thrown + 1}.`;
}

/** @type {(analysis: Analysis) => number} The index of the last move that changed the outcome, or -1. */
export const turningPoint = ({ turns }) => turns.findLastIndex((turn) => turn.threw_game);

/**
 * @param {View} view
 * @param {Selection} selection
 */
export function previewInStatus({ position }, { previewed, picked, anchor }) {
  const sum = previewed && `${previewed.length} × ${words.number(position.multiplier)}`;
  byId("preview").textContent = previewed
    ? words.sentence(`${words.boxes(previewed)}: ${sum} = ${words.points(previewed.points)}`)
    : "";
  if (picked && (previewed === picked || (anchor && previewed && previewed.length > 1))) {
    const next =
      previewed !== picked
        ? "Pick this box to mark them."
        : anchor && picked.length === 1
          ? "Now pick the last box, or this one again."
          : "Pick it again, or press Mark.";
    byId("preview").append(" ", html("small", {}, next));
  }
  enable("confirm", picked !== null);
}

/**
 * @param {string | null} text
 * @param {boolean} canRetry
 */
export function notify(text, canRetry = false) {
  byId("notice").hidden = text === null;
  byId("notice-text").textContent = text;
  byId("retry").hidden = !canRetry;
  // What is drawn is then behind the address, so no move can be made on it.
  byId("board").inert = byId("map").inert = canRetry;
}
