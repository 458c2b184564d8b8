// What the library answers (src/page), and what the page makes of it.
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
  /** Every shortest winning opening. Null once the opening is played. */
  shortest_openings: Span[] | null;
}

interface Fault {
  /** It leaves out the place in a board. */
  reason: string;
  /** When the board is at fault: where, counted from 1. */
  column: number | null;
  /** When a move is at fault: how many before it can be played. */
  playable: number | null;
}

/** The board as the library spells it, or what is wrong with the board or the moves. */
type Validity = { Ok: string; Err?: undefined } | { Ok?: undefined; Err: Fault };

/** The last two are for the answer that no opening wins. */
type Grade = "shortest_win" | "longer_win" | "tie" | "loss" | "rightly_none" | "wrongly_none";

interface Puzzle {
  board: string;
  runs: Span[];
  /** Every shortest winning opening. */
  shortest: Span[];
  /** Of every opening, by its name, and of the answer "none". */
  grades: Record<string, Grade>;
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

/** All that a game's link holds. */
interface Game extends Point {
  /** The other lines that were tried, the latest first. None is the start of another. */
  others: Line[];
  computer: Player | 0;
  level: "perfect" | "easy";
  hints: boolean;
}

/** What a person has done with one puzzle. */
interface Attempt {
  result: "untried" | "unsolved" | "first-try" | "first-try-with-help" | "later-try";
  /** How many steps of help were asked for. */
  help: number;
  /** What had been played on its board when the person last left it. */
  lines: Line[];
}

/** A mixed set has two puzzles of each level. */
type SetLevel = number | "mixed";

interface PuzzleSet {
  boards: string[];
  puzzles: Puzzle[];
  /** Null for boards that someone chose. */
  level: SetLevel | null;
  attempts: Attempt[];
  /** The index of the puzzle on the board. */
  current: number;
  /** The latest answer, while the page shows its grade. */
  answer: string | null;
  showsResults: boolean;
}

/** What is kept of a set between visits. */
interface SavedSet extends Omit<PuzzleSet, "puzzles" | "answer"> {
  /** When it was last used, as by `Date.now`. It is 0 if nothing is kept. */
  time: number;
  /** How many moves were on the current puzzle's board. */
  at: number;
}

interface SavedGame {
  tag: string;
  /** When it was last used, as by `Date.now`. */
  time: number;
  game: Game;
}

/** What names an entry of the saved work. */
type WorkName =
  { tag: string; game: { board: string }; set?: null } | { set: { boards: string[] } };

/** A game, or a set of puzzles. */
interface Work {
  /** Names a game in the storage and in the history. */
  tag: string;
  /** In a set, this is the game on the current puzzle's board. */
  game: Game;
  set: PuzzleSet | null;
}

interface State extends Work {
  /** Counts the changes, so that an action can name the state that it was meant for. */
  version: number;
  /** Whether the address has changed, so that this work is about to be replaced. */
  isOpening: boolean;
  /** How many places the page has opened since it was loaded. */
  openings: number;
  /** Whether the computer is choosing its move. */
  isThinking: boolean;
  /** Why the page does not show all that the address held. */
  warning: string | null;
}

type PuzzleAction =
  | { kind: "answer-none" }
  | { kind: "play-out" }
  | { kind: "help" }
  | { kind: "choose-puzzle"; index: number }
  | { kind: "show-results" }
  | { kind: "restart-set" };

type Action =
  /** The address has changed, and "open" will bring what it holds. */
  | { kind: "navigate"; warning: string | null }
  | ({ kind: "open"; warning: string | null } & Work)
  /** Brings what is saved, which another tab may have changed. A game has no attempts. */
  | { kind: "catch-up"; lines: Line[]; attempts: Attempt[] }
  /** A person's move. On a puzzle's opening, it is an answer. */
  | { kind: "play"; move: string }
  /** Asks the computer to move at the turn that is shown, and "reply" brings its move. */
  | { kind: "resume" }
  | { kind: "reply"; move: string }
  /** "undo-redo" goes to a person's turn, and "step" goes by one move. */
  | { kind: "undo-redo"; direction: 1 | -1 }
  | { kind: "step"; direction: 1 | -1 }
  | { kind: "jump"; line: Line; at: number }
  | { kind: "hints"; areOn: boolean }
  | PuzzleAction;

/** All that is drawn: a state, and what the library says of it. */
interface View extends State {
  position: Position;
  /** Each is null while it is being found, and when it would give the game away. */
  analysis: Analysis | null;
  review: Review | null;
  otherReviews: (Review | null)[];
  /** Whether the work will still be there at the next visit. */
  isSaved: boolean;
}

/** A place in the window. */
interface Spot {
  clientX: number;
  clientY: number;
}

/** Boxes to point out on the board. */
interface Flags {
  mistake?: Span;
  advised?: Span;
  tried?: Span;
}

type Library = typeof import("./library/questions.js");

/** An entry of the history. Only its fragment is part of the link. */
type Place =
  /** A link that is opened for the first time. */
  | { fragment: string; isReturn: false }
  /** Work that was saved by `time`, and is reached again by Back, a reload or Continue. */
  | { fragment: string; isReturn: true; tag: string; time: number };

/** Whether Back should return to the address as it was. */
type Entry = "push" | "replace";

/** All that a session needs of the browser. */
interface Surroundings {
  library: Library;
  address: {
    /** What was written last, or navigated to. */
    read: () => Place;
    write: (place: Place, entry: Entry) => void;
  };
  saved: import("./session/saved-work.js").SavedWork;
  draw: (view: View) => void;
  /** Settles when the old picture has stayed long enough for a quick search to end. */
  patience: () => Promise<void>;
  onFailure: (error: unknown) => void;
}
