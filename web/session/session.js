// Keeps the state, the library's answers, the screen, the address and the saved work in step.
// What an action does is decided in state/. The browser is reached only through `Surroundings`,
// which tests replace. This file alone decides when work is saved.

import { latestOnly } from "../common/latest.js";
import { writeLink } from "../links/game-link.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { rescue } from "../links/rescue.js";
import { showsReason } from "../state/progress.js";
import { INITIAL_STATE, isLook, nextState } from "../state/state.js";
import { gamePlace, placeOfLink, startingPlace, workAt } from "./places.js";
import { Reviews } from "./reviews.js";

/** The moves that a person asks for. After one in a game, Back returns to the game as it was. */
const OWN_MOVES = ["play", "resume"];

const REMOVED = "The game or set that was here has been removed from this browser.";

/** @type {<T>(request: Promise<T>) => Promise<T>} For a request that is awaited only later. */
function startEarly(request) {
  // Without a handler, a failure in the meantime would be reported as unhandled.
  request.catch(() => {});
  return request;
}

/** @type {(work: Work) => string} */
export const linkOf = ({ game, set }) => (set ? writeSetLink(set) : writeLink(game));

export class Session {
  /** It is ahead of the screen while the library is being asked. */
  state = INITIAL_STATE;
  #around;
  #reviews;
  #nextSignal = latestOnly();
  /** A damaged link is never overwritten, so that Back returns to it and it can be mended. */
  #isAddressDamaged = false;
  /** @type {State | null} The game that this tab showed last. */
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
    // Every action starts from the saved work, so two tabs never undo each other's results.
    this.catchUp();
    this.#apply(action, seen);
  }

  /** Takes in what another tab has done in the same game or set. */
  catchUp() {
    const { state } = this;
    const { saved } = this.#around;
    if (state.isOpening) return;
    if (this.#isRemoved()) return this.#leaveRemoved(REMOVED);
    const attempts = state.set ? saved.set(state.set.boards).attempts : [];
    this.#apply({ kind: "catch-up", lines: saved.lines(state), attempts }, state);
  }

  /** Shows what the address holds. With no link there, it goes on where the person left off. */
  openAddress() {
    this.#apply({ kind: "navigate", warning: null }, null);
  }

  /** @param {Place} place */
  goTo(place) {
    this.#around.address.write(place, "push");
    this.openAddress();
  }

  /** @param {string} fragment The link of a game or of a set of puzzles. */
  openLink(fragment) {
    this.goTo(placeOfLink(fragment));
  }

  /** Leaves the puzzles for the game, as it was left. */
  returnToGame() {
    this.goTo(gamePlace(this.#around.saved, this.#latestGame?.tag));
  }

  /** Of two tabs, the one that was looked at last is where the next visit starts. */
  noteLookedAt() {
    if (!this.state.isOpening) this.#around.saved.markAsLatest(this.state);
  }

  /** @param {WorkName} work If it is open, the page goes on with what was open before it. */
  remove(work) {
    this.#around.saved.remove(work);
    if (this.#isRemoved()) this.#leaveRemoved(null);
  }

  /** Leaves the page as a first visit finds it. */
  forgetAll() {
    this.#around.saved.removeAll();
    this.#leaveRemoved(null);
  }

  /** @type {(work?: Work, place?: Place) => boolean} */
  #isRemoved(work = this.state, place = this.#around.address.read()) {
    return place.isReturn && this.#around.saved.wasRemoved(work, place.time);
  }

  /** @param {string | null} warning The link goes too, so that the history no longer holds it. */
  #leaveRemoved(warning) {
    this.#latestGame = null;
    this.#around.address.write(placeOfLink(""), "replace");
    this.#apply({ kind: "navigate", warning }, null);
  }

  /** @type {(action: Action, seen: State | null) => void} */
  #apply(action, seen) {
    const state = nextState(this.state, action, seen);
    if (state === this.state) return;
    this.state = state;
    if (!state.isOpening && !state.set) this.#latestGame = state;
    this.#follow(state, action, this.#nextSignal()).catch(this.#around.onFailure);
  }

  /**
   * Brings the address and the screen up to a new state. The next state aborts `signal`.
   * @type {(state: State, action: Action, signal: AbortSignal) => Promise<void>}
   */
  async #follow(state, action, signal) {
    if (action.kind === "navigate") return this.#open(state, signal);
    if (action.kind === "open" || action.kind === "catch-up") return this.#show(state, signal);
    const record = () => this.#record(state, OWN_MOVES.includes(action.kind));
    // A look at a game is recorded once drawn, so a press that showed nothing changes nothing.
    if (!state.set && isLook(action)) return this.#show(state, signal, record);
    // The rest is recorded at once, so it is safe even if the library never answers.
    record();
    return this.#show(state, signal);
  }

  /** @type {(state: State, isOwnMove: boolean) => void} */
  #record(state, isOwnMove) {
    if (this.#isRemoved()) return;
    this.#around.saved.save(state);
    const isNewEntry = (isOwnMove && !state.set) || this.#isAddressDamaged;
    this.#writeAddress(linkOf(state), state, isNewEntry ? "push" : "replace");
    this.#isAddressDamaged = false;
  }

  /** @type {(fragment: string, work: Work, entry: Entry) => void} From now on, it is a return. */
  #writeAddress(fragment, { tag }, entry) {
    const { address, saved } = this.#around;
    address.write({ fragment, isReturn: true, tag, time: saved.now() }, entry);
  }

  /** @type {(waiting: State, signal: AbortSignal) => Promise<void>} */
  async #open(waiting, signal) {
    const { address, library, saved } = this.#around;
    let place = address.read();
    if (!place.fragment) place = startingPlace(saved, await library.givenBoard(signal));
    const linked = await rescue(library, place.fragment, signal);
    signal.throwIfAborted();
    const work = workAt(saved, linked, place);
    if (this.#isRemoved(work, place)) return this.#leaveRemoved(REMOVED);
    // Coming back changes the position, and not the switch Hints.
    const hints = this.#latestGame?.game.hints;
    if (place.isReturn && !work.set && hints !== undefined) work.game = { ...work.game, hints };
    // A reload chooses no turn, and another tab may have played on.
    const isReload = place.isReturn && waiting.openings === 0;
    if (isReload && saved.holds(work)) saved.markAsLatest(work);
    else saved.save(work);

    this.#isAddressDamaged = linked.damage !== null;
    const isAsLinked = work.set || (linked.game && writeLink(linked.game) === writeLink(work.game));
    const fragment = isAsLinked || linked.damage ? place.fragment : writeLink(work.game);
    this.#writeAddress(fragment, work, "replace");
    const rest = linked.game ? "This is what is left of it." : "Here is a new game instead.";
    const damage = linked.damage && `This link cannot be opened whole: ${linked.damage}. ${rest}`;
    this.act({ kind: "open", ...work, warning: damage ?? waiting.warning }, waiting);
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
