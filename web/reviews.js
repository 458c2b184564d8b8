// The reviews of a board's lines, kept so that each is asked for once.

import * as api from "./api.js";

export class Reviews {
  #board = "";
  /** @type {Map<string, Review>} */
  #known = new Map();

  /** @type {(game: Game) => Map<string, Review>} */
  #on({ board }) {
    if (board !== this.#board) [this.#board, this.#known] = [board, new Map()];
    return this.#known;
  }

  /** @type {(game: Game, line: Line, review: Review) => void} */
  keep(game, line, { endings, turns, line_is_over }) {
    this.#on(game).set(String(line), { endings, turns, line_is_over });
  }

  /** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
  async askForOthers(game, signal) {
    for (const moves of game.others.filter((line) => !this.#on(game).has(String(line)))) {
      this.keep(game, moves, await api.review({ board: game.board, moves, at: 0 }, signal));
    }
  }

  /** @type {(game: Game, line: Line) => Review | null} With hints off, only a finished line's. */
  toShow(game, line) {
    const review = this.#on(game).get(String(line));
    return review && (game.hints || review.line_is_over) ? review : null;
  }
}
