// A session with no browser around it. Every answer of the library waits until a test delivers it.

import { SavedWork } from "../../web/session/saved-work.js";
import { Session } from "../../web/session/session.js";
import { SafeStorage } from "../../web/session/storage.js";

/** Like `localStorage`, it has a property for each key. It throws once `isFull` returns true. */
export const fakeStorage = (entries = {}, isFull = () => false) =>
  Object.setPrototypeOf(entries, {
    getItem: (key) => (Object.hasOwn(entries, key) ? entries[key] : null),
    removeItem: (key) => delete entries[key],
    setItem(key, text) {
      if (isFull()) throw new Error("the quota is exceeded");
      entries[key] = text;
    },
  });

/** It starts later than every time in the tests' stored entries. */
let time = 2e12;
export const savedWorkIn = (storage) => new SavedWork(new SafeStorage(() => storage), () => ++time);

/** Gives a function that picks one of a list, the same way for the same seed. */
export const chooser = (seed) => (list) => list[(seed = (seed * 48271) % 0x7fffffff) % list.length];

/** Opens a tab, and waits for all its answers. */
export async function opened(fragment, options) {
  const browser = new FakeBrowser(fragment, options);
  await browser.settle();
  return browser;
}

export const play = (move) => ({ kind: "play", move });

export async function perform(browser, ...actions) {
  for (const action of actions) {
    browser.act(action);
    await browser.settle();
  }
}

const endsOf = (move) => [Number(move.split("-")[0]), Number(move.split("-").at(-1))];

/** Every move of up to `most` boxes. The session needs moves that are legal, and no more rules. */
function legalMoves({ board, moves, at }, most = 2) {
  const isEmpty = (box) =>
    board[box - 1] === "-" &&
    !moves.slice(0, at).some((move) => endsOf(move)[0] <= box && box <= endsOf(move)[1]);
  const empty = [...board].map((_, index) => index + 1).filter(isEmpty);
  return empty.flatMap((first) => {
    const names = [`${first}`];
    while (names.length < most && isEmpty(first + names.length)) {
      names.push(`${first}-${first + names.length}`);
    }
    return names;
  });
}

/** The grades are arbitrary, but of every kind. */
function puzzle(board) {
  const openings = legalMoves({ board, moves: [], at: 0 });
  const kinds = ["loss", "shortest_win", "loss", "longer_win"];
  const grades = Object.fromEntries(openings.map((name, index) => [name, kinds[index % 4]]));
  return { board, grades: { ...grades, none: "wrongly_none" } };
}

export class FakeBrowser {
  /** What the person sees. */
  view = null;
  /** Calling one of these delivers an answer, or ends a wait for one. */
  pending = [];
  entries;
  index = 0;
  /** Each move that the computer chose, as the line that ends with it. */
  replies = new Set();

  /**
   * `choose` picks one of a list, for the computer's moves. Tabs may share a `storage`.
   * `givenBoard` is the one on the command line.
   */
  constructor(
    fragment,
    { choose = (list) => list[0], storage = fakeStorage(), givenBoard = null } = {},
  ) {
    this.givenBoard = givenBoard;
    this.storage = storage;
    this.entries = [{ fragment, isReturn: false }];
    this.choose = choose;
    this.reload();
  }

  reload() {
    [this.view, this.pending] = [null, []];
    this.session = new Session({
      library: this.#library(),
      address: {
        read: () => this.entries[this.index],
        write: (place, entry) => {
          if (entry === "push") this.entries.length = ++this.index;
          this.entries[this.index] = place;
        },
      },
      saved: savedWorkIn(this.storage),
      draw: (view) => (this.view = view),
      patience: () => new Promise((resolve) => this.pending.push(resolve)),
      onFailure: (error) => {
        if (error.name !== "AbortError") throw error;
      },
    });
    this.session.openAddress();
  }

  /** Back, for a negative number of steps, or Forward. */
  go(steps) {
    if (!steps || !this.entries[this.index + steps]) return;
    this.index += steps;
    this.session.openAddress();
  }

  /** Follows a link, or starts a game as New game does, and waits for all the answers. */
  async open(fragment) {
    this.session.openLink(fragment);
    await this.settle();
  }

  /** Back or Forward, one step at a time, as a person who looks at each does. */
  async walk(...steps) {
    for (const step of steps) {
      this.go(step);
      await this.settle();
    }
  }

  /** Does what a person does: acts on what is on the screen. */
  act(action) {
    this.session.act(action, this.view);
  }

  async deliver(index = 0) {
    this.pending.splice(index, 1)[0]?.();
    await new Promise(setImmediate);
  }

  async settle() {
    do await this.deliver();
    while (this.pending.length);
  }

  #library() {
    const later =
      (answer) =>
      (...words) =>
        new Promise((resolve) => this.pending.push(resolve)).then(() => {
          words.at(-1).throwIfAborted();
          return answer(...words);
        });
    const isOver = (point, at) => !legalMoves({ ...point, at }).length;
    const review = (point) => ({ line_is_over: isOver(point, point.moves.length) });
    return {
      givenBoard: later(() => this.givenBoard),
      validity: later((board, moves) => {
        const playable = moves.findIndex(
          (move, at) => !legalMoves({ board, moves, at }, Infinity).includes(move),
        );
        return playable < 0 ? { Ok: board } : { Err: { reason: "a move is illegal", playable } };
      }),
      puzzle: later(puzzle),
      review: later(review),
      analysis: later(review),
      position: later((point) => ({
        ...review(point),
        result: isOver(point, point.at) || null,
        turns: point.moves.map((name) => ({ name })),
        legal: legalMoves(point),
      })),
      reply: later((game) => {
        const move = this.choose(legalMoves(game)) ?? null;
        this.replies.add(`${game.board} ${[...game.moves.slice(0, game.at), move]}`);
        return move;
      }),
    };
  }
}
