// What lasts from one visit to the next: an entry for each game, and one for each set of puzzles.
//
// Saving only adds. A write merges its lines with those already there, so no tab, link or step of
// the history can erase a move. Only the person's confirmed wish and the bound on size remove
// anything. Nothing is cached, since another tab may write at any time.

import { areSameLines, hasOwnMove, linesOf, mergeLines, withLines } from "../state/lines.js";
import { isBegun, withLinesOf } from "../state/progress.js";
import * as entries from "./entries.js";

/** @import { Fields } from "./entries.js" */
/** @import { SafeStorage } from "./storage.js" */

/** In all keys and values together. Browsers allow about five million. */
export const MOST_STORED_CHARACTERS = 500_000;

/** @type {(work: WorkName) => string} */
const keyOf = (work) =>
  work.set ? entries.setKey(work.set.boards) : entries.gameKey(work.tag, work.game.board);

/** @type {(one: {time: number}, other: {time: number}) => number} */
const latestFirst = (one, other) => other.time - one.time;

export class SavedWork {
  #storage;

  /**
   * @param {SafeStorage} storage
   * @param {() => number} now
   */
  constructor(storage, now) {
    this.#storage = storage;
    this.now = now;
    this.#moveVersion1Game();
  }

  get isLasting() {
    return this.#storage.isWorking;
  }

  /** @type {(tag: string, board: string) => SavedGame | null} */
  game(tag, board) {
    const saved = entries.readGame(this.#read(entries.gameKey(tag, board)));
    return saved?.game.board === board ? { ...saved, tag } : null;
  }

  /** @type {(boards: string[]) => SavedSet} Nothing is done in a set that was never saved. */
  set(boards) {
    return entries.readSet(boards, this.#read(entries.setKey(boards)));
  }

  /** @returns {SavedGame[]} The latest first. */
  games() {
    const names = this.#storage.keys().flatMap((key) => entries.readGameKey(key) ?? []);
    return names.flatMap(({ tag, board }) => this.game(tag, board) ?? []).sort(latestFirst);
  }

  /** @returns {SavedSet[]} The latest first. */
  sets() {
    const names = this.#storage.keys().map(entries.readSetKey);
    return names.flatMap((boards) => (boards ? this.set(boards) : [])).sort(latestFirst);
  }

  /** @type {(work: Work) => Line[]} All that is saved of the board that is shown. */
  lines({ tag, game, set }) {
    if (set) return this.set(set.boards).attempts[set.current].lines;
    const saved = this.game(tag, game.board);
    return saved ? linesOf(saved.game) : [];
  }

  /** @type {(work: Work) => boolean} Whether it has an entry, with all its lines. */
  holds(work) {
    return this.#has(work) && areSameLines(linesOf(work.game), this.lines(work));
  }

  /**
   * Adds the work's lines to its entry. The work becomes the latest, and reopens at this turn.
   * @param {Work} work A set's results must be up to date with {@link SavedWork.set}.
   */
  save(work) {
    const { game, set } = work;
    const fields = set
      ? entries.setFields({ ...this.#mergedSet(withLinesOf(set, game)), at: game.at })
      : entries.gameFields(withLines(game, mergeLines(linesOf(game), this.lines(work))));
    this.#write(keyOf(work), fields, this.now());
  }

  /** @param {Work} work Its entry becomes the latest, and is otherwise left as it is. */
  markAsLatest(work) {
    const { time, ...fields } = this.#read(keyOf(work));
    if (time) this.#write(keyOf(work), fields, this.now());
  }

  /** @param {WorkName} work */
  remove(work) {
    this.#removeKeys([keyOf(work)]);
  }

  removeAll() {
    this.#removeKeys(this.#storage.keys().filter((key) => key.startsWith(entries.PREFIX)));
  }

  /**
   * An entry is also missing if the browser cleared its storage or had no room. Then the address is
   * the last copy of the work, and must still open.
   * @type {(work: Work, time: number) => boolean} Whether a person has removed it since `time`.
   */
  wasRemoved(work, time) {
    const removal = entries.timeOf(this.#read(entries.REMOVAL_KEY).time);
    return removal > 0 && removal >= time && !this.#has(work);
  }

  /** @param {string[]} keys */
  #removeKeys(keys) {
    for (const key of keys) this.#storage.remove(key);
    this.#write(entries.REMOVAL_KEY, {}, this.now());
  }

  /** @type {(set: PuzzleSet) => PuzzleSet} */
  #mergedSet(set) {
    const old = this.set(set.boards);
    const attempts = set.attempts.map((attempt, index) => {
      // A puzzle that had moves is untried again only if the person asked to start again.
      const isUntried = attempt.result === "untried";
      const lines = isUntried ? [] : mergeLines(attempt.lines, old.attempts[index].lines);
      return { ...attempt, lines };
    });
    return { ...set, level: set.level ?? old.level, attempts };
  }

  #moveVersion1Game() {
    const old = entries.readGame(this.#read(entries.VERSION_1_GAME_KEY));
    if (!old) return;
    // Version 2 copied the game under this tag, and it may have been played on since.
    const key = entries.gameKey(String(old.time), old.game.board);
    if (this.#storage.read(key) === null) this.#write(key, entries.gameFields(old.game), old.time);
    if (this.isLasting) this.#storage.remove(entries.VERSION_1_GAME_KEY);
  }

  /** @type {(work: Work) => boolean} */
  #has(work) {
    return this.#storage.read(keyOf(work)) !== null;
  }

  /** @type {(key: string) => Fields} */
  #read(key) {
    try {
      return Object(JSON.parse(this.#storage.read(key) ?? "{}"));
    } catch {
      return {};
    }
  }

  /** @type {(key: string, fields: Fields, time: number) => void} */
  #write(key, fields, time) {
    this.#storage.write(key, JSON.stringify({ time, ...fields }));
    this.#keepWithinBound(key);
  }

  /** @param {string} latestKey It stays. */
  #keepWithinBound(latestKey) {
    /** @type {(key: string) => number} */
    const sizeOf = (key) => key.length + (this.#storage.read(key) ?? "").length;
    const keys = this.#storage.keys().filter(entries.isWorkKey);
    let size = keys.reduce((sum, key) => sum + sizeOf(key), 0);
    if (size <= MOST_STORED_CHARACTERS) return;

    const wanted = [...this.#keysMostWantedFirst(), ...keys];
    for (const key of [...new Set(wanted)].reverse()) {
      if (key === latestKey) continue;
      size -= sizeOf(key);
      this.#storage.remove(key);
      if (size <= MOST_STORED_CHARACTERS) return;
    }
  }

  /** What took work comes before what was only looked at. A set with no level may be typed. */
  #keysMostWantedFirst() {
    const games = this.games().map(({ tag, time, game }) => ({
      key: entries.gameKey(tag, game.board),
      time,
      tookWork: hasOwnMove(game),
    }));
    const sets = this.sets().map((set) => ({
      key: entries.setKey(set.boards),
      time: set.time,
      tookWork: isBegun(set) || !set.level,
    }));
    return [...games, ...sets]
      .sort(
        (one, other) => Number(other.tookWork) - Number(one.tookWork) || latestFirst(one, other),
      )
      .map(({ key }) => key);
  }
}
