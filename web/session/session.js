// Keeps the state, the library's answers, the screen, the address and the saved work in step.
// What an action does is decided in state/. The browser is reached only through `Surroundings`,
// which tests replace.

import { latestOnly } from "../common/latest.js";
import { readLink, writeLink } from "../links/game-link.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { rescue, rescueProgress } from "../links/rescue.js";
import { freshGame, withLines } from "../state/lines.js";
import { showsReason, withResultsOf } from "../state/progress.js";
import { INITIAL_STATE, isLook, nextState } from "../state/state.js";
import { Reviews } from "./reviews.js";

const FIRST_BOARD = "--------X-----X----X";

/** After these actions in an ordinary game, Back returns to the game as it was. */
const NEW_ENTRY = ["start", "play", "resume"];

/** @type {<T>(request: Promise<T>) => Promise<T>} For a request that is awaited only later. */
function startEarly(request) {
  // Without a handler, a failure in the meantime would be reported as unhandled.
  request.catch(() => {});
  return request;
}

/** @type {(state: State) => string} */
export const linkOf = ({ game, set }) => (set ? writeSetLink(set) : writeLink(game));

/** @type {(tag: number, game: Game) => string} Where the tab keeps the latest lines of a game. */
const linesKey = (tag, { board }) => `xgame lines ${tag} ${board}`;

export class Session {
  /** It is ahead of the screen while the library is being asked. */
  state = INITIAL_STATE;
  #around;
  #reviews;
  #nextSignal = latestOnly();
  /** A damaged link is never overwritten, so that Back returns to it and it can be mended. */
  #isAddressDamaged = false;
  /** @type {{link: string, tag: number} | null} The game that this tab showed last. */
  #latestGame = null;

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
    // Every action starts from the saved results, so two tabs never undo each other's.
    this.catchUp();
    this.#apply(action, seen);
  }

  /** Takes in what another tab has done in the same set. */
  catchUp() {
    const { set, tag } = this.state;
    if (!set || tag === null) return;
    const { attempts } = this.#around.saved.set(set.boards);
    this.#apply({ kind: "catch-up", attempts }, this.state);
  }

  /** Shows what the address holds. With no link there, it goes on where the person left off. */
  openAddress() {
    this.act({ kind: "navigate" }, null);
  }

  /**
   * @param {string} fragment The link of a game or of a set of puzzles.
   * @param {number} tag
   */
  openLink(fragment, tag = Math.random()) {
    this.#around.address.write(fragment, tag, "push");
    this.openAddress();
  }

  /** Leaves the puzzles for the game, as it was left. */
  returnToGame() {
    const link = this.#latestGame?.link ?? this.#around.saved.game()?.link;
    this.openLink(link ?? writeLink(freshGame(FIRST_BOARD)), this.#latestGame?.tag);
  }

  /** @param {Game} game */
  start(game) {
    this.act({ kind: "start", game, tag: Math.random() }, null);
  }

  /** Leaves the page as a first visit finds it. */
  forgetAll() {
    this.#around.saved.forgetAll();
    this.#latestGame = null;
    this.openLink("");
  }

  /** @type {(action: Action, seen: State | null) => void} */
  #apply(action, seen) {
    const state = nextState(this.state, action, seen);
    if (state === this.state) return;
    this.state = state;
    this.#follow(state, action, this.#nextSignal()).catch(this.#around.onFailure);
  }

  /**
   * Brings the address and the screen up to a new state. The next state aborts `signal`.
   * @type {(state: State, action: Action, signal: AbortSignal) => Promise<void>}
   */
  async #follow(state, action, signal) {
    if (action.kind === "navigate") return this.#open(state, signal);
    if (action.kind === "open" || action.kind === "catch-up") return this.#show(state, signal);
    const entry = !state.set && NEW_ENTRY.includes(action.kind) ? "push" : "replace";
    // A look at a game is recorded once drawn, so a press that showed nothing changes nothing.
    if (!state.set && isLook(action)) {
      return this.#show(state, signal, () => this.#record(state, entry));
    }
    // The rest is recorded at once, so it is safe even if the library never answers.
    this.#record(state, entry);
    return this.#show(state, signal);
  }

  /** @type {(state: State, entry: Entry) => void} */
  #record(state, entry) {
    const { address, saved } = this.#around;
    const { game, set } = state;
    const tag = Number(state.tag);
    if (set) saved.keepSet(set, game);
    else {
      saved.keepGame(writeLink(game));
      this.#keepInTab(tag, game);
    }
    address.write(linkOf(state), tag, this.#isAddressDamaged ? "push" : entry);
    this.#isAddressDamaged = false;
  }

  /** @type {(tag: number, game: Game) => void} */
  #keepInTab(tag, game) {
    this.#latestGame = { link: writeLink(game), tag };
    this.#around.tabStorage.write(linesKey(tag, game), writeLink(game));
  }

  /** @type {(waiting: State, signal: AbortSignal) => Promise<void>} */
  async #open(waiting, signal) {
    const { address, library, saved } = this.#around;
    const entry = address.read();
    const tag = entry.tag ?? Math.random();
    const fragment = entry.fragment || (await this.#firstLink(signal));
    const linked = await rescue(library, fragment, signal);
    signal.throwIfAborted();
    // A game that came by link is saved once it is played on, or left for a set.
    if (linked.set && !waiting.set && waiting.game.moves.length)
      saved.keepGame(writeLink(waiting.game));
    const { game, set } = linked.set
      ? await this.#enterSet(linked.set, signal)
      : this.#enterGame(linked.game ?? freshGame(FIRST_BOARD), tag);

    this.#isAddressDamaged = linked.damage !== null;
    const isAsLinked = set || (linked.game && writeLink(linked.game) === writeLink(game));
    address.write(isAsLinked || linked.damage ? fragment : writeLink(game), tag, "replace");

    const rest = linked.game ? "This is what is left of it." : "Here is a new game instead.";
    const warning = linked.damage && `This link cannot be opened whole: ${linked.damage}. ${rest}`;
    this.act({ kind: "open", tag, game, set, warning }, waiting);
  }

  /** @type {(signal: AbortSignal) => Promise<string>} What an address with no link stands for. */
  async #firstLink(signal) {
    const given = await this.#around.library.givenBoard(signal);
    if (given) return writeLink(freshGame(given));
    return this.#around.saved.latestLink() ?? writeLink(freshGame(FIRST_BOARD));
  }

  /** @type {(linked: Game, tag: number) => {game: Game, set: null}} */
  #enterGame(linked, tag) {
    // An earlier entry of the history knows nothing of what was played after it.
    const later = readLink(this.#around.tabStorage.read(linesKey(tag, linked)) ?? "").game;
    const game = later ? withLines(linked, [later.moves, ...later.others]) : linked;
    this.#keepInTab(tag, game);
    // Coming back to the saved game makes it the place where the next visit starts.
    const { saved } = this.#around;
    if (saved.game()?.link === writeLink(game)) saved.keepGame(writeLink(game));
    return { game, set: null };
  }

  /** @type {(fresh: PuzzleSet, signal: AbortSignal) => Promise<{game: Game, set: PuzzleSet}>} */
  async #enterSet(fresh, signal) {
    const { library, saved } = this.#around;
    const { game, set } = await rescueProgress(library, fresh, saved.set(fresh.boards), signal);
    signal.throwIfAborted();
    // Another tab may have written while the library was being asked.
    const wasChanged = withResultsOf(set, saved.set(set.boards).attempts) !== set;
    if (wasChanged) return this.#enterSet(fresh, signal);
    saved.keepSet(set, game);
    return { game, set };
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
      const isSaved = this.#around.saved.isLasting;
      this.#around.draw({
        ...state,
        isThinking,
        position,
        analysis,
        review,
        otherReviews,
        isSaved,
      });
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
