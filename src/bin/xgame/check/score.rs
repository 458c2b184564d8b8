//! A mark: every board runs fresh, and those that pass are counted. It starts no process.

use super::{
    deadline::Deadline,
    trial::Outcome,
    verdict::{Counts, Failure, Finding, Smaller, SolutionFault, Verdict},
};

pub trait MarkRunner {
    /// Runs boards fresh and side by side. If it is cut short, it judges fewer.
    fn run_each(&mut self, boards: &[&str], by: Deadline) -> anyhow::Result<Outcome>;
    /// Whether a solution that ran beside copies of itself could have `fault` for that reason.
    fn may_clash(&self, fault: &SolutionFault) -> bool;
}

/// The mark on the first `count` boards of `list`. It is `None` unless all of those were judged.
pub fn score(
    list: &[String],
    count: usize,
    runner: &mut impl MarkRunner,
    by: Deadline,
) -> anyhow::Result<Option<Verdict>> {
    let (boards, others) = list.split_at(count);
    // With the lightest boards first, the workers get even shares.
    let mut boards: Vec<&str> = boards.iter().map(String::as_str).collect();
    boards.sort_by_cached_key(|board| board.matches('-').count());

    let outcome = runner.run_each(&boards, by)?;
    let mut verdict = Verdict::new(Finding::Accepted(outcome.cost), boards.len());
    if outcome.judged() < boards.len() {
        return Ok(None);
    }

    // Each try costs a whole time limit, so once a board times out alone, heavier ones are not tried.
    let mut has_timed_out_alone = false;
    for mut alarm in outcome.alarms {
        let board = boards[alarm.suspects.start];
        let is_settled = has_timed_out_alone && alarm.fault == SolutionFault::Time;
        if runner.may_clash(&alarm.fault) && !is_settled {
            let mut alone = runner.run_each(&[board], by)?;
            match alone.alarms.pop() {
                Some(confirmed) => alarm = confirmed,
                None if alone.passed.is_empty() => return Ok(None),
                None => continue,
            }
            has_timed_out_alone |= alarm.fault == SolutionFault::Time;
        }
        verdict.lost.push(Failure {
            board: board.into(),
            fault: alarm.fault,
            prints: alarm.prints,
        });
    }

    verdict.counts = Counts { run: boards.len(), fresh: boards.len(), total: boards.len() };
    if let Some(failure) = verdict.lost.iter().min_by_key(|failure| failure.board.len()).cloned() {
        let skips_smaller = others.iter().any(|other| other.len() < failure.board.len());
        let smaller = if skips_smaller { Smaller::NotAllTried } else { Smaller::PassedFresh };
        verdict.finding = Finding::Failed { failure, smaller, tried_after: 0 };
    }
    Ok(Some(verdict))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{trial::Alarm, verdict::Cost};

    /// Times out on boards of these sizes or more, and is cut short after `boards_left` boards.
    struct Fake {
        slow_alone: usize,
        slow_side_by_side: usize,
        boards_left: usize,
    }

    impl MarkRunner for Fake {
        fn run_each(&mut self, boards: &[&str], _: Deadline) -> anyhow::Result<Outcome> {
            let slow = if boards.len() == 1 { self.slow_alone } else { self.slow_side_by_side };
            let judged = 0..boards.len().min(self.boards_left);
            self.boards_left -= judged.len();
            let (passed, failed) = judged.partition::<Vec<_>, _>(|&it| boards[it].len() < slow);
            let time_out =
                |at| Alarm { fault: SolutionFault::Time, suspects: at..at + 1, prints: "".into() };
            Ok(Outcome {
                passed,
                alarms: failed.into_iter().map(time_out).collect(),
                cost: Cost::default(),
            })
        }

        fn may_clash(&self, fault: &SolutionFault) -> bool {
            fault.is_over_a_limit()
        }
    }

    /// The mark on the boards of 100 boxes down to 1.
    fn mark(mut fake: Fake) -> Option<usize> {
        let boards: Vec<String> = (1..=100).rev().map(|boxes| "-".repeat(boxes)).collect();
        score(&boards, boards.len(), &mut fake, Deadline::with_grace(Default::default()))
            .unwrap()
            .and_then(|verdict| verdict.mark())
    }

    #[test]
    fn a_board_that_is_slow_only_beside_others_passes() {
        assert_eq!(
            mark(Fake { slow_alone: 21, slow_side_by_side: 11, boards_left: 999 }),
            Some(20)
        );
    }

    #[test]
    fn a_slow_solution_runs_alone_only_once() {
        assert_eq!(
            mark(Fake { slow_alone: 21, slow_side_by_side: 21, boards_left: 101 }),
            Some(20)
        );
    }

    #[test]
    fn there_is_no_mark_unless_every_board_is_judged() {
        for boards_left in [0, 99, 100, 110] {
            assert_eq!(mark(Fake { slow_alone: 21, slow_side_by_side: 11, boards_left }), None);
        }
    }
}
