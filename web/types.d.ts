// What the library answers (src/bin/xgame/play/questions), and what the page makes of it.
// Scores are decimal strings, since they can pass 2^53.

type Player = 1 | 2;

interface Span {
  name: string;
  first: number;
  last: number;
  length: number;
}

interface Legal extends Span {
  points: string;
  nim_sum: number;
}

interface Ending {
  winner: Player | null;
  by: string;
}

interface Position {
  board: string;
  turn: number;
  mover: Player;
  multiplier: string;
  totals: [string, string];
  result: Ending | null;
  line_is_over: boolean;
  turns: (Span & { player: Player; points: string })[];
  runs: Span[];
  nim_sum: number;
  legal: Legal[];
}

interface Scored extends Ending {
  name: string;
  exception: string | null;
}

interface Review {
  endings: Ending[];
  turns: { best: string; cost: string; threw_game: boolean }[];
  line_is_over: boolean;
}

interface Analysis extends Review {
  why: string;
  nim_sum_misleads: boolean;
  moves: Scored[];
}

interface Reply {
  status: number;
  json: string;
}

interface Transport {
  /** What to say when an answer is late. */
  delay: string;
  send: (question: string, signal: AbortSignal) => Promise<Reply>;
}

/** Moves from the opening on, such as `["3", "1-2"]`. */
type Line = string[];

/** A line of moves, and a point in it. */
interface Point {
  board: string;
  moves: Line;
  /** How many of the moves are on the board; the rest were undone. */
  at: number;
}

/** All that the address holds. */
interface Game extends Point {
  /** The other lines that were tried, the latest first. None is the start of another. */
  others: Line[];
  computer: Player | 0;
  level: "perfect" | "easy";
  hints: boolean;
}

/** All that is drawn. */
interface View {
  game: Game;
  position: Position;
  /** Each is null while it is being found, and when it would give the game away. */
  analysis: Analysis | null;
  review: Review | null;
  otherReviews: (Review | null)[];
  /** Whether the computer is choosing its move. */
  isThinking: boolean;
}
