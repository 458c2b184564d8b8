//! The verdict, for people and as JSON.

use indicatif::HumanCount;
use serde::Serialize;
use serde_json::Value;
use xgame::TheXGame;

use super::{
    MEGABYTE, explain,
    suite::CONTEST_BOXES,
    verdict::{self, Cost, Failure, Fault, Finding, Verdict},
};
use crate::{
    check::Options,
    common::{
        exit, interrupt, json,
        picture::{self, BAD, GOOD, MOST_BOXES_DRAWN, STRONG, UNSURE},
    },
};

pub fn print(verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    if !options.json {
        return exit::print_styled(&(text(verdict, options).join("\n") + "\n"));
    }
    // The object has no room for these, and they are the only clue to the cause.
    match &verdict.finding {
        Finding::CompileError(messages) => exit::report(messages),
        Finding::Failed { failure: Failure { fault: Fault::Crash(how), prints, .. }, .. } => {
            exit::report(format!("It {how}.\n{prints}").trim_end());
        }
        _ => {}
    }
    json::print(&Json::from(verdict))
}

pub fn counts(verdict: &Verdict) -> String {
    let [run, total] = [verdict.boards_run, verdict.boards_total].map(|n| HumanCount(n as u64));
    format!("{run} of {total} {}", if verdict.boards_total == 1 { "board" } else { "boards" })
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    board: Option<&'a str>,
    expected: Option<i32>,
    got: Option<Value>,
    smallest: bool,
    boards_run: usize,
    boards_total: usize,
}

impl<'a> From<&'a Verdict> for Json<'a> {
    fn from(verdict: &'a Verdict) -> Self {
        let (failure, smallest) = match &verdict.finding {
            Finding::Failed { failure, is_smallest } => (Some(failure), *is_smallest),
            _ => (None, false),
        };
        let got = failure.and_then(|failure| match &failure.fault {
            Fault::WrongAnswer(answer) => answer.as_deref(),
            _ => None,
        });
        Self {
            verdict: names(&verdict.finding).0,
            board: failure.map(|failure| &*failure.board),
            expected: failure.map(|failure| TheXGame::first_move(&failure.board)),
            got: got.map(|got| got.parse::<i64>().map_or_else(|_| got.into(), Value::from)),
            smallest,
            boards_run: verdict.boards_run,
            boards_total: verdict.boards_total,
        }
    }
}

/// In JSON, and for people.
fn names(finding: &Finding) -> (&'static str, &'static str) {
    const COMPILE_ERROR: (&str, &str) = ("compile_error", "Compile error");
    match finding {
        Finding::Accepted(_) => ("accepted", "Accepted"),
        Finding::PassedSoFar { .. } => ("passed_so_far", "Passed so far"),
        Finding::CompileError(_) => COMPILE_ERROR,
        Finding::Failed { failure, .. } => match failure.fault {
            Fault::WrongAnswer(_) => ("wrong_answer", "Wrong answer"),
            Fault::Time => ("time_limit", "Time limit exceeded"),
            Fault::Memory(_) => ("memory_limit", "Memory limit exceeded"),
            Fault::Crash(_) => ("runtime_error", "Runtime error"),
            Fault::Missing(_) => COMPILE_ERROR,
        },
    }
}

fn text(verdict: &Verdict, options: &Options) -> Vec<String> {
    let (name, counts) = (names(&verdict.finding).1, counts(verdict));
    let budget = format!("The budget of {} s ended", options.budget.as_secs_f64());
    let mut lines = Vec::new();
    match &verdict.finding {
        Finding::Accepted(cost) => {
            lines.push(format!("{GOOD}{name}{GOOD:#}: {counts}"));
            lines.push(cost_line(*cost));
        }
        Finding::PassedSoFar { cost, stops_after_one } => {
            lines.push(format!("{UNSURE}{name}{UNSURE:#}: {counts}"));
            lines.extend((!cost.time.is_zero()).then(|| cost_line(*cost)));
            lines.push(format!("{budget} the run; raise --budget to try more."));
            lines.extend(stops_after_one.then(|| {
                "It answered only the first board of a batch. To be judged much faster, have it \
                 read to the end of its input."
                    .into()
            }));
        }
        Finding::CompileError(messages) => lines.push(format!("{BAD}{name}{BAD:#}\n\n{messages}")),
        Finding::Failed { failure, is_smallest } => {
            let size = picture::boxes(failure.board.len());
            lines.push(format!("{BAD}{name}{BAD:#} on a board of {size}\n"));
            lines.extend(failure_lines(failure, options));
            let smallest = match (is_smallest, interrupt::happened()) {
                (true, _) => "Every board of the suite with fewer boxes passed.".to_owned(),
                (false, true) => "Interrupted: a smaller board may fail too.".to_owned(),
                (false, false) => format!("{budget} the hunt: a smaller board may fail too."),
            };
            lines.push(format!("\n{smallest} Ran {counts}."));
        }
    }
    lines
}

fn cost_line(Cost { time, memory }: Cost) -> String {
    let memory = memory.map(|bytes| format!(" and {} MB", bytes.div_ceil(MEGABYTE)));
    let (seconds, memory) = (time.as_secs_f64().max(0.01), memory.unwrap_or_default());
    format!("In a fresh process, a board took at most {seconds:.2} s{memory}.")
}

fn failure_lines(failure: &Failure, options: &Options) -> Vec<String> {
    let board = verdict::parse(&failure.board);
    let row = |label: &str, value: &str| format!("  {label:9} {value}");
    let mut lines = Vec::new();
    if board.boxes() <= MOST_BOXES_DRAWN {
        lines.push(row("", &picture::ruler(board.boxes())));
        lines.push(row("board", &format!("{STRONG}{board}{STRONG:#}")));
        let opening = board.shortest_winning_opening();
        lines.extend(opening.map(|opening| row("opening", &picture::with_move(&board, opening))));
    } else {
        let start = &failure.board[..CONTEST_BOXES];
        lines.push(row("board", &format!("{start}... (--json gives all of it)")));
    }
    lines.push(row("expected", &TheXGame::first_move(&failure.board).to_string()));
    let (returned, cause) = explain::fault(&failure.fault, &board, options);
    lines.push(row("returned", &format!("{returned}\n")));
    lines.push(explain::answer(&board));
    lines.extend(cause);
    if board.boxes() > CONTEST_BOXES {
        lines.push(format!("The contest's boards have at most {CONTEST_BOXES} boxes."));
    }
    if !failure.prints.is_empty() {
        lines.push("\nIt printed:".into());
        lines.extend(failure.prints.lines().map(|line| format!("  {line}")));
    }
    lines
}
