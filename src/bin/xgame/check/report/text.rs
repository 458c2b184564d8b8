//! A verdict for people. Without `--explain`, nothing in it tells how to solve the problem.

use indicatif::HumanCount;
use xgame::{Board, TheXGame};

use super::{explain, names};
use crate::{
    check::{
        MEGABYTE, Options,
        boards::CONTEST_BOXES,
        verdict::{Cost, Counts, Failure, Fault, Finding, Smaller, Verdict},
    },
    common::{
        interrupt,
        picture::{self, BAD, GOOD, MOST_BOXES_DRAWN, STRONG, UNSURE},
    },
};

pub fn headline(verdict: &Verdict) -> String {
    let (name, counts) = (names(&verdict.finding).1, counts(verdict.counts));
    match &verdict.finding {
        Finding::Accepted(_) => format!("{GOOD}{name}{GOOD:#}: {counts}"),
        Finding::PassedSoFar { .. } => format!("{UNSURE}{name}{UNSURE:#}: {counts}"),
        Finding::CompileError(_) => format!("{BAD}{name}{BAD:#}"),
        Finding::Failed { failure, .. } => {
            format!("{BAD}{name}{BAD:#} on a board of {}", picture::boxes(failure.board.len()))
        }
    }
}

pub fn no_verdict(error: &anyhow::Error) -> String {
    format!("{UNSURE}No verdict{UNSURE:#}: {error:#}")
}

pub fn titled(file: &str, report: &str) -> String {
    format!("\n{STRONG}== {file} =={STRONG:#}\n{report}")
}

pub fn report(verdict: &Verdict, options: &Options) -> String {
    let mut lines = vec![headline(verdict)];
    match &verdict.finding {
        Finding::Accepted(cost) => {
            lines.push(cost_line(*cost));
            lines.extend((verdict.counts.fresh < verdict.counts.total).then(|| {
                "The others shared processes, which can hide a fault; --fresh gives each its own."
                    .into()
            }));
        }
        Finding::PassedSoFar { cost, had_false_alarm } => {
            lines.push(cost_line(*cost));
            let budget = options.budget.as_secs_f64();
            lines.push(format!(
                "The budget of {budget} s ended the run; raise --budget to try more."
            ));
            lines.extend(had_false_alarm.then(|| false_alarm_line(options)));
        }
        Finding::CompileError(messages) => lines.push(format!("\n{messages}")),
        Finding::Failed { failure, smaller, passed_before } => {
            lines.push(String::new());
            lines.extend(failure_lines(failure, options));
            lines.push(String::new());
            if failure.fault.is_over_a_limit() {
                let passed = boards(*passed_before);
                lines.push(format!("Before its first failure it answered {passed} rightly."));
            }
            lines.push(smaller_line(*smaller, options).into());
            lines.push(format!("Ran {}.", counts(verdict.counts)));
        }
    }
    lines.extend(verdict.warnings.iter().map(|warning| format!("\n{warning}")));
    lines.join("\n") + "\n"
}

/// Such as "5 of 300,323 boards, each in a fresh process".
pub fn counts(Counts { run, fresh, total }: Counts) -> String {
    let fresh = match fresh {
        0 => String::new(),
        _ if fresh == run => ", each in a fresh process".into(),
        _ => format!(", {} of them in a fresh process", HumanCount(fresh as u64)),
    };
    format!("{} of {}{fresh}", HumanCount(run as u64), boards(total))
}

fn boards(count: usize) -> String {
    format!("{} {}", HumanCount(count as u64), if count == 1 { "board" } else { "boards" })
}

fn cost_line(Cost { time, memory }: Cost) -> String {
    let memory = memory.map(|bytes| format!(" and {} MB", bytes.div_ceil(MEGABYTE)));
    let (seconds, memory) = (time.as_secs_f64().max(0.01), memory.unwrap_or_default());
    format!("In a fresh process, a board took at most {seconds:.2} s{memory}.")
}

fn false_alarm_line(options: &Options) -> String {
    let advice = match options.command {
        Some(_) => "have it read to the end of its input, and reset its globals for each board",
        None => "have it reset its globals for each board",
    };
    format!(
        "It went wrong on many boards in one process, which the contest does not mind.\n\
         To be judged faster, {advice}."
    )
}

fn smaller_line(smaller: Smaller, options: &Options) -> &'static str {
    match smaller {
        Smaller::PassedFresh => "Every board of the list with fewer boxes passed.",
        _ if interrupt::happened() => "Interrupted: a smaller board may fail too.",
        Smaller::Passed if !options.fresh => {
            "No board of the list with fewer boxes failed, but some shared a process; see --fresh."
        }
        _ => "The search for a smaller board ran out of time, so one may fail too.",
    }
}

fn failure_lines(failure: &Failure, options: &Options) -> Vec<String> {
    let board: Board = failure.board.parse().expect("the judge tries only valid boards");
    let is_wrong_number =
        matches!(&failure.fault, Fault::WrongAnswer(Some(answer)) if answer.parse::<i64>().is_ok());
    let row = |label: &str, value: &str| format!("  {label:9} {value}");
    let mut lines = Vec::new();
    if board.boxes() <= MOST_BOXES_DRAWN {
        lines.push(row("", &picture::ruler(board.boxes())));
        lines.push(row("board", &format!("{STRONG}{board}{STRONG:#}")));
        let opening =
            board.shortest_winning_opening().filter(|_| is_wrong_number || options.explain);
        lines.extend(opening.map(|opening| row("opening", &picture::with_move(&board, opening))));
    } else {
        let start = &failure.board[..CONTEST_BOXES];
        lines.push(row("board", &format!("{start}... (--json gives all of it)")));
    }
    lines.push(row("expected", &TheXGame::first_move(&failure.board).to_string()));
    let (returned, cause) = explain::fault(&failure.fault, &board, options);
    lines.push(row("returned", &format!("{returned}\n")));
    if options.explain {
        lines.push(explain::reason(&board));
    } else if is_wrong_number {
        lines.push(explain::meaning(&board));
    }
    lines.extend(cause);
    if is_wrong_number && !options.explain {
        lines.push("Add --explain to see why, which gives the problem away.".into());
    }
    if board.boxes() > CONTEST_BOXES {
        lines.push(format!("The contest's boards have at most {CONTEST_BOXES} boxes."));
    }
    if !failure.prints.is_empty() {
        lines.push("\nIt printed:".into());
        lines.extend(failure.prints.lines().map(|line| format!("  {line}")));
    }
    lines
}
