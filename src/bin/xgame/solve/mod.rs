//! `xgame solve`: the contest's answer, for one board or a stream of them.

mod answers;
#[cfg(unix)]
mod parallel;

use std::{ffi::OsString, path::PathBuf};

use answers::Answers;
use anyhow::Context;
use xgame::{Scanner, TextReader};

use crate::common::{args, exit::Exit, input::Input};

/// Print the length of the shortest winning opening, or -1 if there is none
///
/// With no BOARD, reads a board a line from standard input or --file, and prints an answer a line.
/// Blank lines and # comments are skipped. A bad line prints `error`; the rest are still answered.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Options {
    /// A row of boxes, - for empty and X for marked. It may start with -
    board: Option<OsString>,

    /// Read the boards from this file
    #[arg(long, value_name = "PATH", conflicts_with = "board")]
    file: Option<PathBuf>,

    /// Print an object a line, with `first_move` and the opening itself as `move`
    #[arg(long)]
    json: bool,
}

const AFTER_HELP: &str = r#"Examples:
  xgame solve ----               2
  xgame solve --XXX              -1
  xgame solve ---- --json        {"first_move":2,"move":"2-3"}
  xgame solve --file boards.txt  An answer a line

Exit codes: 0 every board answered, 1 a bad board, 2 a wrong call or a failed read or write."#;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    let mut answers = Answers::new(options.json);
    match &options.board {
        Some(word) => match args::board(word) {
            Ok(board) => answers.push(Ok(board.shortest_winning_opening())),
            Err(error) => {
                return args::refuse_board(error, options.json)
                    .inspect(|_| args::suggest_file(word));
            }
        },
        None => solve_input(Input::open(options.file.as_deref())?, &mut answers)?,
    }
    answers.flush()?;
    Ok(answers.exit)
}

fn solve_input(input: Input, answers: &mut Answers) -> anyhow::Result<()> {
    #[cfg(unix)]
    let answered = match input.file().map(|file| parallel::solve(&file, answers.json)) {
        Some(Ok(parallel::Reached::End)) => return Ok(()),
        Some(Ok(parallel::Reached::Board(answered))) => answered,
        Some(Err(error)) => return Err(error),
        None => 0,
    };
    #[cfg(not(unix))]
    let answered = 0;
    solve_stream(input, answered, answers)
}

/// Answers the boards after the first `answered`. It reads from the start all the same, so that
/// errors have the right line numbers.
fn solve_stream(input: Input, mut answered: usize, answers: &mut Answers) -> anyhow::Result<()> {
    let (mut reader, mut scanner) = (TextReader::new(input.stream), Scanner::new());
    while let Some(text) = reader.next_piece().with_context(|| input.failure.clone())? {
        scanner.feed(text, |answer| match answered {
            0 => answers.push(answer),
            _ => answered -= 1,
        });
        // Whoever sends the boards may be waiting for these answers before sending more.
        if !answers.flush()? {
            return Ok(());
        }
    }
    if let Some(answer) = scanner.finish() {
        answers.push(answer);
    }
    Ok(())
}
