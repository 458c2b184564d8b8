// The browser's storage, which may be refused or full. What it does not take is kept in memory, and
// so lasts until the page closes.

export class SafeStorage {
  /** @type {Map<string, string>} */
  #unwritten = new Map();
  #open;

  /** @param {() => Storage} open A browser that refuses storage throws even here. */
  constructor(open) {
    this.#open = open;
  }

  /** Whether the browser has taken all that was written. */
  get isWorking() {
    return this.#attempt(() => true, false) && this.#unwritten.size === 0;
  }

  /** @returns {string[]} */
  keys() {
    const written = this.#attempt((storage) => Object.keys(storage), []);
    return [...new Set([...written, ...this.#unwritten.keys()])];
  }

  /** @type {(key: string) => string | null} */
  read(key) {
    return this.#unwritten.get(key) ?? this.#attempt((storage) => storage.getItem(key), null);
  }

  /** @type {(key: string, text: string) => void} */
  write(key, text) {
    this.#unwritten.set(key, text);
    this.#attempt((storage) => {
      storage.setItem(key, text);
      this.#unwritten.delete(key);
    }, undefined);
  }

  /** @param {string} key */
  remove(key) {
    this.#unwritten.delete(key);
    this.#attempt((storage) => storage.removeItem(key), undefined);
  }

  /** @type {<T>(use: (storage: Storage) => T, otherwise: T) => T} */
  #attempt(use, otherwise) {
    try {
      // Some browsers give null for storage that is turned off.
      return this.#open() ? use(this.#open()) : otherwise;
    } catch {
      return otherwise;
    }
  }
}
