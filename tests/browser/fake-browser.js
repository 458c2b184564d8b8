// A session with no browser around it. Every answer of the library waits until a test delivers it.

import { Session } from "../../web/session/session.js";

const endsOf = (move) => [Number(move.split("-")[0]), Number(move.split("-").at(-1))];

/** Every move of one or two boxes. The session needs moves that are legal, and no more rules. */
function legalMoves({ board, moves, at }) {
  const isEmpty = (box) =>
    board[box - 1] === "-" &&
    !moves.slice(0, at).some((move) => endsOf(move)[0] <= box && box <= endsOf(move)[1]);
  const empty = [...board].map((_, index) => index + 1).filter(isEmpty);
  return empty.flatMap((box) => (isEmpty(box + 1) ? [`${box}`, `${box}-${box + 1}`] : [`${box}`]));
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
  #stored = new Map();

  /** `choose` picks one of a list, for the computer's moves. */
  constructor(fragment, choose = (list) => list[0]) {
    this.entries = [{ fragment, tag: null }];
    this.choose = choose;
    this.reload();
  }

  reload() {
    [this.view, this.pending] = [null, []];
    this.session = new Session({
      library: this.#library(),
      address: {
        read: () => this.entries[this.index],
        write: (fragment, tag, entry) => {
          if (entry === "push") this.entries.length = ++this.index;
          this.entries[this.index] = { fragment, tag };
        },
      },
      storage: {
        read: (key) => JSON.parse(this.#stored.get(key) ?? "null"),
        write: (key, stored) => this.#stored.set(key, JSON.stringify(stored)),
      },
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
      givenBoard: later(() => null),
      validity: later((board) => ({ Ok: board })),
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
