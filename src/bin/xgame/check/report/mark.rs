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

/// Why the solution is not accepted or is in doubt, or `None` if it is neither.
pub fn reason(verdict: &Verdict) -> Option<String> {
    let (name, file) = (names(&verdict.finding).words.to_lowercase(), verdict.file());
    let is_in_doubt = !verdict.notes.doubts.is_empty();
    let reason = match &verdict.finding {
        Finding::Accepted(_) if !is_in_doubt => return None,
        Finding::Accepted(_) => String::new(),
        Finding::PassedSoFar { .. } => format!("{name} in the full check, which ran out of time"),
        Finding::CompileError(error) => error.summary.clone(),
        Finding::FailedToLoad { fault, .. } => {
            with_cause(format!("{name} in {file} before firstMove was called"), fault)
        }
        Finding::Failed { failure, .. } if verdict.lost.is_empty() => {
            format!("{name} in the full check, on {}", failure.board)
        }
        Finding::Failed { .. } if is_in_doubt => {
            let passed = number(verdict.counts.run - verdict.lost.len());
            format!("{file} passed {passed} of {}", number(verdict.counts.total))
        }
        Finding::Failed { failure, .. } => {
            // An answer such as 1.0 fails many boards for a cause that no count shows.
            let odd = verdict.lost.iter().find(|it| is_no_integer(&it.fault));
            match odd.or((verdict.mark() == Some(0)).then_some(failure)) {
                Some(telling) => with_cause(counted_faults(verdict), &telling.fault),
                None => counted_faults(verdict),
            }
        }
    };
    let doubts = super::doubts(verdict);
    Some(match verdict.mark() {
        _ if !is_in_doubt => reason,
        Some(_) => {
            format!("{reason}; {file} was judged, but {doubts}").trim_start_matches("; ").into()
        }
        None if verdict.lost.is_empty() => format!("{reason}; {doubts}"),
        None => format!("{reason}, but {doubts}"),
    })
}

fn is_no_integer(fault: &SolutionFault) -> bool {
    matches!(fault, SolutionFault::WrongAnswer(Some(answer)) if answer.parse::<i128>().is_err())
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
        SolutionFault::WrongAnswer(Some(answer)) => {
            let remark = if is_no_integer(fault) { ", which is not an integer" } else { "" };
            format!("answered {}{remark}", explain::escape(answer))
        }
        SolutionFault::WrongAnswer(None) => "printed no answer".into(),
        SolutionFault::Crash(how) => how.clone(),
        SolutionFault::Memory(Some(what)) => format!("threw {what}"),
        _ => return start,
    };
    format!("{start}; it {deed}")
}
