//! Runs a question on one thread or several, and grows the tables as the search fills them.
//!
//! Every thread works on the whole question, and leaves for later the moves another is busy with.
//! To bring in threads or a larger table, the search halts and starts again: the tables keep what
//! it had found.

use std::{num::NonZero, thread};

use super::{
    evaluation::Stopped,
    tables::Tables,
    thread::{GoOn, Halted, SearchThread, Shared},
};

/// To look whether the tables should grow takes as long as a small question does. So a batch of
/// such questions looks only once in this many positions.
const POSITIONS_BETWEEN_LOOKS: u64 = 128;

/// A function that is told how many positions have been searched in all, and may stop the search.
pub type Check<'a> = &'a mut dyn FnMut(u64) -> Result<(), Stopped>;

/// How many threads to use, and when.
#[derive(Clone, Copy)]
pub struct Threads {
    pub wanted: NonZero<usize>,
    /// `None` until needed: asking the system takes longer than a small search.
    pub cores: Option<NonZero<usize>>,
    /// A question of fewer positions is over before other threads would be of use.
    pub positions_alone: u64,
}

impl Threads {
    const EVERY_CORE: Self =
        Self { wanted: NonZero::<usize>::MAX, cores: None, positions_alone: 256 };

    /// More threads than cores would only get in each other's way.
    fn count(&mut self) -> usize {
        let ask = || thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        self.wanted.min(*self.cores.get_or_insert_with(ask)).get()
    }
}

pub struct Pool {
    pub threads: Threads,
    tables: Tables,
    positions: u64,
    /// The count of positions at which to look next whether the tables should grow.
    look_at: u64,
}

impl Pool {
    pub fn new(memory: usize) -> Self {
        Self { threads: Threads::EVERY_CORE, tables: Tables::new(memory), positions: 0, look_at: 0 }
    }

    /// How many positions have been searched in all.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Runs `question` on each thread, and returns the first answer.
    pub fn answer<T: Send>(
        &mut self,
        check: Check,
        question: impl Fn(SearchThread) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        Ok(self.answer_before(u64::MAX, check, question)?.expect("no search gets that far"))
    }

    /// As [`answer`](Self::answer), but `None` once `give_up_at` positions are searched in all.
    pub fn answer_before<T: Send>(
        &mut self,
        give_up_at: u64,
        check: Check,
        question: impl Fn(SearchThread) -> Result<T, Halted> + Sync,
    ) -> Result<Option<T>, Stopped> {
        let alone_until = self.positions + self.threads.positions_alone;
        while self.positions < give_up_at {
            check(self.positions)?;
            if self.positions >= self.look_at {
                self.tables.grow();
                self.look_at = self.positions + POSITIONS_BETWEEN_LOOKS;
            }
            let (threads, halt_at) = if self.positions < alone_until {
                (1, give_up_at.min(alone_until))
            } else {
                (self.threads.count(), give_up_at)
            };
            let (tables, mut verdict) = (&self.tables, Ok(()));
            let shared = Shared::new(threads, self.positions);
            let mut go_on = |positions| {
                verdict = check(positions);
                let must_grow = positions >= self.look_at && tables.should_grow();
                verdict.is_ok() && positions < halt_at && !must_grow
            };
            let answer = run(tables, &shared, &mut go_on, &question);
            self.positions = shared.positions();
            if answer.is_some() {
                return Ok(answer);
            }
            verdict?;
        }
        Ok(None)
    }
}

/// The first answer of any thread, unless all are halted.
fn run<T: Send>(
    tables: &Tables,
    shared: &Shared,
    go_on: GoOn,
    question: &(impl Fn(SearchThread) -> Result<T, Halted> + Sync),
) -> Option<T> {
    let mut lead = || question(SearchThread::new(tables, shared, 0, Some(&mut *go_on))).ok();
    if shared.threads == 1 {
        return lead();
    }
    let help = |index| move || question(SearchThread::new(tables, shared, index, None)).ok();
    thread::scope(|scope| {
        // A thread that the system refuses is one helper fewer.
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, help(index)).ok();
        let helpers: Vec<_> = (1..shared.threads).map_while(spawn).collect();
        helpers.into_iter().fold(lead(), |answer, helper| {
            answer.or(helper.join().expect("a search does not panic"))
        })
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn as_many_threads_start_as_are_wanted_but_no_more_than_the_cores() {
        for (wanted, cores, expected) in [(1, 4, 1), (3, 4, 3), (1024, 4, 4)] {
            let mut pool = Pool::new(0);
            let (wanted, cores) = (NonZero::new(wanted).unwrap(), NonZero::new(cores));
            pool.threads = Threads { wanted, cores, positions_alone: 0 };
            let started = AtomicUsize::new(0);
            pool.answer(&mut |_| Ok(()), |_| Ok(started.fetch_add(1, Relaxed))).unwrap();
            assert_eq!(started.into_inner(), expected);
        }
    }
}
