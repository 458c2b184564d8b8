// The reviews of a board's lines, kept so that each is asked for once.

export class Reviews {
  #board = "";
  /** @type {Map<string, Review>} */
  #known = new Map();
  #library;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
  }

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
      const review = await this.#library.review({ board: game.board, moves, at: 0 }, signal);
      this.keep(game, moves, review);
    }
  }

  /**
   * With hints off, only a finished line shows its review. In a puzzle, that too would give the
   * answer away.
   * @type {(state: State, line: Line) => Review | null}
   */
  toShow({ game, set }, line) {
    const review = this.#on(game).get(String(line));
    return review && (game.hints || (review.line_is_over && !set)) ? review : null;
  }
}
