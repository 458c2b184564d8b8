//! A mark, and its reason in a few words.

use super::{explain, fault_counts, names, text::number};
use crate::{
    check::{
        name::printable,
        verdict::{Finding, SolutionFault, Verdict},
    },
    common::picture::STRONG,
};

/// Such as "181 of 200: wrong answer on 17, runtime error on 2".
pub fn line(verdict: &Verdict) -> String {
    let passed = number(verdict.boards_passed());
    let mark = format!("{STRONG}{passed} of {}{STRONG:#}", number(verdict.counts.total));
    match reason(verdict) {
        Some(reason) => format!("{mark}: {}", printable(&reason)),
        None => mark,
    }
}

/// Why the solution is not accepted, or `None` if it is.
pub fn reason(verdict: &Verdict) -> Option<String> {
    let name = names(&verdict.finding).words.to_lowercase();
    Some(match &verdict.finding {
        Finding::Accepted(_) => return None,
        Finding::PassedSoFar { .. } => format!("{name} in the full check, which ran out of time"),
        Finding::CompileError(error) => error.summary.clone(),
        Finding::Failed { failure, .. } if verdict.faults.is_empty() => {
            format!("{name} in the full check, on {}", failure.board)
        }
        Finding::Failed { failure, .. } => match cause(&failure.fault) {
            Some(cause) if verdict.boards_passed() == 0 => {
                format!("{}; it {cause}", counted_faults(verdict))
            }
            _ => counted_faults(verdict),
        },
    })
}

/// Such as "wrong answer on 17, runtime error on 2".
fn counted_faults(verdict: &Verdict) -> String {
    let counts = fault_counts(verdict).filter(|&(_, count)| count > 0);
    let counts = counts.map(|(fault, count)| format!("{} on {}", fault.words, number(count)));
    Vec::from_iter(counts).join(", ").to_lowercase()
}

/// Words that follow "it", if there is more to say than the fault's name.
fn cause(fault: &SolutionFault) -> Option<String> {
    match fault {
        SolutionFault::WrongAnswer(Some(answer)) => {
            Some(format!("answered {}", explain::escape(answer)))
        }
        SolutionFault::WrongAnswer(None) => Some("printed no answer".into()),
        SolutionFault::Crash(how) => Some(how.clone()),
        SolutionFault::Memory(Some(what)) => Some(format!("threw {what}")),
        _ => None,
    }
}
