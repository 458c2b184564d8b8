//! A board a line in, an answer a line out.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
};

use anyhow::{Context, ensure};
use serde::Serialize;
use xgame::{Board, BoardError, BoardReader, Game, TextReader};

use super::{
    Options,
    analyzer::{Analyzer, is_quick},
    json,
    options::MOST_BOXES,
    waiting,
};
use crate::common::{
    exit::{self, Exit},
    input::Input,
    interrupt,
    json::{BadBoard, push_line},
    refusal,
};

const MOST_BYTES_PENDING: usize = 64 << 10;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    ensure!(
        options.json || !options.all_moves,
        "--all-moves needs a BOARD or --runs; for a board a line, add --json"
    );
    let Input { stream, failure, is_typed } = Input::open(options.file.as_deref())?;
    interrupt::watch()?;
    let mut batch = Batch::new(options, is_typed || io::stdout().is_terminal());
    let (mut text, mut boards) = (TextReader::new(stream), BoardReader::new(MOST_BOXES));
    loop {
        let piece = waiting::unless_interrupted(batch.exit_if_cut_short(), || text.next_piece());
        let Some(piece) = piece.with_context(|| failure.clone())? else {
            _ = batch.answer_all(boards.finish())?;
            return Ok(batch.exit);
        };
        if is_typed {
            batch.analyzer.progress.hide();
        }
        if batch.answer_all(boards.feed(piece))?.is_break() {
            return Ok(batch.exit);
        } else if interrupt::happened() {
            return Ok(batch.exit_if_cut_short());
        }
    }
}

struct Batch<'a> {
    json: bool,
    moves: String,
    analyzer: Analyzer<'a>,
    /// Whether the progress line would be in the way of the boards or the answers.
    shares_screen: bool,
    /// How many boards have been read, bad ones included.
    boards: usize,
    /// Answers that are not yet written.
    pending: Vec<u8>,
    exit: Exit,
}

impl<'a> Batch<'a> {
    fn new(options: &'a Options, shares_screen: bool) -> Self {
        Self {
            json: options.json,
            moves: options.move_list(),
            analyzer: Analyzer::new(options),
            shares_screen,
            boards: 0,
            pending: Vec::new(),
            exit: Exit::Success,
        }
    }

    /// Breaks when the output's reader has gone.
    fn answer_all(
        &mut self,
        boards: impl IntoIterator<Item = Result<Board, BoardError>>,
    ) -> anyhow::Result<ControlFlow<()>> {
        for board in boards {
            if interrupt::happened() {
                self.exit = self.exit_if_cut_short();
                break;
            }
            // Answers are saved up to be written together, but never held back by a slow board.
            if (!board.as_ref().is_ok_and(is_quick) || self.pending.len() > MOST_BYTES_PENDING)
                && self.flush()?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            self.answer(board);
        }
        // Whoever sends the boards may be waiting for these answers before sending more.
        self.flush()
    }

    fn answer(&mut self, board: Result<Board, BoardError>) {
        self.boards += 1;
        self.analyzer.start_board();
        let mut game = match board {
            Ok(board) => Game::new(board),
            Err(error) => return self.refuse(error, &BadBoard::from(error)),
        };
        if let Err(error) = game.play_list(&self.moves) {
            let error = &format!("board {}: {error}", self.boards);
            return self.refuse(error, &json::BadGame { error });
        }
        let is_partial = if self.json {
            let analysis = self.analyzer.analyze(game);
            push_line(&mut self.pending, &json::object(&analysis));
            analysis.stopped.is_some()
        } else {
            let (low, high) = self.analyzer.margin(&game).into_inner();
            _ = match low.to_i128() {
                _ if low != high => writeln!(self.pending, "{low}..{high}"),
                // An `i128` is written several times quicker than a `Score`.
                Some(margin) => writeln!(self.pending, "{margin}"),
                None => writeln!(self.pending, "{low}"),
            };
            low != high
        };
        if is_partial {
            self.exit = self.exit_if_cut_short();
        }
    }

    fn refuse(&mut self, message: impl Display, object: &impl Serialize) {
        self.exit = Exit::Rejected;
        self.analyzer.progress.hide();
        refusal::push_line(&mut self.pending, message, object, self.json);
    }

    /// The exit code once an answer is missing or partial. A bad board's code comes first.
    fn exit_if_cut_short(&self) -> Exit {
        if self.exit == Exit::Rejected { Exit::Rejected } else { Exit::Partial }
    }

    /// Writes what is pending. Breaks when nobody is reading.
    fn flush(&mut self) -> anyhow::Result<ControlFlow<()>> {
        if self.shares_screen && !self.pending.is_empty() {
            self.analyzer.progress.hide();
        }
        let has_reader =
            waiting::unless_interrupted(self.exit_if_cut_short(), || exit::print(&self.pending))?;
        self.pending.clear();
        Ok(if has_reader { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn each_board_has_its_own_time_limit() {
        let command = Options::augment_args(Command::new("analyze"));
        let matches = command.get_matches_from(["analyze", "--time-limit=1000000"]);
        let options = Options::from_arg_matches(&matches).unwrap();
        let mut batch = Batch::new(&options, false);
        batch.answer("X---X-X-".parse());

        batch.analyzer.use_up_time();
        let next = "--------X-----X----X".parse::<Board>();
        let (low, high) = batch.analyzer.margin(&Game::new(next.clone().unwrap())).into_inner();
        assert!(low < high, "this board should need a search");
        batch.answer(next);
        assert_eq!(batch.pending, b"5\n13\n");
    }
}
