//! A verdict as a line of JSON.

use serde::Serialize;
use serde_json::Value;
use xgame::TheXGame;

use super::{explain::FORMAT, fault_counts, names};
use crate::{
    check::{
        Options,
        verdict::{Finding, Smaller, SolutionFault, Verdict},
    },
    common::{exit, json},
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
    #[serde(skip_serializing_if = "Option::is_none")]
    boards_passed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Compiler messages and the cause of a crash have no field, so they go to standard error.
pub fn print(file: Option<&str>, verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    let faults = fault_counts(verdict).into_iter().map(|((name, _), count)| (name, count));
    let mut object = VerdictJson {
        file,
        verdict: Some(names(&verdict.finding).0),
        boards_run: verdict.counts.run,
        boards_fresh: verdict.counts.fresh,
        boards_total: verdict.counts.total,
        boards_passed: options.score.then(|| verdict.boards_passed()),
        faults: options.score.then(|| faults.collect()),
        ..VerdictJson::default()
    };
    let mut clues = Vec::new();
    match &verdict.finding {
        Finding::CompileError(messages) => clues.push(messages.clone()),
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
    let label = file.map(|file| format!("{file}: ")).unwrap_or_default();
    for clue in clues.iter().chain(&verdict.warnings) {
        exit::report(format_args!("{label}{}", clue.trim_end()));
    }
    json::print(&object)
}

/// For one of several files, when it could not be judged.
pub fn print_error(file: &str, error: &anyhow::Error) -> anyhow::Result<()> {
    let (file, error) = (Some(file), Some(format!("{error:#}")));
    json::print(&VerdictJson { file, error, ..VerdictJson::default() })
}

fn number_or_text(answer: &str) -> Value {
    answer.parse::<i64>().map_or_else(|_| answer.into(), Value::from)
}
