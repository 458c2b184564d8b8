// The dialog Saved work: every game and every set, to go on with or to remove.

import { byId, html, isIn, keyOf, patch } from "../common/dom.js";
import { hasOwnMove } from "../state/lines.js";
import { askFirst } from "./confirm.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { drawRow, rowOfGame, rowOfSet } from "./saved-rows.js";

/** @import { SavedWork } from "../session/saved-work.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Row } from "./saved-rows.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("work"));
const lists = byId("work-lists");

/** @type {(title: string, rows: Row[], ifEmpty: string) => HTMLElement} */
const section = (title, rows, ifEmpty) =>
  html(
    "section",
    {},
    html("h3", {}, title),
    rows.length ? html("ul", {}, ...rows.map(drawRow)) : html("p", { class: "caption" }, ifEmpty),
  );

export class SavedList {
  /** @type {Row[]} */
  #rows = [];
  #areSetsFirst = false;
  #session;
  #saved;

  /**
   * @param {Session} session
   * @param {SavedWork} saved
   */
  constructor(session, saved) {
    this.#session = session;
    this.#saved = saved;
    lists.addEventListener("click", (event) => this.#press(event));
    byId("forget").addEventListener("click", () => this.#askToForget());
    byId("work-close").addEventListener("click", () => dialog.close());
  }

  /** @param {"games" | "sets"} first What the person came for. */
  open(first) {
    this.#areSetsFirst = first === "sets";
    closeDialogs();
    this.#draw();
    openDialog(dialog);
  }

  /** For when the saved work, or which of it is open, may have changed. */
  refresh() {
    if (dialog.open) this.#draw();
  }

  #draw() {
    const open = this.#session.state;
    const played = this.#saved.games().filter(({ game }) => hasOwnMove(game));
    const games = played.map((game) => rowOfGame(game, open));
    const sets = this.#saved.sets().map((set) => rowOfSet(set, open));
    this.#rows = [...games, ...sets];
    const sections = [
      section("Games", games, "A game is listed here once you make a move in it."),
      section("Sets of puzzles", sets, "A set is listed here once you open it."),
    ];
    patch(lists, this.#areSetsFirst ? sections.reverse() : sections);
    byId("work-unsaved").hidden = this.#saved.isLasting;
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const row = this.#rows.find(({ key }) => key === keyOf(event.target));
    if (!row) return;
    if (isIn(event, ".remove")) return this.#askToRemove(row);
    dialog.close();
    if (!row.isOpen) this.#session.goTo(row.place);
  }

  /** @param {Row} row */
  #askToRemove({ key, work, name, facts }) {
    const question = {
      title: work.set ? "Remove this set and its results?" : "Remove this game?",
      text: `${name}. ${facts.join(", ")}. Removing it cannot be undone.`,
      button: "Remove",
    };
    const index = [...lists.querySelectorAll("li")].findIndex((item) => keyOf(item) === key);
    askFirst(question, () => {
      this.#session.remove(work);
      this.#draw();
      // The keys go on from the row that has moved up, and the list stays where it is.
      const buttons = /** @type {HTMLElement[]} */ ([...lists.querySelectorAll(".open")]);
      (buttons[index] ?? buttons.at(-1) ?? byId("work-close")).focus({ preventScroll: true });
    });
  }

  #askToForget() {
    const question = {
      title: "Forget everything?",
      text: "This removes every game, every set and all results from this browser. It cannot be undone.",
      button: "Forget everything",
    };
    askFirst(question, () => {
      dialog.close();
      // What was typed into the other dialogs goes too.
      for (const form of document.forms) form.reset();
      this.#session.forgetAll();
    });
  }
}
