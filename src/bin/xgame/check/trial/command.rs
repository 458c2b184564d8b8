//! A command, which reads a board a line and prints an answer a line.

use std::io;

use super::{
    Outcome, crash, is_right,
    watch::{Event, Watch},
};
use crate::check::verdict::SolutionFault;

/// Gives all `boards` to one process. It may hold answers back, lose some or add some, so an
/// alarm often has many suspects.
pub fn run<'a>(mut watch: Watch<'a>, boards: &'a [(usize, String)]) -> anyhow::Result<Outcome> {
    watch.unsent = boards;
    let Answers { lines, right, ending } = read_answers(&mut watch, boards)?;
    let count = boards.len();
    let first_wrong = lines.get(right).map(|line| SolutionFault::WrongAnswer(Some(line.clone())));
    let (passed, fault, suspects) = match ending {
        _ if watch.is_over_memory() => (0, Some(SolutionFault::Memory(None)), count),
        Ending::Fault(fault) if right < count => (right, Some(fault), count - right),
        Ending::Fault(fault) => (0, Some(fault), count),
        // The last board passes only once the process has ended well.
        Ending::Stopped => (right.min(count - 1), first_wrong, 1),
        Ending::Done if lines.len() == count => (right, first_wrong, 1),
        // With too many lines or too few, no line can be matched to its board.
        Ending::Done => {
            let answer = (!lines.is_empty()).then(|| lines.join("\n"));
            (0, Some(SolutionFault::WrongAnswer(answer)), count)
        }
    };
    Ok(watch.outcome(boards, passed, fault.map(|fault| (fault, suspects))))
}

struct Answers {
    lines: Vec<String>,
    /// The number of right answers before the first wrong one.
    right: usize,
    ending: Ending,
}

enum Ending {
    /// It exited with 0, or has printed more lines than there are boards.
    Done,
    Fault(SolutionFault),
    Stopped,
}

fn read_answers(watch: &mut Watch, boards: &[(usize, String)]) -> io::Result<Answers> {
    let mut lines = Vec::new();
    let mut right = 0;
    let ending = loop {
        let line = match watch.next()? {
            Event::Line(line) => line,
            Event::OverLimit(fault) => break Ending::Fault(fault),
            Event::Ended(status) => {
                // Only now is its processor time exact, but it is the time of all its boards.
                break match watch.limit_passed() {
                    Some(fault) if boards.len() == 1 => Ending::Fault(fault),
                    _ if status.success() => Ending::Done,
                    _ => Ending::Fault(crash(status)),
                };
            }
            Event::Stopped => break Ending::Stopped,
        };
        if right == lines.len() && boards.get(right).is_some_and(|it| is_right(&line, &it.1)) {
            right += 1;
        }
        lines.push(line);
        if lines.len() > boards.len() {
            break Ending::Done;
        }
        if lines.len() < boards.len() {
            watch.count_board();
            watch.process.meter.restart_clock();
            if !watch.trial.terms.deadline.may_start() {
                watch.stop()?;
            }
        }
    };
    // The last board's turn lasts until the process ends.
    watch.count_board();
    Ok(Answers { lines, right, ending })
}
