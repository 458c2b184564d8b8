//! A verdict for people. Without `--explain`, nothing in it tells how to solve the problem.

use indicatif::HumanCount;
use xgame::{Board, TheXGame};

use super::{explain, names};
use crate::{
    check::{
        MEGABYTE, Options,
        boards::CONTEST_BOXES,
        language::Language,
        schedule::DEFAULT_BUDGET,
        verdict::{Cost, Counts, Failure, Finding, Smaller, SolutionFault::WrongAnswer, Verdict},
    },
    common::{
        interrupt,
        picture::{self, BAD, GOOD, MOST_BOXES_DRAWN, STRONG, UNSURE},
    },
};

pub fn headline(verdict: &Verdict) -> String {
    let name = names(&verdict.finding).words;
    let counts = counts(verdict);
    match &verdict.finding {
        Finding::Accepted(_) => format!("{GOOD}{name}{GOOD:#}: {counts}"),
        Finding::PassedSoFar { .. } => format!("{UNSURE}{name}{UNSURE:#}: {counts}"),
        Finding::CompileError(_) => format!("{BAD}{name}{BAD:#}"),
        Finding::FailedToLoad { .. } => format!("{BAD}{name}{BAD:#} before firstMove was called"),
        Finding::Failed { failure, .. } => {
            format!("{BAD}{name}{BAD:#} on a board of {}", picture::boxes(failure.board.len()))
        }
    }
}

/// Without the warnings, or a last line end.
pub fn report(verdict: &Verdict, options: &Options) -> String {
    let mut lines = vec![headline(verdict)];
    let unit = fresh_unit(verdict);
    match &verdict.finding {
        Finding::Accepted(cost) => {
            lines.push(cost_line(*cost, unit));
            if verdict.counts.fresh < verdict.counts.total {
                let advice = "--fresh gives each its own";
                lines
                    .push(format!("The others shared a {unit}, which can hide a fault; {advice}."));
            }
        }
        Finding::PassedSoFar { cost, had_false_alarm } => {
            lines.push(cost_line(*cost, unit));
            let budget = options.budget.unwrap_or(DEFAULT_BUDGET).as_secs_f64();
            lines.push(format!("The budget of {budget} s ran out; raise --budget to try more."));
            lines.extend(had_false_alarm.then(|| false_alarm_line(options)));
        }
        Finding::CompileError(error) => lines.push(format!("\n{}", error.messages)),
        Finding::FailedToLoad { fault, prints, .. } => {
            lines.push(format!("\n{}", explain::no_answer(fault, options)));
            lines.extend(printed_lines(prints));
        }
        Finding::Failed { failure, smaller, tried_after } => {
            lines.push(String::new());
            lines.extend(failure_lines(failure, options));
            lines.push(String::new());
            lines.push(history(verdict.counts, *tried_after));
            lines.push(smaller_line(*smaller, options).into());
        }
    }
    if !verdict.notes.doubts.is_empty() {
        let judged = verdict.notes.class.as_ref().map(|it| format!("{} was judged, but ", it.file));
        let doubts = super::doubts(verdict);
        lines
            .push(format!("\n{UNSURE}In doubt{UNSURE:#}: {}{doubts}.", judged.unwrap_or_default()));
    }
    lines.join("\n")
}

/// Such as "5 of 300,323 boards, each in a fresh process".
pub fn counts(verdict: &Verdict) -> String {
    let Counts { run, fresh, total } = verdict.counts;
    let unit = fresh_unit(verdict);
    let fresh = match fresh {
        0 => String::new(),
        _ if fresh == run => format!(", each in a fresh {unit}"),
        _ => format!(", {} of them in a fresh {unit}", number(fresh)),
    };
    format!("{} of {}{fresh}", number(run), boards(total))
}

/// What a fresh board has to itself.
fn fresh_unit(verdict: &Verdict) -> &'static str {
    if verdict.notes.class.as_ref().is_some_and(|it| it.language == Language::Java) {
        "class loader"
    } else {
        "process"
    }
}

/// How many boards ran before the first failure, and how many after it.
fn history(Counts { run, total, .. }: Counts, tried_after: usize) -> String {
    let all = boards(total);
    let before = match number(run - tried_after - 1) {
        HumanCount(0) => format!("It failed the first of the test list's {all}."),
        passed => format!("It passed {passed} of the test list's {all}, and then failed one."),
    };
    match tried_after {
        0 => before,
        more => format!("{before}\nA search for a smaller failure tried {} more.", number(more)),
    }
}

pub fn number(count: usize) -> HumanCount {
    HumanCount(count as u64)
}

fn boards(count: usize) -> String {
    format!("{} {}", number(count), if count == 1 { "board" } else { "boards" })
}

fn cost_line(Cost { time, memory }: Cost, unit: &str) -> String {
    let memory = memory.map(|bytes| format!(" and {} MB", bytes.div_ceil(MEGABYTE)));
    let memory = memory.unwrap_or_default();
    let seconds = time.as_secs_f64().max(0.01);
    format!("In a fresh {unit}, a board took at most {seconds:.2} s{memory}.")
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
        Smaller::PassedFresh => "No board of the list with fewer boxes fails.",
        _ if interrupt::happened() => "Interrupted: a smaller board may fail too.",
        Smaller::Passed if !options.fresh => {
            "No board of the list with fewer boxes failed, but not all ran alone; see --fresh."
        }
        _ => "The search for a smaller board ran out of time, so one may fail too.",
    }
}

fn failure_lines(failure: &Failure, options: &Options) -> Vec<String> {
    let board: Board = failure.board.parse().expect("the judge tries only valid boards");
    let is_wrong_number =
        matches!(&failure.fault, WrongAnswer(Some(it)) if it.parse::<i64>().is_ok());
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
    lines.extend(printed_lines(&failure.prints));
    lines
}

fn printed_lines(prints: &str) -> Option<String> {
    (!prints.is_empty()).then(|| format!("\nIt printed:\n{}", textwrap::indent(prints, "  ")))
}
