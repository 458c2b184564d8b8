// How numbers, moves and results are worded.

/** @type {(score: string) => string} */
export const number = (score) => score.replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(score: string) => string} */
export const points = (score) => `${number(score)} ${score === "1" ? "point" : "points"}`;

/** @type {(span: Span) => string} */
export const boxes = (span) => `${span.length === 1 ? "box" : "boxes"} ${span.name}`;

/** @type {(count: number, noun: string) => string} Such as "1 move" or "2 moves". */
export const count = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(count: number) => string} */
export const countOfBoxes = (count) => `${count} ${count === 1 ? "box" : "boxes"}`;

/** @type {(items: string[]) => string} Such as "1, 2 and 3". */
export const list = (items) =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");

/** @type {(fault: Fault) => string} A fault of the board as a whole is in its first column. */
export const faultInBoard = ({ column, reason }) =>
  column && column > 1 ? `column ${column}: ${reason}` : reason;

/** @type {(ending: Ending) => string} */
export const ending = ({ winner, by }) =>
  winner ? `Player ${winner} wins by ${number(by)}` : "a tie";

/** @type {(ending: Ending, viewer: Player) => string} */
export const signed = ({ winner, by }, viewer) =>
  winner ? (winner === viewer ? "+" : "−") + number(by) : "0";

/** @type {(game: Game, player: Player) => string} */
export const who = (game, player) =>
  game.computer ? (game.computer === player ? "The computer" : "You") : `Player ${player}`;

/** @type {(text: string) => string} */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** @type {(ending: Ending) => number} A margin's size on a logarithmic scale, for drawing. */
export const magnitude = ({ by }) => Math.log2(1 + Number(by));

/** With no vowel, they spell no word, and none is easily taken for another. */
const CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ2346789";
const CODE_LENGTH = 4;

/** @type {(boards: string[]) => string} Such as "K7QX". Everyone who has the set sees the same. */
export function codeOfSet(boards) {
  // The hash is FNV-1a.
  let hash = 0x811c9dc5;
  for (const symbol of boards.join())
    hash = Math.imul(hash ^ symbol.charCodeAt(0), 0x1000193) >>> 0;
  const base = CODE_SIGNS.length;
  const digits = Array.from({ length: CODE_LENGTH }, (_, at) => Math.floor(hash / base ** at));
  return digits.map((digit) => CODE_SIGNS[digit % base]).join("");
}

/** @type {(level: SetLevel) => string} */
export const nameOfLevel = (level) => (level === "mixed" ? "All levels" : `Level ${level}`);

/** @type {(set: {boards: string[], level: SetLevel | null}) => string} */
export const nameOfSet = ({ boards, level }) =>
  level ? `${nameOfLevel(level)}, set ${codeOfSet(boards)}` : `Set ${codeOfSet(boards)}`;

/** @type {(count: number, all: number) => string} */
export const solved = (count, all) => `${count} of ${all} solved`;

/** The shape that stands for a player, beside her colour. */
export const SHAPES = { 1: "●", 2: "◆" };

/** @type {Record<Attempt["result"], {sign: string, spoken: string}>} */
export const RESULTS = {
  untried: { sign: "", spoken: "not tried" },
  unsolved: { sign: "✕", spoken: "not solved yet" },
  "later-try": { sign: "✓", spoken: "solved at a later try" },
  "first-try-with-help": { sign: "★", spoken: "right at the first try, with help" },
  "first-try": { sign: "★", spoken: "right at the first try" },
};
