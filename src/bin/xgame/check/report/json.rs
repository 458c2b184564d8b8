//! A verdict as a line of JSON.

use serde::Serialize;
use serde_json::Value;
use xgame::TheXGame;

use super::{
    explain::{self, FORMAT},
    fault_counts, mark, names, report_aside,
};
use crate::{
    check::{
        Options,
        verdict::{Finding, Smaller, SolutionFault, Verdict},
    },
    common::json,
};

#[derive(Default, Serialize)]
struct VerdictJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    verdict: Option<&'static str>,
    board: Option<&'a str>,
    expected: Option<i32>,
    got: Option<Value>,
    smallest: bool,
    boards_run: usize,
    boards_fresh: usize,
    boards_total: usize,
    /// With `--score` it is always there, and null if there is no mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards_passed: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubts: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Compiler messages and the cause of a crash have no field, so they go to standard error.
pub fn print(file: Option<&str>, verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    let faults = fault_counts(verdict).filter(|&(_, count)| count > 0);
    let faults = faults.map(|(fault, count)| (fault.key, count));
    let mut object = VerdictJson {
        file,
        verdict: Some(names(&verdict.finding).key),
        boards_run: verdict.counts.run,
        boards_fresh: verdict.counts.fresh,
        boards_total: verdict.counts.total,
        boards_passed: options.score.then(|| verdict.mark()),
        faults: options.score.then(|| faults.collect()),
        reason: mark::reason(verdict).filter(|_| options.score),
        doubts: &verdict.notes.doubts,
        ..VerdictJson::default()
    };
    let mut clues = Vec::new();
    match &verdict.finding {
        Finding::CompileError(error) => clues.push(error.messages.clone()),
        Finding::FailedToLoad { fault, prints, .. } => {
            clues.push(format!("{}\n{prints}", explain::no_answer(fault, options)));
        }
        Finding::Failed { failure, smaller, .. } => {
            object.board = Some(&failure.board);
            object.expected = Some(TheXGame::first_move(&failure.board));
            object.smallest = *smaller == Smaller::PassedFresh;
            match &failure.fault {
                SolutionFault::WrongAnswer(got) => object.got = got.as_deref().map(number_or_text),
                SolutionFault::JoinedAnswers(line) => {
                    object.got = Some(line.as_str().into());
                    clues.push(FORMAT.into());
                }
                SolutionFault::Crash(how) => clues.push(format!("It {how}.\n{}", failure.prints)),
                _ => {}
            }
        }
        Finding::Accepted(_) | Finding::PassedSoFar { .. } => {}
    }
    report_aside(file, &clues);
    report_aside(file, &verdict.notes.warnings);
    json::print(&object)
}

/// For one of several files, when it could not be judged.
pub fn print_error(file: &str, cause: &str) -> anyhow::Result<()> {
    let error = Some(cause.into());
    json::print(&VerdictJson { file: Some(file), error, ..VerdictJson::default() })
}

fn number_or_text(answer: &str) -> Value {
    answer.parse::<i64>().map_or_else(|_| answer.into(), Value::from)
}
