//! A board a line in, an answer a line out.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
};

use anyhow::{Context, ensure};
use serde::Serialize;
use xgame::{Board, BoardError, BoardReader, Game, MoveListError, TextReader};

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
    let Input { source, failure, is_typed } = Input::open(options.file.as_deref())?;
    interrupt::watch()?;
    let mut batch = Batch {
        json: options.json,
        moves: options.move_list(),
        analyzer: Analyzer::new(options),
        shares_screen: is_typed || io::stdout().is_terminal(),
        boards: 0,
        pending: Vec::new(),
        exit: Exit::Success,
    };
    let (mut text, mut boards) = (TextReader::new(source), BoardReader::new(MOST_BOXES));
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
    boards: usize,
    pending: Vec<u8>,
    exit: Exit,
}

impl Batch<'_> {
    /// Breaks when nobody wants more answers.
    fn answer_all(
        &mut self,
        boards: impl IntoIterator<Item = Result<Board, BoardError>>,
    ) -> anyhow::Result<ControlFlow<()>> {
        for board in boards {
            if interrupt::happened() {
                self.exit = self.exit_if_cut_short();
                break;
            }
            // Answers wait for quick boards, to be written together, and for no others.
            if (!board.as_ref().is_ok_and(is_quick) || self.pending.len() > MOST_BYTES_PENDING)
                && self.flush()?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            self.boards += 1;
            self.analyzer.start_board();
            match board {
                Ok(board) => self.answer(Game::new(board)),
                Err(error) => self.refuse(error, &BadBoard::from(error)),
            }
        }
        // The next read may wait on someone who is waiting for these.
        self.flush()
    }

    fn answer(&mut self, mut game: Game) {
        if let Err(error) = self.play_moves(&mut game) {
            let error = &format!("board {}: {error}", self.boards);
            return self.refuse(error, &json::Refusal { error });
        }
        let is_partial = if self.json {
            let analysis = self.analyzer.analyze(game);
            push_line(&mut self.pending, &json::object(&analysis));
            analysis.stopped.is_some()
        } else {
            let (low, high) = self.analyzer.margin(&game).into_inner();
            _ = match low.to_i128() {
                _ if low != high => writeln!(self.pending, "{low}..{high}"),
                // Several times quicker than writing a number of any size.
                Some(margin) => writeln!(self.pending, "{margin}"),
                None => writeln!(self.pending, "{low}"),
            };
            low != high
        };
        if is_partial {
            self.exit = self.exit_if_cut_short();
        }
    }

    fn play_moves(&self, game: &mut Game) -> Result<(), MoveListError> {
        if self.moves.is_empty() {
            return Ok(());
        }
        // Very many moves among very many runs take seconds.
        waiting::unless_interrupted(self.exit_if_cut_short(), || game.play_list(&self.moves))
    }

    fn refuse(&mut self, message: impl Display, object: &impl Serialize) {
        self.exit = Exit::Rejected;
        self.analyzer.progress.hide();
        refusal::push_line(&mut self.pending, message, object, self.json);
    }

    /// A bad board outranks a missing answer.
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
