//! What the judge can find.

use std::time::Duration;

pub struct Verdict {
    pub finding: Finding,
    /// Boards of the suite that were judged, each counted once.
    pub boards_run: usize,
    pub boards_total: usize,
}

pub enum Finding {
    Accepted(Cost),
    PassedSoFar { cost: Cost, stops_after_one: bool },
    Failed { failure: Failure, is_smallest: bool },
    CompileError(String),
}

/// What a solution did wrong on one board, in a fresh process.
pub struct Failure {
    pub board: String,
    pub fault: Fault,
    /// The end of what it printed meanwhile.
    pub prints: String,
    /// Whether it also went wrong after other boards, in one process with them.
    pub shows_in_bulk: bool,
}

pub enum Fault {
    /// What it answered, if anything.
    WrongAnswer(Option<String>),
    Time,
    /// How it ran out, if it did not just grow past the limit.
    Memory(Option<String>),
    /// How it ended, to follow "It".
    Crash(String),
    /// The class or its method is not there, which Java and Python find only when they run.
    Missing(String),
}

/// The most that a board took in a fresh process.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub time: Duration,
    /// In bytes; `None` where it was not measured.
    pub memory: Option<u64>,
}

impl Cost {
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

pub fn parse(board: &str) -> xgame::Board {
    board.parse().expect("the judge tries only valid boards")
}
