// Reading a board that a person typed or pasted.

import { faultInBoard } from "../common/words.js";
import * as api from "../library/questions.js";
import { MOST_CHARACTERS, TOO_LONG } from "../links/link-text.js";

/** @typedef {{board: string | null, fault: string | null}} Reading One of the two is null. */

/** @type {(typed: string, signal: AbortSignal) => Promise<Reading>} */
export async function readBoard(typed, signal) {
  if (typed.length > MOST_CHARACTERS) return { board: null, fault: `this board is ${TOO_LONG}` };
  const { Ok: board, Err: fault } = await api.validity(typed, [], signal);
  return fault ? { board: null, fault: faultInBoard(fault) } : { board, fault: null };
}
