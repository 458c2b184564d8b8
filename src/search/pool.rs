//! Runs a question on one thread or several, and grows the table as the search fills it.
//!
//! Every thread works on the whole question, and leaves for later the moves another is busy with.
//! To bring in threads or a larger table, the search halts and starts again: the table keeps what
//! it had found.

use std::{num::NonZero, thread};

use super::{
    evaluation::Stopped,
    table::Table,
    thread::{GoOn, Halted, SearchThread, Shared},
    word::Word,
};

const FIRST_TABLE_BYTES: usize = 64 << 10;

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

pub struct Pool<W: Word> {
    pub threads: Threads,
    /// The bytes that the table may take. While it grows, the old and the new table both count.
    memory: usize,
    table: Table<W>,
    /// How many positions have been searched in all, and how many before this table was begun.
    positions: u64,
    earlier_positions: u64,
}

impl<W: Word> Pool<W> {
    pub fn new(memory: usize) -> Self {
        let table = Table::new(memory.min(FIRST_TABLE_BYTES)).expect("the first table is small");
        Self { threads: Threads::EVERY_CORE, memory, table, positions: 0, earlier_positions: 0 }
    }

    /// The same settings for another word, with an empty table.
    pub fn with_word<Other: Word>(&self) -> Pool<Other> {
        let Self { threads, positions, .. } = *self;
        Pool { threads, positions, earlier_positions: positions, ..Pool::new(self.memory) }
    }

    /// How many positions have been searched in all.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Runs `question` on each thread, and returns the first answer.
    pub fn answer<T: Send>(
        &mut self,
        check: Check,
        question: impl Fn(SearchThread<W>) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        Ok(self.answer_before(u64::MAX, check, question)?.expect("no search gets that far"))
    }

    /// As [`answer`](Self::answer), but `None` once `give_up_at` positions are searched in all.
    pub fn answer_before<T: Send>(
        &mut self,
        give_up_at: u64,
        check: Check,
        question: impl Fn(SearchThread<W>) -> Result<T, Halted> + Sync,
    ) -> Result<Option<T>, Stopped> {
        let alone_until = self.positions + self.threads.positions_alone;
        while self.positions < give_up_at {
            check(self.positions)?;
            let halt_at = self.grow_if_crowded().min(give_up_at);
            let (threads, halt_at) = if self.positions < alone_until {
                (1, halt_at.min(alone_until))
            } else {
                (self.threads.count(), halt_at)
            };
            let mut verdict = Ok(());
            let mut go_on = |positions| {
                verdict = check(positions);
                verdict.is_ok() && positions < halt_at
            };
            if let Some(answer) = self.run(threads, &mut go_on, &question) {
                return Ok(Some(answer));
            }
            verdict?;
        }
        Ok(None)
    }

    /// Grows the table if it is three quarters full, and returns the count of positions at which it
    /// next is.
    fn grow_if_crowded(&mut self) -> u64 {
        loop {
            let bytes = self.table.bytes();
            let next_bytes = self.memory.saturating_sub(bytes).min(bytes.saturating_mul(4));
            let crowded_at = self.earlier_positions + self.table.slots() as u64 * 3 / 4;
            if next_bytes <= bytes + bytes / 4 {
                return u64::MAX;
            } else if self.positions < crowded_at {
                return crowded_at;
            }
            match Table::new(next_bytes) {
                Some(larger) => {
                    self.table.copy_into(&larger);
                    self.table = larger;
                }
                None => self.memory = bytes,
            }
        }
    }

    fn run<T: Send>(
        &mut self,
        threads: usize,
        go_on: GoOn,
        question: &(impl Fn(SearchThread<W>) -> Result<T, Halted> + Sync),
    ) -> Option<T> {
        let (table, shared) = (&self.table, &Shared::new(threads, self.positions));
        let mut lead = || question(SearchThread::new(table, shared, 0, Some(&mut *go_on))).ok();
        let help = |index| move || question(SearchThread::new(table, shared, index, None)).ok();
        let answer = if threads == 1 {
            lead()
        } else {
            thread::scope(|scope| {
                // A thread that the system refuses is one helper fewer.
                let spawn = |index| thread::Builder::new().spawn_scoped(scope, help(index)).ok();
                let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
                helpers.into_iter().fold(lead(), |answer, helper| {
                    answer.or(helper.join().expect("a search does not panic"))
                })
            })
        };
        self.positions = shared.positions();
        answer
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn the_table_starts_small_and_grows_within_the_limit() {
        for memory in [0, 1000, 100 << 10, 1 << 20, 5 << 20] {
            let mut pool = Pool::<i64>::new(memory);
            assert!(pool.table.bytes() <= FIRST_TABLE_BYTES);
            while pool.grow_if_crowded() < u64::MAX {
                let before = pool.table.bytes();
                pool.positions = pool.grow_if_crowded();
                pool.grow_if_crowded();
                let after = pool.table.bytes();
                assert!(before < after && before + after <= memory);
            }
            let one_bucket = Table::<i64>::new(0).unwrap().bytes();
            assert!((memory / 3..=memory.max(one_bucket)).contains(&pool.table.bytes()));
        }
    }

    #[test]
    fn as_many_threads_start_as_are_wanted_but_no_more_than_the_cores() {
        for (wanted, cores, expected) in [(1, 4, 1), (3, 4, 3), (1024, 4, 4)] {
            let mut pool = Pool::<i64>::new(0);
            let (wanted, cores) = (NonZero::new(wanted).unwrap(), NonZero::new(cores));
            pool.threads = Threads { wanted, cores, positions_alone: 0 };
            let started = AtomicUsize::new(0);
            pool.answer(&mut |_| Ok(()), |_| Ok(started.fetch_add(1, Relaxed))).unwrap();
            assert_eq!(started.into_inner(), expected);
        }
    }
}
