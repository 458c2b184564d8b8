//! The flags of `xgame analyze`.

use std::{ffi::OsString, num::IntErrorKind, path::PathBuf, time::Duration};

use xgame::Board;

use crate::common::args;

/// The longest board from `--runs` or a batch. Its margin can have 150,000 digits.
pub const MOST_BOXES: usize = 1_000_000;

/// Find the exact margin under best play, a best line, and why. Gives the method away
///
/// The margin is Player 1's final total minus Player 2's. The search takes a board whose runs
/// (stretches of empty boxes) fit in 500 boxes when set one mark apart. Past that, out of time or
/// on Ctrl-C, you get what is proved.
///
/// With no BOARD, reads a board a line from standard input or --file, and prints a margin a line:
/// LOW..HIGH where only bounds are proved, and `error` for a bad line.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Options {
    /// A row of boxes, - for empty and X for marked. It may start with -
    #[arg(group = "source")]
    pub(super) board: Option<OsString>,

    /// In place of BOARD: runs of these lengths one mark apart, up to a million boxes in all
    #[arg(long, value_name = "LENGTHS", group = "source")]
    pub(super) runs: Option<String>,

    /// Read the boards from this file
    #[arg(long, value_name = "PATH", group = "source")]
    pub(super) file: Option<PathBuf>,

    /// Play these moves first, such as 3,1-2, and say what each cost
    #[arg(long, value_name = "MOVES")]
    moves: Vec<String>,

    /// List every legal move with its margin, best first
    #[arg(long)]
    pub(super) all_moves: bool,

    /// Print a JSON object for each board
    #[arg(long)]
    pub(super) json: bool,

    /// Stop work on a board after this long; 0 gives what is proved without a search
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = time_limit)]
    pub(super) time_limit: Duration,

    /// The most memory for the table of positions
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) memory: u32,

    /// Search with fewer threads than there are cores [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Examples:
  xgame analyze X---X-X-                 Who wins, by how much, and why
  xgame analyze --runs 8,5,4             The same for --------X-----X----
  xgame analyze -------- --moves 3,1-2   What those moves cost, and the best play from there
  xgame analyze ---- --all-moves --json  Every move's margin, for a script
  xgame analyze --file boards.txt        A margin a line

Exit codes: 0 a full analysis, 3 a partial one, 1 a bad board or move, 2 a wrong call.";

impl Options {
    /// Every `--moves`, as one list.
    pub(super) fn move_list(&self) -> String {
        self.moves.join(",")
    }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { args::seconds(text) }
}

/// Reads `8,5,4`, or `[8, 5, 4]` as the JSON field and most languages print it.
pub fn board_of_runs(list: &str) -> Result<Board, String> {
    let too_long = || format!("--runs makes a board past the limit of {MOST_BOXES} boxes");
    let length = |(text, place): (&str, usize)| match text.trim().parse::<usize>() {
        Ok(length) if length > 0 => Ok(length),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(too_long()),
        _ => Err(format!(
            "run {place}, {:?}, is no length: give whole numbers from 1 up with commas between \
             them, such as 8,5,4",
            text.trim()
        )),
    };
    let list = list.trim();
    let list = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(list);
    let lengths: Vec<usize> =
        list.trim_end_matches(',').split(',').zip(1..).map(length).collect::<Result<_, _>>()?;
    Board::from_runs(lengths).ok().filter(|board| board.boxes() <= MOST_BOXES).ok_or_else(too_long)
}
