// What the server sends (position.rs, analysis.rs), and what the page makes of it.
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

interface Analysis {
  endings: Ending[];
  turns: { best: string; cost: string; threw_game: boolean }[];
  why: string;
  nim_sum_misleads: boolean;
  moves: Scored[];
}

/** All that the address holds. */
interface Game {
  board: string;
  moves: string[];
  /** How many of the moves are on the board; the rest were undone. */
  at: number;
  computer: Player | 0;
  level: "perfect" | "easy";
  hints: boolean;
}

/** All that is drawn. */
interface View {
  game: Game;
  position: Position;
  analysis: Analysis | null;
}
