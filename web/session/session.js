// Keeps the state, the library's answers, the screen and the address in step. What an action does
// is decided in state.js. The browser is reached only through `Surroundings`, which tests replace.

import { freshGame, withLines } from "../state/lines.js";
import { writeLink } from "../links/game-link.js";
import { latestOnly } from "../common/latest.js";
import { showsReason } from "../state/progress.js";
import { rescue } from "../links/rescue.js";
import { Reviews } from "./reviews.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { INITIAL_STATE, isLook, nextState } from "../state/state.js";

const FIRST_BOARD = "--------X-----X----X";

/** After these actions in an ordinary game, Back returns to the game as it was. */
const NEW_ENTRY = ["start", "play", "resume", "see-why"];

/** @type {<T>(request: Promise<T>) => Promise<T>} For a request that is awaited only later. */
function startEarly(request) {
  // Without a handler, a failure in the meantime would be reported as unhandled.
  request.catch(() => {});
  return request;
}

/** @type {(state: State) => string} */
export const linkOf = ({ game, set }) => (set ? writeSetLink(set) : writeLink(game));

/** @type {(state: Pick<State, "tag" | "game" | "set">) => string} */
const storageKey = ({ tag, game, set }) =>
  `${tag} ${set ? writeSetLink(set) : `board=${game.board}`}`;

export class Session {
  /** It is ahead of the screen while the library is being asked. */
  state = INITIAL_STATE;
  #around;
  #reviews;
  #nextSignal = latestOnly();
  /** A damaged link is never overwritten, so that Back returns to it and it can be mended. */
  #isAddressDamaged = false;

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.#around = surroundings;
    this.#reviews = new Reviews(surroundings.library);
  }

  /**
   * @param {Action} action
   * @param {State | null} seen The state that the action was meant for.
   */
  act(action, seen) {
    const state = nextState(this.state, action, seen);
    if (state === this.state) return;
    this.state = state;
    this.#follow(state, action, this.#nextSignal()).catch(this.#around.onFailure);
  }

  /** Shows what the address holds. */
  openAddress() {
    this.act({ kind: "navigate" }, null);
  }

  /** @param {string} fragment The link of a game or of a set of puzzles. */
  openLink(fragment) {
    this.#around.address.write(fragment, Math.random(), "push");
    this.openAddress();
  }

  /** @param {Game} game */
  start(game) {
    this.act({ kind: "start", game, tag: Math.random() }, null);
  }

  /**
   * Brings the address and the screen up to a new state. The next state aborts `signal`.
   * @type {(state: State, action: Action, signal: AbortSignal) => Promise<void>}
   */
  async #follow(state, action, signal) {
    if (action.kind === "navigate") return this.#open(state, signal);
    const entry = !state.set && NEW_ENTRY.includes(action.kind) ? "push" : "replace";
    // A look is recorded once it is drawn, so a press that showed nothing has changed nothing.
    if (isLook(action)) return this.#show(state, signal, () => this.#record(state, entry));
    // A move is recorded at once, so it is safe even if the library never answers.
    if (action.kind !== "open") this.#record(state, entry);
    return this.#show(state, signal);
  }

  /** @type {(state: State, entry: Entry) => void} */
  #record(state, entry) {
    this.#store(state);
    const tag = Number(state.tag);
    this.#around.address.write(linkOf(state), tag, this.#isAddressDamaged ? "push" : entry);
    this.#isAddressDamaged = false;
  }

  /** @type {(state: Pick<State, "tag" | "game" | "set">) => void} Keeps what no address holds. */
  #store(state) {
    const { game, set } = state;
    // The puzzles are large, and the link gives them again.
    this.#around.storage.write(storageKey(state), { game, set: set && { ...set, puzzles: [] } });
  }

  /** @type {(waiting: State, signal: AbortSignal) => Promise<void>} */
  async #open(waiting, signal) {
    const { address, library, storage } = this.#around;
    const entry = address.read();
    const tag = entry.tag ?? Math.random();
    const linked = await rescue(library, entry.fragment, signal);
    let game = linked.game ?? freshGame((await library.givenBoard(signal)) ?? FIRST_BOARD);
    let { set } = linked;
    signal.throwIfAborted();

    // An earlier entry of the history knows nothing of what was played after it.
    const stored = storage.read(storageKey({ tag, game, set }));
    if (set && stored?.set) [game, set] = [stored.game, { ...stored.set, puzzles: set.puzzles }];
    else if (stored) game = withLines(game, [stored.game.moves, ...stored.game.others]);
    this.#store({ tag, game, set });

    this.#isAddressDamaged = linked.damage !== null;
    const isAsLinked = set || (linked.game && writeLink(linked.game) === writeLink(game));
    address.write(isAsLinked || linked.damage ? entry.fragment : writeLink(game), tag, "replace");

    const rest = linked.game ? "This is what is left of it." : "Here is a new game instead.";
    const warning = linked.damage && `This link cannot be opened whole: ${linked.damage}. ${rest}`;
    this.act({ kind: "open", tag, game, set, warning }, waiting);
  }

  /**
   * Asks the library about a state and draws it, or has the computer reply.
   * @param {State} state
   * @param {AbortSignal} signal
   * @param {() => void} [onDrawn] Called after the first drawing.
   * @returns {Promise<void>}
   */
  async #show(state, signal, onDrawn) {
    const { library, patience } = this.#around;
    const { game } = state;
    // A search is asked for together with the position, which saves a round trip.
    const asked = library.position(game, signal);
    const reply = state.isThinking ? startEarly(library.reply(game, signal)) : null;
    let analysis = showsReason(state) && !reply ? startEarly(library.analysis(game, signal)) : null;
    const position = await asked;
    const isThinking = reply !== null && !position.result;

    /** @type {(analysis: Analysis | null) => void} */
    const draw = (analysis) => {
      if (analysis) this.#reviews.keep(game, game.moves, analysis);
      const [review, ...otherReviews] = [game.moves, ...game.others].map((line) =>
        this.#reviews.toShow(state, line),
      );
      this.#around.draw({ ...state, isThinking, position, analysis, review, otherReviews });
      onDrawn?.();
      onDrawn = undefined;
    };
    /** @type {<T>(search: Promise<T>) => Promise<T>} Draws what is known if the search is slow. */
    const awaitSearch = async (search) => {
      const succeeded = search.then(() => true).catch(() => false);
      const isDone = await Promise.race([succeeded, patience().then(() => false)]);
      signal.throwIfAborted();
      if (!isDone) draw(null);
      return search;
    };

    if (isThinking) {
      const move = String(await awaitSearch(reply));
      return this.act({ kind: "reply", move }, state);
    }
    if (position.line_is_over) analysis ??= library.analysis(game, signal);
    const searches = Promise.all([analysis, this.#reviews.askForOthers(game, signal)]);
    const [found] = await awaitSearch(searches);
    signal.throwIfAborted();
    draw(found);
  }
}
