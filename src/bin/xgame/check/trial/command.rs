//! A command, which reads a board a line and prints an answer a line.

use std::slice;

use super::{
    Trial, TrialResult, crash, is_right,
    watch::{Event, Watch},
};
use crate::check::verdict::SolutionFault;

/// Starts the command again for each board.
pub fn run_fresh<'a>(
    trial: &'a Trial,
    start: impl Fn() -> anyhow::Result<Watch<'a>>,
) -> anyhow::Result<TrialResult> {
    let mut all = TrialResult::default();
    for board in &trial.boards {
        let one = run_once(start()?, slice::from_ref(board))?;
        all = TrialResult { passed: all.passed + one.passed, cost: all.cost.max(one.cost), ..one };
        if one.passed == 0 || !trial.deadline.may_start() {
            break;
        }
    }
    Ok(all)
}

/// Gives all `boards` to one process. It may hold answers back, lose some or add some, so an
/// alarm often has many suspects.
pub fn run_once<'a>(mut watch: Watch<'a>, boards: &'a [String]) -> anyhow::Result<TrialResult> {
    watch.unsent = boards;
    let count = boards.len();
    // `right` is the number of right answers before the first wrong one.
    let (mut lines, mut right, mut is_stopped) = (Vec::new(), 0, false);
    let fault = loop {
        match watch.next()? {
            Event::Line(line) => {
                if right == lines.len() && right < count && is_right(&line, &boards[right]) {
                    right += 1;
                    watch.count_right_answer();
                }
                lines.push(line);
                if lines.len() < count {
                    watch.process.meter.restart_clock();
                    is_stopped = !watch.trial.deadline.may_start();
                }
            }
            Event::OverLimit(fault) => break Some(fault),
            // Only now is its processor time exact, but it is the time of all its boards.
            Event::Ended(status) => {
                let limit = watch.limit_passed().filter(|_| count == 1);
                break limit.or((!status.success()).then(|| crash(status)));
            }
            Event::Stopped => is_stopped = true,
        }
        if is_stopped || lines.len() > count {
            break None;
        }
    };
    let wrong = lines.get(right).map(|line| (SolutionFault::WrongAnswer(Some(line.clone())), 1));
    let (passed, fault_and_suspects) = match fault {
        _ if watch.is_over_memory() => (0, Some((SolutionFault::Memory(None), count))),
        Some(fault) if right < count => (right, Some((fault, count - right))),
        Some(fault) => (0, Some((fault, count))),
        // The last board passes only once the process has ended well.
        None if is_stopped => (right.min(count - 1), wrong),
        None if lines.len() == count => (right, wrong),
        // With too many lines or too few, no line can be matched to its board.
        None => {
            let answer = (!lines.is_empty()).then(|| lines.join("\n"));
            (0, Some((SolutionFault::WrongAnswer(answer), count)))
        }
    };
    let alarm = fault_and_suspects.map(|(fault, suspects)| watch.alarm(fault, suspects));
    Ok(TrialResult { passed, alarm, cost: watch.cost() })
}
