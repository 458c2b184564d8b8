//! Verdicts and marks: for people, as JSON and as CSV.

mod csv;
mod explain;
mod json;
mod listing;
mod mark;
mod text;

pub use self::{listing::Listing, text::counts};
use super::{
    Options,
    name::{self, printable},
    verdict::{Finding, SolutionFault, Verdict},
};
use crate::common::exit;

/// The verdict on the only solution.
pub fn print(verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    if options.json {
        return json::print(None, verdict, options);
    }
    let mut report =
        if options.score { mark::line(verdict) } else { text::report(verdict, options) };
    for warning in &verdict.notes.warnings {
        report += &format!("\n\n{warning}");
    }
    exit::print_styled(&(report + "\n"))
}

/// Writes to standard error what JSON and CSV have no field for. `name` is for one of several.
fn report_aside(name: Option<&str>, paragraphs: &[String]) {
    let label = name.map(|name| format!("{}: ", printable(name))).unwrap_or_default();
    for paragraph in paragraphs {
        // As in a listing, no line that quotes a submission can pass for one of ours.
        let line_end = if name.is_some() { "\n  " } else { "\n" };
        exit::report(format_args!("{label}{}", paragraph.trim_end().replace('\n', line_end)));
    }
}

fn doubts(verdict: &Verdict) -> String {
    name::list(verdict.notes.doubts.iter().cloned(), ", and ")
}

/// What a verdict is called.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Names {
    /// In JSON and CSV.
    key: &'static str,
    words: &'static str,
}

const ACCEPTED: Names = Names { key: "accepted", words: "Accepted" };
const PASSED_SO_FAR: Names = Names { key: "passed_so_far", words: "Passed so far" };
const COMPILE_ERROR: Names = Names { key: "compile_error", words: "Compile error" };
const WRONG_ANSWER: Names = Names { key: "wrong_answer", words: "Wrong answer" };
const TIME_LIMIT: Names = Names { key: "time_limit", words: "Time limit exceeded" };
const RUNTIME_ERROR: Names = Names { key: "runtime_error", words: "Runtime error" };
const MEMORY_LIMIT: Names = Names { key: "memory_limit", words: "Memory limit exceeded" };

/// The faults that cost a mark on a board.
const FAULTS: [Names; 4] = [WRONG_ANSWER, TIME_LIMIT, RUNTIME_ERROR, MEMORY_LIMIT];

fn names(finding: &Finding) -> Names {
    match finding {
        Finding::Accepted(_) => ACCEPTED,
        Finding::PassedSoFar { .. } => PASSED_SO_FAR,
        Finding::CompileError(_) => COMPILE_ERROR,
        Finding::FailedToLoad { fault, .. } => fault_names(fault),
        Finding::Failed { failure, .. } => fault_names(&failure.fault),
    }
}

fn fault_names(fault: &SolutionFault) -> Names {
    match fault {
        SolutionFault::WrongAnswer(_) | SolutionFault::JoinedAnswers(_) => WRONG_ANSWER,
        SolutionFault::Time => TIME_LIMIT,
        SolutionFault::Memory(_) => MEMORY_LIMIT,
        SolutionFault::Crash(_) | SolutionFault::CannotCall(_) | SolutionFault::PartlyLoaded(_) => {
            RUNTIME_ERROR
        }
    }
}

/// On how many boards the solution had each of [`FAULTS`].
fn fault_counts(verdict: &Verdict) -> impl Iterator<Item = (Names, usize)> {
    let count = |kind| verdict.lost.iter().filter(|it| fault_names(&it.fault) == kind).count();
    FAULTS.map(|kind| (kind, count(kind))).into_iter()
}
