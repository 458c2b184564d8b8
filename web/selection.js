// The move being considered, which the board and the move map share.

export class Selection {
  /** @type {Map<string, Legal>} */
  #legal = new Map();
  /** @type {Legal | null} What is pointed at now. */
  #pointed = null;
  /** @type {Legal | null} What was picked, and waits to be confirmed. */
  picked = null;
  /** @type {number | null} The box that was picked first. */
  anchor = null;
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {(move: Legal) => void} onPlay
   */
  constructor(onChange, onPlay) {
    this.#onChange = onChange;
    this.play = onPlay;
  }

  /** @returns {Legal | null} */
  get previewed() {
    return this.#pointed ?? this.picked;
  }

  /** @param {Legal[]} legal The moves of a new position. */
  reset(legal) {
    this.#legal = new Map(legal.map((move) => [`${move.first}-${move.last}`, move]));
    this.#pointed = this.picked = this.anchor = null;
  }

  /**
   * The legal move from one box to another, in either order.
   * @param {number} one
   * @param {number} other
   * @returns {Legal | null}
   */
  between(one, other) {
    return this.#legal.get(`${Math.min(one, other)}-${Math.max(one, other)}`) ?? null;
  }

  /** @param {Legal | null} move */
  point(move) {
    if (move === this.#pointed) return;
    this.#pointed = move;
    this.#onChange();
  }

  /**
   * @param {Legal | null} move
   * @param {number | null} anchor
   */
  pick(move, anchor = null) {
    this.picked = move;
    this.anchor = anchor;
    this.#pointed = null;
    this.#onChange();
  }
}
