// Questions to the library, which judges boards and moves. src/page answers them.

import { Silence, transport } from "./transport.js";

/** Several times what the slowest search takes. */
const OVERDUE_MS = 1500;

/** The library would not answer a question, and said why. */
class Refusal extends Error {}

/** @type {Set<string>} */
const overdue = new Set();
/** @type {((reason: string | null) => void)[]} */
const delayListeners = [];

/** @param {(reason: string | null) => void} listener Hears when answers are late, and null after. */
export function onDelay(listener) {
  delayListeners.push(listener);
}

function announceDelay() {
  for (const listener of delayListeners) listener(overdue.size ? transport.delay : null);
}

/**
 * @template T
 * @param {string} name
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<T>} It is rejected if `signal` is aborted, however late.
 */
async function ask(name, fields, signal) {
  const question = `${name}?${new URLSearchParams(fields)}`;
  const timer = setTimeout(() => (overdue.add(question), announceDelay()), OVERDUE_MS);
  const { status, json } = await transport.send(question, signal).finally(() => {
    clearTimeout(timer);
    if (overdue.delete(question)) announceDelay();
    signal.throwIfAborted();
  });
  let answer;
  try {
    answer = JSON.parse(json);
  } catch {
    throw new Silence(`the server's answer cannot be read (status ${status})`);
  }
  if (status !== 200) throw new Refusal(answer.reason);
  return answer;
}

/** @type {(point: Point) => Record<string, string>} */
const fieldsOf = ({ board, moves, at }) => ({ board, moves: moves.join(","), at: String(at) });

/** @type {(signal: AbortSignal) => Promise<string | null>} The board on the command line. */
export const givenBoard = (signal) => ask("given-board", {}, signal);

/** @type {(boxes: number, signal: AbortSignal) => Promise<string>} */
export const randomBoard = (boxes, signal) => ask("random-board", { boxes: String(boxes) }, signal);

/** @type {(level: SetLevel, signal: AbortSignal) => Promise<string[]>} */
export const puzzleBoards = (level, signal) =>
  ask("puzzle-boards", level === "mixed" ? {} : { level: String(level) }, signal);

/** @type {(board: string, signal: AbortSignal) => Promise<Puzzle>} */
export const puzzle = (board, signal) => ask("puzzle", { board }, signal);

/** @type {(board: string, moves: Line, signal: AbortSignal) => Promise<Validity>} */
export const validity = (board, moves, signal) =>
  ask("validity", fieldsOf({ board, moves, at: 0 }), signal);

/** @type {(point: Point, signal: AbortSignal) => Promise<Position>} */
export const position = (point, signal) => ask("position", fieldsOf(point), signal);

/** @type {(point: Point, signal: AbortSignal) => Promise<Review>} */
export const review = (point, signal) => ask("review", fieldsOf(point), signal);

/** @type {(point: Point, signal: AbortSignal) => Promise<Analysis>} */
export const analysis = (point, signal) => ask("analysis", fieldsOf(point), signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<string | null>} Null when the game is over. */
export const reply = (game, signal) =>
  ask("reply", { ...fieldsOf(game), level: game.level }, signal);

/**
 * @param {unknown} error What a question was rejected with. Any other error is thrown again.
 * @returns {string | null} Why it got no answer, or null if a later question took its place.
 */
export function reasonFor(error) {
  if (error instanceof Refusal || error instanceof Silence) return error.message;
  if (error instanceof DOMException && error.name === "AbortError") return null;
  throw error;
}
