// The move being considered, which the board and the move map share.

/** @typedef {"pointer" | "keys"} Aim */

export class Selection {
  /** @type {Map<string, Legal>} */
  #legal = new Map();
  /** @type {Legal | null} What is pointed at now. */
  #pointed = null;
  /** @type {Aim} What points at it. */
  #aim = "pointer";
  /** @type {Legal | null} What was picked, and waits to be confirmed. */
  picked = null;
  /** @type {number | null} The box that was picked first. */
  anchor = null;
  #canPlay = false;
  #onChange;
  #onPlay;

  /**
   * @param {() => void} onChange
   * @param {(move: Legal) => void} onPlay
   */
  constructor(onChange, onPlay) {
    this.#onChange = onChange;
    this.#onPlay = onPlay;
  }

  /** @returns {Legal | null} */
  get previewed() {
    return this.#pointed ?? this.picked;
  }

  /** @param {Legal} move Every way to play comes here, and only the move that is shown is played. */
  play(move) {
    if (move !== this.previewed) this.point(move);
    else if (this.#canPlay) this.#onPlay(move);
    else this.pick(move);
  }

  /**
   * @param {Legal[]} legal The moves of a new position.
   * @param {boolean} canPlay Whether it is a person's turn.
   */
  reset(legal, canPlay) {
    this.#canPlay = canPlay;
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

  /** @type {(from: number, to: number) => Legal | null} As far as the run of `from` goes. */
  toward(from, to) {
    while (to !== from && !this.between(from, to)) to += Math.sign(from - to);
    return this.between(from, to);
  }

  /** @type {(box: number) => Legal | null} From the box that was picked first, if it can be. */
  #extendedTo(box) {
    return this.anchor ? this.between(this.anchor, box) : null;
  }

  /** @param {number} box The mouse is over it. */
  hover(box) {
    this.point(this.#extendedTo(box) ?? this.between(box, box));
  }

  /** @param {number} box The keys have come to it. */
  reach(box) {
    const extended = this.#extendedTo(box);
    if (extended) this.pick(extended, this.anchor);
    else this.point(this.between(box, box), "keys");
  }

  /**
   * A box was clicked or tapped. It starts a pick, or ends one.
   * @param {number} box
   * @param {boolean} mayPlay Whether to play the move if it is the one being shown.
   */
  choose(box, mayPlay) {
    const extended = this.#extendedTo(box);
    if (!extended) this.pick(this.between(box, box), box);
    else if (mayPlay && extended === this.previewed) this.play(extended);
    else this.pick(extended, this.anchor);
  }

  /** @type {(move: Legal | null, aim?: Aim) => void} */
  point(move, aim = "pointer") {
    this.#aim = aim;
    if (move === this.#pointed) return;
    this.#pointed = move;
    this.#onChange();
  }

  /**
   * A click moves the focus, and that must not take away the move that the mouse points at.
   * @param {Aim} aim It has left. What the other one points at stays.
   */
  stopPointing(aim) {
    if (aim === this.#aim) this.point(null);
  }

  /**
   * @param {Legal | null} move
   * @param {number | null} anchor
   */
  pick(move, anchor = null) {
    this.picked = move;
    this.anchor = move && anchor;
    this.#pointed = null;
    this.#onChange();
  }
}
