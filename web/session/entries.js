// A game or a set as an entry of the browser's storage: its key, and its fields. People rely on
// these, so every later release must read them. docs/saved-work.md describes the format.
//
// An entry may hold anything. Reading it gives what is whole, and only moves that can be played.

import { readLink, writeLink } from "../links/game-link.js";
import { MOST_PUZZLES } from "../links/puzzles-link.js";
import { endsOf, mergeLines, withLines } from "../state/lines.js";
import { MAP_STEP, RESULTS, levelNamed } from "../state/progress.js";

/** @typedef {Record<string, unknown>} Fields */

/** Every key of every version starts with this. */
export const PREFIX = "xgame/";
/** Version 1 kept one game. */
export const VERSION_1_GAME_KEY = `${PREFIX}1/game`;
/** Its time is when a person last removed any work. */
export const REMOVAL_KEY = `${PREFIX}3/removal`;
const GAME_PREFIX = `${PREFIX}2/game/`;
const SET_PREFIX = `${PREFIX}1/set/`;

/** @type {(tag: string, board: string) => string} */
export const gameKey = (tag, board) => `${GAME_PREFIX}${tag}/${board}`;

/** @type {(boards: string[]) => string} */
export const setKey = (boards) => SET_PREFIX + boards.join(",");

/** @type {(key: string) => boolean} A later version's entries are not ours to judge. */
export const isWorkKey = (key) => key.startsWith(GAME_PREFIX) || key.startsWith(SET_PREFIX);

/** @type {(text: string) => boolean} */
const isBoard = (text) => /^[-X]{1,64}$/.test(text) && text.includes("-");

/** @type {(key: string) => {tag: string, board: string} | null} Null if it is no game's key. */
export function readGameKey(key) {
  const [tag, board = ""] = key.slice(GAME_PREFIX.length).split("/");
  return key === gameKey(tag, board) ? { tag, board } : null;
}

/** @type {(key: string) => string[] | null} The boards, or null if it is no set's key. */
export function readSetKey(key) {
  const boards = key.slice(SET_PREFIX.length).split(",");
  const isSet = key === setKey(boards) && boards.length <= MOST_PUZZLES && boards.every(isBoard);
  return isSet ? boards : null;
}

/** @type {(game: Game) => Fields} */
export const gameFields = (game) => ({ link: writeLink(game) });

/** @type {(set: Omit<SavedSet, "time">) => Fields} */
export const setFields = ({ level, current, at, showsResults, attempts }) => ({
  level,
  current,
  at,
  showsResults,
  attempts: attempts.map(({ result, help, lines }) => ({ result, help, lines: lines.map(String) })),
});

/** @type {(fields: Fields) => {time: number, game: Game} | null} */
export function readGame({ time, link }) {
  const game = typeof link === "string" ? readLink(link).game : null;
  if (!game || !isBoard(game.board)) return null;
  const [moves, ...others] = [game.moves, ...game.others].map((line) => playable(game.board, line));
  const at = Math.min(game.at, moves.length);
  return { time: timeOf(time), game: withLines({ ...game, moves, at, others: [] }, others) };
}

/** @type {(boards: string[], fields: Fields) => SavedSet} What is damaged counts as not done. */
export const readSet = (boards, { time, level, current, at, showsResults, attempts }) => ({
  boards,
  time: timeOf(time),
  level: levelNamed(level),
  current: wholeNumber(current, boards.length - 1),
  at: wholeNumber(at, Infinity),
  showsResults: showsResults === true,
  attempts: boards.map((board, index) =>
    readAttempt(board, Object(Array.isArray(attempts) && attempts[index])),
  ),
});

/** @type {(board: string, fields: Fields) => Attempt} */
function readAttempt(board, fields) {
  const result = RESULTS.find((known) => known === fields.result) ?? "untried";
  /** @type {unknown[]} */
  const texts = result !== "untried" && Array.isArray(fields.lines) ? fields.lines : [];
  const lines = texts.map((text) =>
    playable(board, typeof text === "string" ? text.split(",") : []),
  );
  return { result, help: wholeNumber(fields.help, MAP_STEP), lines: mergeLines(lines) };
}

/** @type {(board: string, line: Line) => Line} Up to its first move that is illegal or misspelt. */
function playable(board, line) {
  const boxes = [...board];
  for (const [index, move] of line.entries()) {
    const { first, last } = endsOf(move);
    const isSpeltRight = move === (first < last ? `${first}-${last}` : `${first}`);
    const isOnBoard = wholeNumber(first, last) && wholeNumber(last, boxes.length);
    if (!isSpeltRight || !isOnBoard || boxes.slice(first - 1, last).includes("X")) {
      return line.slice(0, index);
    }
    boxes.fill("X", first - 1, last);
  }
  return line;
}

/** @type {(value: unknown, most: number) => number} From 0 to `most`. Anything else counts as 0. */
const wholeNumber = (value, most) =>
  typeof value === "number" && Number.isInteger(value) && value > 0 && value <= most ? value : 0;

/** @type {(value: unknown) => number} Up to the last moment that a `Date` can hold. */
export const timeOf = (value) => wholeNumber(value, 8.64e15);
