// A set of puzzles as a link. People keep these: docs/puzzles.md has the format, which may only grow.

import { levelNamed } from "../state/progress.js";
import { CUT_SHORT, MOST_CHARACTERS, TOO_LONG, queryOf } from "./link-text.js";

export const MOST_PUZZLES = 30;

/**
 * The link starts with `set`, its version, which promises that it ends with `end`. So a cut shows
 * wherever it falls.
 * @param {{boards: string[], level: SetLevel | null}} set
 * @returns {string}
 */
export function writeSetLink({ boards, level }) {
  return `#set=1${level ? `&level=${level}` : ""}&boards=${boards.join(",")}&end`;
}

/**
 * Only takes the link apart. The library judges the boards.
 * @param {string} fragment
 * @returns {{boards: string[], level: SetLevel | null, damage: string | null} | null} Null if it is
 *   not the link of a set.
 */
export function readSetLink(fragment) {
  const [query, ...afterEnd] = queryOf(fragment).split("&end");
  const fields = new URLSearchParams(query);
  if (fields.get("board") || !(fields.has("set") || fields.has("boards"))) return null;
  const version = fields.get("set");
  if (version && version !== "1") {
    return { boards: [], level: null, damage: "it needs a later version of this page" };
  }

  const isCut = version !== null && !afterEnd.length;
  const listed = (fields.get("boards") ?? "").split(",");
  // Unless a field follows it, the last board of a cut link may have lost its end.
  if (isCut && !/boards=.*&/.test(query)) listed.pop();
  const boards = listed.filter(Boolean);
  return {
    boards: boards.filter((board) => board.length <= MOST_CHARACTERS).slice(0, MOST_PUZZLES),
    level: levelNamed(fields.get("level")),
    damage: isCut ? CUT_SHORT : damageIn(boards),
  };
}

/** @type {(boards: string[]) => string | null} */
function damageIn(boards) {
  if (!boards.length) return "it has no boards";
  if (boards.length > MOST_PUZZLES) return `it has more than ${MOST_PUZZLES} boards`;
  return boards.some((board) => board.length > MOST_CHARACTERS) ? `a board is ${TOO_LONG}` : null;
}
