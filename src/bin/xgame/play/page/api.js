// Questions to the server, which alone knows the rules.

/** The server did not answer. */
export class Silence extends Error {
  message = "the server has stopped. The game is safe in this page's address: run xgame play again";
}

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {{error: string, playable: number | null}} answer */
  constructor({ error, playable }) {
    super(error);
    this.playable = playable;
  }
}

/**
 * @template T
 * @param {string} route
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<T>} It is rejected if `signal` is aborted, however late.
 */
async function ask(route, fields, signal) {
  const address = `api/${route}?${new URLSearchParams(fields)}`;
  const response = await fetch(address, { signal }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  signal.throwIfAborted();
  if (!response || (response.ok && answer === undefined)) throw new Silence();
  if (response.ok) return answer;
  throw new Refusal(
    answer ?? { error: `the server said "${response.statusText}"`, playable: null },
  );
}

/** @type {(game: Game) => Record<string, string>} */
const line = ({ board, moves, at }) => ({ board, moves: moves.join(","), at: String(at) });

/** @type {(signal: AbortSignal) => Promise<string>} */
export const firstBoard = (signal) => ask("first-board", {}, signal);

/** @type {(boxes: number, signal: AbortSignal) => Promise<string>} */
export const randomBoard = (boxes, signal) => ask("random-board", { boxes: String(boxes) }, signal);

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<string>} Its board, tidied; or a Refusal that says what is wrong.
 */
export async function validate(game, signal) {
  const answer = await ask("validity", line(game), signal);
  if (answer.Err) throw new Refusal(answer.Err);
  return answer.Ok;
}

/** @type {(game: Game, signal: AbortSignal) => Promise<Position>} */
export const position = (game, signal) => ask("position", line(game), signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<Analysis>} */
export const analysis = (game, signal) => ask("analysis", line(game), signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<string | null>} Null when the game is over. */
export const reply = (game, signal) => ask("reply", { ...line(game), level: game.level }, signal);

/** @returns {() => AbortSignal} Each call gives a new signal, and aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @type {(error: unknown) => boolean} */
export const wasSuperseded = (error) =>
  error instanceof DOMException && error.name === "AbortError";
