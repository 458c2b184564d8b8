// The game as a link. People keep these: docs/play.md has the format, which may only grow.

import { MOST_OTHER_LINES } from "../state/lines.js";
import { CUT_SHORT, MOST_CHARACTERS, TOO_LONG, queryOf } from "./link-text.js";

/**
 * The link starts with `v`, its version, which promises that it ends with `hints`. So a cut shows
 * wherever it falls. The link also ends in a letter, as chat programs drop a trailing hyphen.
 * @param {Game} game
 * @returns {string}
 */
export function writeLink({ board, moves, at, others, computer, level, hints }) {
  const fields = [
    "v=2",
    `board=${board}`,
    computer && `computer=${computer}`,
    computer && level !== "perfect" && `level=${level}`,
    moves.length && `moves=${moves.join(",")}`,
    at < moves.length && `at=${at}`,
    ...others.map((line) => `line=${line.join(",")}`),
    `hints=${hints ? "on" : "off"}`,
  ];
  return `#${fields.filter(Boolean).join("&")}`;
}

/**
 * Only takes the link apart. The library judges the board and the moves.
 * @param {string} fragment
 * @returns {{game: Game | null, damage: string | null}}
 */
export function readLink(fragment) {
  // Unless another field follows `hints`, the link ends there, and the rest is someone's sentence.
  const query = queryOf(fragment).replace(/(&hints=(?:on|off))(?!&).*/, "$1");
  const fields = new URLSearchParams(query);
  const isCut = fields.has("v") && ["", "o", "of"].includes(fields.get("hints") ?? "");
  if (!isCut) return query ? readFields(fields) : { game: null, damage: null };
  // The last field may have lost its end, and 10-14 must not pass for 10-1 or 10.
  const whole = query.slice(0, Math.max(0, query.lastIndexOf("&"), query.lastIndexOf(",")));
  return { game: readFields(new URLSearchParams(whole)).game, damage: CUT_SHORT };
}

/**
 * @param {URLSearchParams} fields
 * @returns {{game: Game | null, damage: string | null}}
 */
function readFields(fields) {
  const board = fields.get("board");
  if (board === null) return { game: null, damage: "it has no board" };
  if (board.length > MOST_CHARACTERS) return { game: null, damage: `its board is ${TOO_LONG}` };

  /** @type {string | null} */
  let damage = null;
  /** @type {(name: string, allowed: string[]) => string} The first allowed is the default. */
  const oneOf = (name, allowed) => {
    const value = fields.get(name) ?? allowed[0];
    if (allowed.includes(value)) return value;
    damage = `"${name}" cannot be "${value.slice(0, 20)}"`;
    return allowed[0];
  };
  /** @type {(text: string) => Line} */
  const readLine = (text) => {
    let list = text.replace(/,+$/, "");
    if (list.length > MOST_CHARACTERS) {
      damage = "its moves are far too long";
      list = list.slice(0, Math.max(0, list.lastIndexOf(",", MOST_CHARACTERS)));
    }
    return list ? list.split(",") : [];
  };
  const moves = readLine(fields.get("moves") ?? "");
  const others = fields.getAll("line").map(readLine);
  if (others.length > MOST_OTHER_LINES) damage = `it has more than ${MOST_OTHER_LINES} other lines`;
  const game = /** @type {Game} */ ({
    board,
    moves,
    at: Number(oneOf("at", [moves.length, ...moves.keys()].map(String))),
    others: others.slice(0, MOST_OTHER_LINES),
    computer: Number(oneOf("computer", ["0", "1", "2"])),
    level: oneOf("level", ["perfect", "easy"]),
    hints: oneOf("hints", ["off", "on"]) === "on",
  });
  return { game, damage };
}
