// What lasts from one visit to the next: the latest game, and the progress in each set of puzzles.
// People rely on it, so every later release must read this format. docs/puzzles.md describes it.
//
// Each set has an entry of its own, so damage to one entry, or a tab that works on another set,
// cannot touch it. Nothing is cached, since another tab may write at any time.

import { readLink } from "../links/game-link.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { LEVELS, MAP_STEP, RESULTS, isBegun } from "../state/progress.js";

/** @import { SafeStorage } from "./storage.js" */

const PREFIX = "xgame/1/";
const GAME_KEY = `${PREFIX}game`;
const SET_PREFIX = `${PREFIX}set/`;
const SET_KEY = new RegExp(`^${SET_PREFIX}[-X]{1,64}(,[-X]{1,64}){0,29}$`);

/** In all keys and values together. Browsers allow about five million. */
export const MOST_STORED_CHARACTERS = 500_000;
/** Of the lines that were tried on one puzzle, the latest are kept. */
export const MOST_SAVED_LINES = 10;

export class SavedWork {
  #storage;
  #now;

  /**
   * @param {SafeStorage} storage
   * @param {() => number} now
   */
  constructor(storage, now) {
    this.#storage = storage;
    this.#now = now;
  }

  get isLasting() {
    return this.#storage.isWorking;
  }

  /** @returns {{time: number, link: string} | null} */
  game() {
    const { time, link } = this.#read(GAME_KEY);
    const isWhole = typeof link === "string" && readLink(link).game && !readLink(link).damage;
    return isWhole ? { time: timeOf(time), link } : null;
  }

  /** @type {(boards: string[]) => SavedSet} What is missing or damaged counts as not done. */
  set(boards) {
    const { time, level, current, at, showsResults, attempts } = this.#read(SET_PREFIX + boards);
    return {
      boards,
      time: timeOf(time),
      level: wholeNumber(level, LEVELS) || null,
      current: wholeNumber(current, boards.length - 1),
      at: wholeNumber(at, Infinity),
      showsResults: showsResults === true,
      attempts: boards.map((_, index) => attemptOf(Array.isArray(attempts) && attempts[index])),
    };
  }

  /** @returns {SavedSet[]} The latest first. */
  sets() {
    const keys = this.#storage.keys().filter((key) => SET_KEY.test(key));
    const sets = keys.map((key) => this.set(key.slice(SET_PREFIX.length).split(",")));
    return sets.filter(({ time }) => time).sort((one, other) => other.time - one.time);
  }

  /** @returns {string | null} The link of the game or the set that was used last. */
  latestLink() {
    const [game, [set]] = [this.game(), this.sets()];
    return set && set.time >= (game?.time ?? 0) ? writeSetLink(set) : (game?.link ?? null);
  }

  /** @param {string} link */
  keepGame(link) {
    this.#write(GAME_KEY, { link });
  }

  /**
   * @param {PuzzleSet} set Its results must be up to date with {@link SavedWork.set}.
   * @param {Game} game On its current puzzle.
   */
  keepSet({ boards, level, current, showsResults, attempts }, game) {
    const old = this.set(boards);
    const kept = attempts.map(({ result, help }, index) => {
      // Another tab may have played on the other puzzles.
      const lines = index === current ? [game.moves, ...game.others] : old.attempts[index].lines;
      const tried = result === "untried" ? [] : lines.filter((line) => line.length);
      return { result, help, lines: tried.slice(0, MOST_SAVED_LINES).map(String) };
    });
    const place = { current, at: game.at, showsResults };
    this.#write(SET_PREFIX + boards, { level: level ?? old.level, ...place, attempts: kept });
  }

  forgetAll() {
    for (const key of this.#keys()) this.#storage.remove(key);
  }

  #keys() {
    return this.#storage.keys().filter((key) => key.startsWith(PREFIX));
  }

  /** @type {(key: string) => Record<string, unknown>} */
  #read(key) {
    try {
      return Object(JSON.parse(this.#storage.read(key) ?? "{}"));
    } catch {
      return {};
    }
  }

  /** @type {(key: string, fields: object) => void} */
  #write(key, fields) {
    this.#storage.write(key, JSON.stringify({ time: this.#now(), ...fields }));
    this.#keepWithinBound(key);
  }

  /** @param {string} latestKey It stays, with the game. Begun sets go last, the oldest first. */
  #keepWithinBound(latestKey) {
    /** @type {(key: string) => number} */
    const sizeOf = (key) => key.length + (this.#storage.read(key) ?? "").length;
    let size = this.#keys().reduce((sum, key) => sum + sizeOf(key), 0);
    if (size <= MOST_STORED_CHARACTERS) return;

    const begun = this.sets()
      .filter(isBegun)
      .map(({ boards }) => SET_PREFIX + boards);
    const mostWantedFirst = new Set([
      latestKey,
      ...(this.game() ? [GAME_KEY] : []),
      ...begun,
      ...this.#keys(),
    ]);
    for (const key of [...mostWantedFirst].reverse()) {
      if (size <= MOST_STORED_CHARACTERS) return;
      size -= sizeOf(key);
      this.#storage.remove(key);
    }
  }
}

/** @type {(value: unknown, most: number) => number} From 0 to `most`. Anything else counts as 0. */
const wholeNumber = (value, most) =>
  typeof value === "number" && Number.isInteger(value) && value > 0 && value <= most ? value : 0;

/** @type {(value: unknown) => number} Up to the last moment that a `Date` can hold. */
const timeOf = (value) => wholeNumber(value, 8.64e15);

/** @type {(stored: unknown) => Attempt} The library has yet to judge its lines. */
function attemptOf(stored) {
  const fields = Object(stored);
  const result = RESULTS.find((known) => known === fields.result) ?? "untried";
  /** @type {unknown[]} */
  const texts = result !== "untried" && Array.isArray(fields.lines) ? fields.lines : [];
  const lines = texts.flatMap((text) =>
    typeof text === "string" && /^[\d,-]{1,400}$/.test(text) ? [text.split(",")] : [],
  );
  return {
    result,
    help: wholeNumber(fields.help, MAP_STEP),
    lines: lines.slice(0, MOST_SAVED_LINES),
  };
}
