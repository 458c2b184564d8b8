//! A command, which reads a board a line and prints an answer a line.

use std::slice;

use super::{Running, alarm, crash, is_right, watch::Event};
use crate::check::{schedule::Outcome, verdict::Fault};

impl Running<'_> {
    pub(super) fn command_fresh(&self) -> anyhow::Result<Outcome> {
        let mut all = Outcome::default();
        for board in &self.trial.boards {
            let one = self.command_on(slice::from_ref(board))?;
            all = Outcome { passed: all.passed + one.passed, cost: all.cost.max(one.cost), ..one };
            self.show(all.passed);
            if one.passed == 0 || !self.timer.may_start() {
                break;
            }
        }
        Ok(all)
    }

    /// One process. It may hold answers back, lose some or add some, so a fault is often hard to
    /// place.
    pub(super) fn command_on(&self, boards: &[String]) -> anyhow::Result<Outcome> {
        let mut watch = self.start()?;
        watch.unsent = boards;
        let count = boards.len();
        let (mut lines, mut right, mut is_stopped) = (Vec::new(), 0, false);
        let fault = loop {
            match watch.next()? {
                Event::Line(line) => {
                    if right == lines.len() && right < count {
                        right += usize::from(is_right(&line, &boards[right]));
                    }
                    lines.push(line);
                    if lines.len() > count {
                        break None;
                    } else if lines.len() < count {
                        watch.process.meter.restart_clock();
                        is_stopped = !self.timer.may_start();
                    }
                }
                Event::WithinLimits => self.show(right),
                Event::Over(fault) => break Some(fault),
                // Only now is its processor time exact, but it is the time of all its boards.
                Event::Ended(status) => {
                    let excess = watch.excess().filter(|_| count == 1);
                    break excess.or((!status.success()).then(|| crash(status)));
                }
                Event::Stopped => is_stopped = true,
            }
            if is_stopped {
                break None;
            }
        };
        let wrong = lines.get(right).map(|line| (Fault::WrongAnswer(Some(line.clone())), 1));
        let (passed, fault) = match fault {
            _ if watch.is_over_memory() => (0, Some((Fault::Memory(None), count))),
            Some(fault) if right < count => (right, Some((fault, count - right))),
            Some(fault) => (0, Some((fault, count))),
            // The last board passes only once the process has ended well.
            None if is_stopped => (right.min(count - 1), wrong),
            None if lines.len() == count => (right, wrong),
            None => {
                let answer = (!lines.is_empty()).then(|| lines.join("\n"));
                (0, Some((Fault::WrongAnswer(answer), count)))
            }
        };
        let alarm = fault.map(|(fault, suspects)| alarm(&mut watch, fault, suspects));
        Ok(Outcome { passed, alarm, cost: self.cost(&watch) })
    }
}
