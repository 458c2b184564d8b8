//! Runs boards in bulk for speed, but blames a solution only for what it does in a fresh process.

use std::time::{Duration, Instant};

use super::{
    program::{Globals, Program},
    progress::Progress,
    trial::Trial,
    verdict::{Cost, Failure, Fault},
    watch::{GRACE, Limits, must_stop},
};

const FIRST_COMMAND_BATCH: usize = 16;
/// A class that keeps going wrong within so few boards of a bulk run, though never in a fresh one,
/// is faster with clean globals for each board than with a restart for each alarm.
const FEW_BOARDS: usize = 64;
const FALSE_ALARMS_IN_A_ROW: usize = 3;

/// How far a board is kept from what the boards before it left in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    Shared,
    /// New globals for a class; a new process for a command.
    Apart,
}

pub enum End {
    Passed,
    /// On the board after those that passed.
    Failed(Failure),
    Stopped,
}

pub struct Batches<'a> {
    program: &'a Program,
    limits: Limits,
    progress: &'a Progress,
    pub cost: Cost,
    /// A command has given one answer for a whole batch.
    pub stops_after_one: bool,
    /// A command's answers may all come at its end, so its batch must fit in one time limit.
    command_batch: usize,
    slowest_batch: Duration,
    bulk_globals: Globals,
    early_false_alarms: usize,
}

/// A fault seen in bulk, which lies before board `end` if it is real.
struct Suspicion {
    end: usize,
    deadline: Instant,
    came_early: bool,
}

impl<'a> Batches<'a> {
    pub fn new(program: &'a Program, limits: Limits, progress: &'a Progress) -> Self {
        Self {
            program,
            limits,
            progress,
            cost: Cost::default(),
            stops_after_one: false,
            command_batch: FIRST_COMMAND_BATCH,
            slowest_batch: Duration::ZERO,
            bulk_globals: Globals::Kept,
            early_false_alarms: 0,
        }
    }

    /// Tries the boards in order up to the first failure, and says how many passed.
    pub fn run(
        &mut self,
        boards: &[&str],
        isolation: Isolation,
        deadline: Instant,
    ) -> anyhow::Result<(usize, End)> {
        let (mut next, done_before) = (0, self.progress.done());
        let mut suspicion: Option<Suspicion> = None;
        while next < boards.len() {
            let trial_deadline = suspicion.as_ref().map_or(deadline, |it| it.deadline);
            if must_stop(trial_deadline) {
                return Ok((next, End::Stopped));
            }
            let count = match &suspicion {
                Some(suspicion) => (suspicion.end - next).div_ceil(2),
                None => self.batch_size(boards.len() - next, isolation),
            };
            let trial = Trial {
                program: self.program,
                boards: &boards[next..next + count],
                limits: self.limits_for(count, suspicion.is_some()),
                deadline: trial_deadline,
                globals: match isolation {
                    _ if count == 1 => Globals::Kept,
                    Isolation::Shared => self.bulk_globals,
                    Isolation::Apart => Globals::New,
                },
            };
            let started = Instant::now();
            let outcome = trial.run(|done| self.progress.set_done(done_before + next + done))?;
            next += outcome.passed;
            self.progress.set_done(done_before + next);
            match outcome.fault {
                Some((fault, _)) if count == 1 => {
                    let (board, prints) = (boards[next].to_owned(), outcome.prints);
                    let shows_in_bulk = suspicion.is_some();
                    return Ok((
                        next,
                        End::Failed(Failure { board, fault, prints, shows_in_bulk }),
                    ));
                }
                Some((fault, suspects)) => {
                    // A command that is silent on many boards may only be slow.
                    let is_vague = matches!(fault, Fault::Time) && suspects > 1;
                    let grace = self.limits.time + if is_vague { Duration::ZERO } else { GRACE };
                    self.stops_after_one |= suspects == count
                        && matches!(&fault, Fault::WrongAnswer(Some(text)) if !text.contains('\n'));
                    let (end, came_early) = (next + suspects, outcome.passed < FEW_BOARDS);
                    suspicion = Some(Suspicion { end, deadline: deadline + grace, came_early });
                    self.command_batch = (count / 2).max(2);
                }
                None if outcome.passed < count => return Ok((next, End::Stopped)),
                None if count == 1 => self.cost = self.cost.max(outcome.cost),
                None => self.learn_pace(count, started.elapsed()),
            }
            if let Some(cleared) = suspicion.take_if(|suspicion| next >= suspicion.end) {
                self.note_false_alarm(cleared.came_early);
            }
        }
        Ok((next, End::Passed))
    }

    pub fn judges_class(&self) -> bool {
        self.program.is_class()
    }

    fn note_false_alarm(&mut self, came_early: bool) {
        self.early_false_alarms = if came_early { self.early_false_alarms + 1 } else { 0 };
        if self.early_false_alarms == FALSE_ALARMS_IN_A_ROW {
            self.early_false_alarms = 0;
            self.bulk_globals = match self.bulk_globals {
                Globals::Kept => Globals::Restored,
                Globals::Restored | Globals::New => Globals::New,
            };
        }
    }

    fn batch_size(&self, left: usize, isolation: Isolation) -> usize {
        match isolation {
            _ if self.program.is_class() => left,
            Isolation::Apart => 1,
            // The last board is never left over to run by itself.
            Isolation::Shared if left <= self.command_batch + 1 => left,
            Isolation::Shared => self.command_batch,
        }
    }

    /// While halving, each half with a hang would cost the whole time limit. Giving up on one too
    /// soon does no harm, as only a single board is ever blamed.
    fn limits_for(&self, count: usize, is_halving: bool) -> Limits {
        let usual = self.slowest_batch.max(self.cost.time) * 3 + Duration::from_millis(100);
        let time = if is_halving && count > 1 { usual } else { Duration::MAX };
        Limits { time: time.min(self.limits.time), ..self.limits }
    }

    fn learn_pace(&mut self, count: usize, time: Duration) {
        self.slowest_batch = self.slowest_batch.max(time);
        // A slow start is paid once a batch, however small.
        let start = self.cost.time.min(time);
        if count >= self.command_batch && time - start < self.limits.time.saturating_sub(start) / 4
        {
            self.command_batch = count * 2;
        }
    }
}
