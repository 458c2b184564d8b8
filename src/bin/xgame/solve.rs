//! `xgame solve`: the contest's answer, for one board or a stream of them.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use serde::Serialize;
use xgame::{BoardError, Move, Scanner, TextReader};

use crate::common::{
    args,
    exit::{self, Exit},
    input::Input,
    json::{self, BadBoard, contest_answer},
};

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
    let mut answers = Answers { json: options.json, pending: Vec::new(), exit: Exit::Success };
    match options.board.as_deref().map(args::board) {
        Some(Ok(board)) => answers.push(Ok(board.shortest_winning_opening())),
        Some(Err(error)) => return args::refuse_board(error, options.json),
        None => solve_stream(Input::open(options.file.as_deref())?, &mut answers)?,
    }
    answers.flush()?;
    Ok(answers.exit)
}

fn solve_stream(Input { source, failure, .. }: Input, answers: &mut Answers) -> anyhow::Result<()> {
    let mut reader = TextReader::new(source);
    let mut scanner = Scanner::new();
    while let Some(text) = reader.next_piece().with_context(|| failure.clone())? {
        scanner.feed(text, |answer| answers.push(answer));
        // The next read may wait on someone who is waiting for these.
        if !answers.flush()? {
            return Ok(());
        }
    }
    if let Some(answer) = scanner.finish() {
        answers.push(answer);
    }
    Ok(())
}

#[derive(Serialize)]
struct JsonAnswer {
    first_move: i64,
    r#move: Option<Move>,
}

struct Answers {
    json: bool,
    pending: Vec<u8>,
    exit: Exit,
}

impl Answers {
    #[inline(always)]
    fn push(&mut self, answer: Result<Option<Move>, BoardError>) {
        match answer {
            Ok(opening) if self.json => self.push_json(opening),
            Ok(opening) => self.push_number(contest_answer(opening)),
            Err(error) => self.push_error(error),
        }
    }

    #[inline(always)]
    fn push_number(&mut self, number: i64) {
        if (0..10).contains(&number) {
            self.pending.extend([b'0' + number as u8, b'\n']);
        } else {
            self.pending.extend(itoa::Buffer::new().format(number).as_bytes());
            self.pending.push(b'\n');
        }
    }

    fn push_json(&mut self, opening: Option<Move>) {
        let answer = JsonAnswer { first_move: contest_answer(opening), r#move: opening };
        json::push_line(&mut self.pending, &answer);
    }

    #[cold]
    fn push_error(&mut self, error: BoardError) {
        self.exit = Exit::Rejected;
        exit::report_error(error);
        if self.json {
            json::push_line(&mut self.pending, &BadBoard::from(error));
        } else {
            self.pending.extend(b"error\n");
        }
    }

    /// Writes what is pending, and says whether anyone is still reading.
    fn flush(&mut self) -> anyhow::Result<bool> {
        let result = io::stdout().write_all(&self.pending);
        self.pending.clear();
        exit::written(result)
    }
}
