// What this tab remembers beside its address, across a reload: the latest lines of each game, and
// the progress in each set of puzzles. It ends with the tab, so it is no lasting format.

const PREFIX = "xgame 1 ";

/** @type {Map<string, Stored>} A browser may refuse storage. This then lasts until a reload. */
const inMemory = new Map();

/** @type {Surroundings["storage"]} */
export const storage = {
  read(key) {
    try {
      return inMemory.get(key) ?? JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  },

  write(key, stored) {
    inMemory.set(key, stored);
    try {
      sessionStorage.setItem(PREFIX + key, JSON.stringify(stored));
    } catch {
      // The copy in memory must do.
    }
  },
};
