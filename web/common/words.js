// How numbers, moves and results are worded.

/** @type {(score: string) => string} */
export const number = (score) => score.replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(score: string) => string} */
export const points = (score) => `${number(score)} ${score === "1" ? "point" : "points"}`;

/** @type {(span: Span) => string} */
export const boxes = (span) => `${span.length === 1 ? "box" : "boxes"} ${span.name}`;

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
