//! `xgame analyze`: the exact margin of a game, the best line, and why.

mod analysis;
mod json;
mod progress;
mod report;
mod tables;

use std::{
    ffi::OsString,
    num::NonZero,
    time::{Duration, Instant},
};

use analysis::Analysis;
use xgame::{Game, Solver};

use crate::common::{
    args,
    exit::{self, Exit},
    interrupt,
};

/// Find the exact margin under best play, a best line, and why
///
/// The margin is Player 1's final total minus Player 2's. The search takes runs that fit in 120
/// boxes when set one mark apart. Past that, out of time or on Ctrl-C, you get what is proved.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Options {
    /// A row of boxes, - for empty and X for marked. It may start with -
    board: OsString,

    /// Play these moves first, such as 3,1-2, and say what each cost
    #[arg(long, value_name = "MOVES")]
    moves: Vec<String>,

    /// List every legal move with its margin, best first
    #[arg(long)]
    all_moves: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Stop searching after this long; 0 gives what is proved without a search
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = time_limit)]
    time_limit: Duration,

    /// The most memory for the table of positions
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// The most threads to search with [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Examples:
  xgame analyze X---X-X-                 Who wins, by how much, and why
  xgame analyze -------- --moves 3,1-2   What those moves cost, and the best play from there
  xgame analyze ---- --all-moves --json  Every move's margin, for a script

Exit codes: 0 a full analysis, 3 a partial one, 1 a bad board or move, 2 a wrong call.";

fn time_limit(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { args::seconds(text) }
}

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    let mut game = match args::board(&options.board) {
        Ok(board) => Game::new(board),
        Err(error) => return args::refuse_board(error, options.json),
    };
    if let Err(error) = game.play_list(&options.moves.join(",")) {
        let message = error.to_string();
        exit::report_error(&message);
        if options.json {
            crate::common::json::print(&serde_json::json!({ "error": message }))?;
        }
        return Ok(Exit::Rejected);
    }

    interrupt::watch()?;
    // The solver holds the progress line, which must be gone before the report is printed.
    let analysis = Analysis::of(game, options.all_moves, &mut solver(options));
    if options.json {
        json::print(&analysis)?;
    } else {
        exit::print_styled(&report::report(&analysis))?;
    }
    Ok(if analysis.stopped.is_some() { Exit::Partial } else { Exit::Success })
}

fn solver(options: &Options) -> Solver {
    let mut solver = Solver::with_memory((options.memory as usize).saturating_mul(1 << 20));
    if let Some(threads) = options.threads.and_then(|threads| NonZero::new(threads.into())) {
        solver.set_threads(threads);
    }
    solver.set_deadline(Some(Instant::now() + options.time_limit));
    solver.set_monitor(progress::monitor());
    solver
}
