//! A mark, and its reason in a few words.

use super::{explain, fault_counts, names, text::number};
use crate::{
    check::{
        name::printable,
        verdict::{Finding, SolutionFault, Verdict},
    },
    common::picture::{STRONG, UNSURE},
};

/// Such as "181 of 200: wrong answer on 17, runtime error on 2".
pub fn line(verdict: &Verdict) -> String {
    let total = number(verdict.counts.total);
    let mark = match verdict.mark() {
        Some(passed) => format!("{STRONG}{} of {total}{STRONG:#}", number(passed)),
        None => format!("{UNSURE}No mark{UNSURE:#}"),
    };
    match reason(verdict) {
        Some(reason) => format!("{mark}: {}", printable(&reason)),
        None => mark,
    }
}

/// Why the solution is not accepted, or `None` if it is.
pub fn reason(verdict: &Verdict) -> Option<String> {
    let name = names(&verdict.finding).words.to_lowercase();
    let reason = match &verdict.finding {
        Finding::Accepted(_) => return None,
        Finding::PassedSoFar { .. } => format!("{name} in the full check, which ran out of time"),
        Finding::CompileError(error) => error.summary.clone(),
        Finding::FailedToLoad { file, fault, .. } => {
            with_cause(format!("{name} in {file} before firstMove was called"), fault)
        }
        Finding::Failed { failure, .. } if verdict.faults.is_empty() => {
            format!("{name} in the full check, on {}", failure.board)
        }
        Finding::Failed { failure, .. } if verdict.mark() == Some(0) => {
            with_cause(counted_faults(verdict), &failure.fault)
        }
        Finding::Failed { .. } => counted_faults(verdict),
    };
    Some(match &verdict.unread {
        Some(unread) => format!("{reason}; not read as code: {unread}"),
        None => reason,
    })
}

/// Such as "wrong answer on 17, runtime error on 2".
fn counted_faults(verdict: &Verdict) -> String {
    let counts = fault_counts(verdict).filter(|&(_, count)| count > 0);
    let counts = counts.map(|(fault, count)| format!("{} on {}", fault.words, number(count)));
    Vec::from_iter(counts).join(", ").to_lowercase()
}

/// Adds what the solution did, if there is more to say than the fault's name.
fn with_cause(start: String, fault: &SolutionFault) -> String {
    let deed = match fault {
        SolutionFault::WrongAnswer(Some(answer)) => format!("answered {}", explain::escape(answer)),
        SolutionFault::WrongAnswer(None) => "printed no answer".into(),
        SolutionFault::Crash(how) => how.clone(),
        SolutionFault::Memory(Some(what)) => format!("threw {what}"),
        _ => return start,
    };
    format!("{start}; it {deed}")
}
