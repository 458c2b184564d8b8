// The game in the address. People keep these links: docs/play.md has the format, which may only grow.

/** Far more than any board needs, and few enough to send to the server. */
const MOST_CHARACTERS = 400;

/**
 * @param {string} board
 * @returns {Game}
 */
export function freshGame(board) {
  return { board, moves: [], at: 0, computer: 2, level: "perfect", hints: false };
}

/**
 * The server judges the board and the moves; this only takes the link apart.
 * @param {string} fragment
 * @returns {{game: Game | null, damage: string | null}}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const board = fields.get("board");
  if (board && board.length > MOST_CHARACTERS) {
    return { game: null, damage: "its board is far too long; for large boards, use xgame analyze" };
  }
  if (board === null) return { game: null, damage: fields.size ? "it has no board" : null };

  /** @type {string | null} */
  let damage = null;
  /** @type {(name: string, allowed: string[]) => string} The first allowed is the default. */
  const oneOf = (name, allowed) => {
    const value = fields.get(name) ?? allowed[0];
    if (allowed.includes(value)) return value;
    damage = `"${name}" cannot be "${value.slice(0, 20)}"`;
    return allowed[0];
  };
  const moves = (fields.get("moves") ?? "").replace(/[\s,]+$/, "").split(",");
  if (moves.length === 1 && !moves[0]) moves.pop();
  const game = /** @type {Game} */ ({
    board,
    moves,
    at: Number(oneOf("at", [moves.length, ...moves.keys()].map(String))),
    computer: Number(oneOf("computer", ["0", "1", "2"])),
    level: oneOf("level", ["perfect", "easy"]),
    hints: oneOf("hints", ["off", "on"]) === "on",
  });
  return { game, damage };
}

/**
 * It ends in a letter, since chat programs cut a link short at a trailing hyphen.
 * @param {Game} game
 * @returns {string}
 */
export function writeLink({ board, moves, at, computer, level, hints }) {
  const fields = [
    `board=${board}`,
    moves.length && `moves=${moves.join(",")}`,
    at < moves.length && `at=${at}`,
    computer && `computer=${computer}`,
    computer && level !== "perfect" && `level=${level}`,
    `hints=${hints ? "on" : "off"}`,
  ];
  return `#${fields.filter(Boolean).join("&")}`;
}
