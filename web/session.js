// Keeps the game, the library's answers, the screen and the address in step.

import { readAddress, writeAddress } from "./address.js";
import * as api from "./api.js";
import { isComputersSide, withLines, withMove } from "./lines.js";
import { freshGame, writeLink } from "./link.js";
import { hideNotice, showDelay, showFailure, showWarning } from "./notice.js";
import { rescue } from "./rescue.js";
import { Reviews } from "./reviews.js";

/** @import { Entry } from "./address.js" */
/** @import { Screen } from "./screen.js" */

/** How long the old picture may stay while a search runs, so that a quick one does not flicker. */
const PATIENCE_MS = 80;

/** @type {<T>(request: Promise<T>) => Promise<T>} Its failure is heard when it is awaited. */
const early = (request) => (request.catch(() => {}), request);

/** @type {(game: Game) => boolean} */
const isComputersTurn = (game) => game.at === game.moves.length && isComputersSide(game, game.at);

/** @param {unknown} error */
function reportFailure(error) {
  const reason = api.reasonFor(error);
  if (reason) showFailure(reason);
}

export class Session {
  /** It is ahead of the screen while the library is being asked. */
  game = freshGame("");
  #screen;
  #nextSignal = api.latestOnly();
  #reviews = new Reviews();
  /** The entries of the history that belong to one game share a tag. */
  #tag = 0;
  /** @type {Map<number, Line[]>} By tag, so that Back loses no line that was played later. */
  #lines = new Map();
  /** A damaged link stays in the history, to be mended. */
  #isAddressDamaged = false;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    api.onDelay((reason) => showDelay(reason, screen.view?.game !== this.game));
  }

  /** Shows the game in the address. */
  openAddress() {
    this.#open(this.#nextSignal()).catch(reportFailure);
  }

  /** @param {string} fragment */
  openLink(fragment) {
    writeAddress(fragment, Math.random(), "push");
    this.openAddress();
  }

  /** @param {Game} game */
  start(game) {
    this.#tag = Math.random();
    this.#commit(game);
  }

  /** @param {Legal} move Looking back, a person may try one for the computer's side too. */
  play(move) {
    const { view } = this.#screen;
    if (view?.game !== this.game || view.isThinking) return;
    const next = withMove(this.game, move.name);
    const wasAnswered = next.at < next.moves.length && isComputersSide(next, next.at);
    this.#commit({ ...next, at: next.at + Number(wasAnswered) });
  }

  /** Has the computer move at the turn that is shown. */
  resume() {
    this.#commit(this.game, true);
  }

  /**
   * Shows another turn or line, or the hints. The address follows only what was drawn.
   * @param {Game} game
   * @param {Entry} entry
   */
  look(game, entry = "replace") {
    hideNotice();
    const record = () => this.#record(game, entry);
    this.#show(game, isComputersTurn(game), this.#nextSignal(), record).catch(reportFailure);
  }

  /**
   * A move goes into the address at once, where it is safe if no answer comes.
   * @param {Game} game
   */
  #commit(game, computerMoves = isComputersTurn(game)) {
    hideNotice();
    this.#show(game, computerMoves, this.#nextSignal()).catch(reportFailure);
    this.#record(game, "push");
  }

  /** @type {(game: Game, entry: Entry) => void} */
  #record(game, entry) {
    this.#lines.set(this.#tag, [game.moves, ...game.others]);
    writeAddress(writeLink(game), this.#tag, this.#isAddressDamaged ? "push" : entry);
    this.#isAddressDamaged = false;
  }

  /** @param {AbortSignal} signal */
  async #open(signal) {
    const { fragment, tag } = readAddress();
    const { game: linked, damage } = await rescue(fragment, signal);
    let game = linked ?? freshGame(await api.firstBoard(signal));
    this.#tag = tag ?? Math.random();
    this.#isAddressDamaged = damage !== null;

    const rest = linked ? "This is what is left of it." : "Here is a new game instead.";
    if (damage) showWarning(`This link cannot be opened whole: ${damage}. ${rest}`);
    else hideNotice();

    const later = this.#lines.get(this.#tag);
    if (later) game = withLines(game, later);
    if (!damage && (later || !linked)) this.#record(game, "replace");
    else writeAddress(fragment, this.#tag, "replace");
    await this.#show(game, !damage && isComputersTurn(game), signal);
  }

  /**
   * A later call aborts `signal`, so a late answer is never drawn.
   * @param {Game} game
   * @param {boolean} computerMoves
   * @param {AbortSignal} signal
   * @param {() => void} [onDrawn] Called after the first drawing.
   * @returns {Promise<void>}
   */
  async #show(game, computerMoves, signal, onDrawn) {
    this.game = game;
    // The search is asked for beside the position, which saves a round trip.
    const asked = api.position(game, signal);
    const reply = computerMoves ? early(api.reply(game, signal)) : null;
    let analysis = game.hints && !reply ? early(api.analysis(game, signal)) : null;
    const position = await asked;
    const isThinking = reply !== null && !position.result;

    /** @type {(analysis: Analysis | null) => void} */
    const draw = (analysis) => {
      if (analysis) this.#reviews.keep(game, game.moves, analysis);
      const [review, ...otherReviews] = [game.moves, ...game.others].map((line) =>
        this.#reviews.toShow(game, line),
      );
      this.#screen.draw({ game, position, analysis, review, otherReviews, isThinking });
      onDrawn?.();
      onDrawn = undefined;
    };
    /** @type {<T>(search: Promise<T>) => Promise<T>} Draws what is known if it takes long. */
    const awaitSearch = async (search) => {
      const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
      const succeeded = search.then(() => true).catch(() => false);
      const isDone = await Promise.race([succeeded, patience]);
      signal.throwIfAborted();
      if (!isDone) draw(null);
      return search;
    };

    if (isThinking) {
      const answered = withMove(game, String(await awaitSearch(reply)));
      this.#record(answered, "replace");
      return this.#show(answered, false, signal);
    }
    if (position.line_is_over) analysis ??= api.analysis(game, signal);
    const searches = Promise.all([analysis, this.#reviews.askForOthers(game, signal)]);
    draw((await awaitSearch(searches))[0]);
  }
}
