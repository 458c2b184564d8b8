//! What the judge can find.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{compile_error::CompileError, source::Class};

pub struct Verdict {
    pub finding: Finding,
    pub counts: Counts,
    /// Only with `--score`: the failure on each board that lost a mark.
    pub lost: Vec<Failure>,
    pub notes: Notes,
}

/// What is known of a submission, apart from its answers.
#[derive(Default)]
pub struct Notes {
    /// `None` for a command, or if no file was taken.
    pub class: Option<Class>,
    /// What building found suspect, in paragraphs.
    pub warnings: Vec<String>,
    /// Why what ran may not be the pupil's real work, each in words that can follow "but".
    pub doubts: Vec<String>,
}

impl Verdict {
    /// With none of the list's `total` boards run.
    pub fn new(finding: Finding, total: usize) -> Self {
        let counts = Counts { run: 0, fresh: 0, total };
        Self { finding, counts, lost: vec![], notes: Notes::default() }
    }

    pub fn is_rejection(&self) -> bool {
        !matches!(self.finding, Finding::Accepted(_) | Finding::PassedSoFar { .. })
    }

    /// With `--score`, the number of boards that passed. There is none if no board ran, or if some
    /// failed and there is a doubt.
    pub fn mark(&self) -> Option<usize> {
        let is_sure = self.lost.is_empty() || self.notes.doubts.is_empty();
        (self.counts.run > 0 && is_sure).then(|| self.counts.run - self.lost.len())
    }

    pub fn file(&self) -> &str {
        self.notes.class.as_ref().map_or("it", |class| &class.file)
    }
}

/// Boards of the list, each counted once however often it ran.
#[derive(Clone, Copy)]
pub struct Counts {
    pub run: usize,
    pub fresh: usize,
    pub total: usize,
}

/// `tried_after` is how many boards of the list ran only in the search for a smaller failure.
pub enum Finding {
    Accepted(Cost),
    PassedSoFar {
        cost: Cost,
        had_false_alarm: bool,
    },
    Failed {
        failure: Failure,
        smaller: Smaller,
        tried_after: usize,
    },
    CompileError(CompileError),
    /// The solution builds, but has this fault before `firstMove` is called.
    FailedToLoad {
        fault: SolutionFault,
        prints: String,
    },
}

/// What a solution did wrong on one board, in a fresh process.
#[derive(Clone)]
pub struct Failure {
    pub board: String,
    pub fault: SolutionFault,
    /// The last lines that the solution printed on this board.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SolutionFault {
    /// What it answered, if anything.
    WrongAnswer(Option<String>),
    /// The line on which a command put the answers to two boards.
    JoinedAnswers(String),
    Time,
    /// The exception that it threw for lack of memory. `None` if it just grew past the limit.
    Memory(Option<String>),
    /// How it ended, in words that follow "It", such as "exited with code 3".
    Crash(String),
    /// What is amiss with the class or its method, which Java and Python find only when they run.
    CannotCall(String),
    /// Only from a trial of loading, and no fault: a script stopped short of code that may matter.
    PartlyLoaded(String),
}

impl SolutionFault {
    pub fn is_over_a_limit(&self) -> bool {
        matches!(self, Self::Time | Self::Memory(_))
    }
}

/// The most time and the most memory that a board took in a fresh process.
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
