//! A verdict as a line of JSON.

use serde::Serialize;
use serde_json::Value;
use xgame::TheXGame;

use super::{explain::FORMAT, names};
use crate::{
    check::verdict::{Fault, Finding, Smaller, Verdict},
    common::{exit, json},
};

#[derive(Default, Serialize)]
struct Json<'a> {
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
    error: Option<String>,
}

/// What the object has no room for goes to standard error: it is the only clue to the cause.
pub fn print(file: Option<&str>, verdict: &Verdict) -> anyhow::Result<()> {
    let mut object = Json {
        file,
        verdict: Some(names(&verdict.finding).0),
        boards_run: verdict.counts.run,
        boards_fresh: verdict.counts.fresh,
        boards_total: verdict.counts.total,
        ..Json::default()
    };
    let mut clues = Vec::new();
    match &verdict.finding {
        Finding::CompileError(messages) => clues.push(messages.clone()),
        Finding::Failed { failure, smaller, .. } => {
            object.board = Some(&failure.board);
            object.expected = Some(TheXGame::first_move(&failure.board));
            object.smallest = *smaller == Smaller::PassedFresh;
            match &failure.fault {
                Fault::WrongAnswer(got) => object.got = got.as_deref().map(number_or_text),
                Fault::JoinedAnswers(line) => {
                    object.got = Some(line.as_str().into());
                    clues.push(FORMAT.into());
                }
                Fault::Crash(how) => clues.push(format!("It {how}.\n{}", failure.prints)),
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
    json::print(&Json { file: Some(file), error: Some(format!("{error:#}")), ..Json::default() })
}

fn number_or_text(answer: &str) -> Value {
    answer.parse::<i64>().map_or_else(|_| answer.into(), Value::from)
}
