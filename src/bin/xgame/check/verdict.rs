//! What the judge can find.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub struct Verdict {
    pub finding: Finding,
    pub counts: Counts,
    /// What building found suspect, in paragraphs.
    pub warnings: Vec<String>,
}

impl Verdict {
    pub fn is_rejection(&self) -> bool {
        matches!(self.finding, Finding::Failed { .. } | Finding::CompileError(_))
    }
}

/// Boards of the list, each counted once.
#[derive(Clone, Copy)]
pub struct Counts {
    pub run: usize,
    pub fresh: usize,
    pub total: usize,
}

pub enum Finding {
    Accepted(Cost),
    PassedSoFar { cost: Cost, had_false_alarm: bool },
    Failed { failure: Failure, smaller: Smaller, passed_before: usize },
    CompileError(String),
}

/// What a solution did wrong on one board, in a fresh process.
pub struct Failure {
    pub board: String,
    pub fault: Fault,
    /// The part of what it printed meanwhile that is worth showing.
    pub prints: String,
}

/// What is known of the list's boards with fewer boxes than a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Smaller {
    PassedFresh,
    /// All passed, but some only in a shared process, which can hide a fault.
    Passed,
    NotAllTried,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fault {
    /// What it answered, if anything.
    WrongAnswer(Option<String>),
    /// The line on which a command put the answers to two boards.
    JoinedAnswers(String),
    Time,
    /// Its threads together passed the time limit before the clock did.
    ProcessorTime,
    /// How it ran out, if it did not just grow past the limit.
    Memory(Option<String>),
    /// How it ended, to follow "It".
    Crash(String),
    /// The class or its method is not there, which Java and Python find only when they run.
    Missing,
}

impl Fault {
    pub fn is_over_a_limit(&self) -> bool {
        matches!(self, Self::Time | Self::ProcessorTime | Self::Memory(_))
    }
}

/// The most that a board took in a fresh process.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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
