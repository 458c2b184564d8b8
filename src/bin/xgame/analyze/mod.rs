//! `xgame analyze`: the exact margin of a game, the best line, and why.
//!
//! `analyzer` runs the solver within the limits, and fills an `analysis` with its `review` of the
//! moves played. `report` and `json` show that; `batch` does the same for a board a line.

mod analysis;
mod analyzer;
mod batch;
mod json;
mod options;
mod progress;
mod report;
mod review;
mod tables;
mod waiting;
mod words;

use std::ffi::OsStr;

use analyzer::Analyzer;
pub use options::Options;
use xgame::{Board, Game};

use crate::common::{
    args,
    exit::{self, Exit},
    interrupt,
    json::push_line,
    refusal,
};

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    match (&options.board, &options.runs) {
        (Some(word), _) => match args::board(word) {
            Ok(board) => analyze_one(board, options),
            Err(error) => args::refuse_board(error, options.json).inspect(|_| suggest_flag(word)),
        },
        (None, Some(list)) => match options::board_of_runs(list) {
            Ok(board) => analyze_one(board, options),
            Err(message) => refuse(&message, options),
        },
        (None, None) => batch::run(options),
    }
}

fn analyze_one(board: Board, options: &Options) -> anyhow::Result<Exit> {
    let mut analyzer = Analyzer::new(options);
    analyzer.start_board();
    let mut game = Game::new(board);
    if let Err(error) = game.play_list(&options.move_list()) {
        return refuse(&error.to_string(), options);
    }
    interrupt::watch()?;
    let analysis = analyzer.analyze(game);
    drop(analyzer);

    let exit = if analysis.stopped.is_some() { Exit::Partial } else { Exit::Success };
    if options.json {
        let mut line = Vec::new();
        push_line(&mut line, &json::object(&analysis));
        waiting::unless_interrupted(exit, || exit::print(&line))?;
    } else {
        let text = report::report(&analysis);
        waiting::unless_interrupted(exit, || exit::print_styled(&text))?;
    }
    Ok(exit)
}

/// For a bad BOARD that would be a good value of a flag.
fn suggest_flag(word: &OsStr) {
    match word.to_str().filter(|list| options::board_of_runs(list).is_ok()) {
        Some(list) => {
            exit::report(format_args!("note: for runs of these lengths, write --runs {list}"))
        }
        None => args::suggest_file(word),
    }
}

fn refuse(message: &str, options: &Options) -> anyhow::Result<Exit> {
    refusal::print(message, &json::BadGame { error: message }, options.json)
}
