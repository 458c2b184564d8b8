// The rows of Saved work: what tells one game, or one set, from the others.

import { html, svg } from "../common/dom.js";
import { strip } from "../common/strip.js";
import * as words from "../common/words.js";
import { placeOfGame, placeOfSet } from "../session/places.js";
import { linesOf } from "../state/lines.js";
import { countSolved, isBegun, isFinished } from "../state/progress.js";
import { standingOf } from "../state/standing.js";

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {WorkName} work
 * @property {Place} place
 * @property {string} name
 * @property {Element[]} totals
 * @property {string[]} facts
 * @property {Element} picture
 * @property {number} time
 * @property {boolean} isOver
 * @property {boolean} isOpen
 */

const MOMENT = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
});
const BIN = "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5M8.5 9v5M11.5 9v5";

/** @type {(saved: SavedGame, open: Work) => Row} */
export function rowOfGame(saved, open) {
  const { tag, time, game } = saved;
  // An unfinished game is shown as Continue will open it.
  const whole = standingOf(game.board, game.moves);
  const standing = whole.isOver ? whole : standingOf(game.board, game.moves.slice(0, game.at));
  const undone = game.moves.length - standing.turns.length;
  const lines = linesOf(game).length;
  const facts = [
    ["Both sides", "You play second", "You play first"][game.computer],
    game.computer && (game.level === "easy" ? "computer makes mistakes" : "perfect computer"),
    words.countOfBoxes(game.board.length),
    undone && `${words.count(undone, "move")} undone`,
    lines > 1 && `${lines} lines`,
  ];
  const spans = standing.turns.map((turn) => ({ ...turn, look: `p${turn.player}` }));
  return {
    key: `${tag}/${game.board}`,
    work: saved,
    place: placeOfGame(saved),
    name: headline(game, standing),
    totals: [total(1, standing.totals[1]), total(2, standing.totals[2])],
    facts: facts.filter((fact) => typeof fact === "string"),
    picture: strip(game.board, spans),
    time,
    isOver: standing.isOver,
    isOpen: !open.set && open.tag === tag,
  };
}

/** @type {(game: Game, standing: ReturnType<typeof standingOf>) => string} */
function headline(game, { isOver, leader, mover }) {
  if (isOver) return leader ? `${words.who(game, leader)} won` : "A tie";
  const who = words.who(game, mover);
  return who === "You" ? "Your move" : `${who} to move`;
}

/** @type {(player: Player, points: bigint) => HTMLElement} */
function total(player, points) {
  const shape = html(
    "span",
    { role: "img", "aria-label": `Player ${player}` },
    words.SHAPES[player],
  );
  return html("span", { class: `p${player}` }, shape, ` ${words.number(String(points))}`);
}

/** @type {(set: SavedSet, open: Work) => Row} */
export function rowOfSet(set, open) {
  const signs = set.attempts.map(({ result }) =>
    html("i", { class: result }, words.RESULTS[result].sign),
  );
  return {
    key: String(set.boards),
    work: { set },
    place: placeOfSet(set),
    name: set.level ? words.nameOfSet(set) : `My boards, set ${words.codeOfSet(set.boards)}`,
    totals: [],
    facts: [words.solved(countSolved(set), set.boards.length)],
    // Until it has results to be known by, a set is known by its first board.
    picture: isBegun(set)
      ? html("span", { class: "signs", "aria-hidden": true }, ...signs)
      : strip(set.boards[0], []),
    time: set.time,
    isOver: isFinished(set),
    isOpen: String(open.set?.boards) === String(set.boards),
  };
}

/** @param {Row} row */
export function drawRow({ key, name, totals, facts, picture, time, isOver, isOpen }) {
  const verb = isOpen ? "Open now" : isOver ? "Review" : "Continue";
  const label = { title: "Remove", "aria-label": `Remove: ${name}, ${facts.join(", ")}` };
  return html(
    "li",
    { "data-key": key, "aria-current": isOpen },
    html(
      "button",
      { type: "button", class: "open" },
      html(
        "span",
        { class: "headline" },
        html("b", {}, name),
        html("span", { class: "totals" }, ...totals),
      ),
      html("small", { class: "facts" }, ...facts.map((fact) => html("span", {}, fact))),
      html("span", { class: "picture" }, picture),
      html("span", { class: "verb" }, verb),
      html("small", { class: "time" }, time ? MOMENT.format(time) : ""),
    ),
    html(
      "button",
      { type: "button", class: "remove", ...label },
      svg(
        "svg",
        { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true },
        svg("path", { d: BIN }),
      ),
    ),
  );
}
