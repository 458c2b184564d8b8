//! Runs a question on one thread or several, and grows the table as the search fills it.
//!
//! Every thread works on the whole question, and leaves for later the moves another is busy with.
//! To bring in threads or a larger table, the search halts and starts again: the table keeps what
//! it had found.

use std::{
    iter,
    num::NonZero,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{Stopped, key::Key, table::Table, tree::Search};

const FIRST_TABLE_BYTES: usize = 64 << 10;
/// A question this small is over before other threads would be of use.
const POSITIONS_ALONE: u64 = 512;
const POSITIONS_BETWEEN_CHECKS: u64 = 64;
const CLAIM_SLOTS: usize = 4096;

/// The search was told to unwind.
pub struct Halted;

/// Is told how many positions have been searched in all, and may stop the search.
pub type Check<'a> = &'a mut dyn FnMut(u64) -> Result<(), Stopped>;

struct Shared {
    halt: AtomicBool,
    positions: AtomicU64,
    /// The keys being searched now. Empty for a lone thread.
    claims: Vec<AtomicU64>,
}

/// What one thread sees of the crew.
pub struct Seat<'a> {
    pub table: &'a Table,
    /// Which thread this is, and how many there are.
    pub place: (usize, usize),
    shared: &'a Shared,
    positions: u64,
    /// On the calling thread: whether to go on, given the positions searched by all.
    go_on: Option<&'a mut dyn FnMut(u64) -> bool>,
}

impl<'a> Seat<'a> {
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Counts one more position, and looks whether to go on.
    pub fn count_position(&mut self) -> Result<(), Halted> {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_BETWEEN_CHECKS) {
            let before = self.shared.positions.fetch_add(POSITIONS_BETWEEN_CHECKS, Relaxed);
            if self.go_on.as_mut().is_some_and(|go_on| !go_on(before + POSITIONS_BETWEEN_CHECKS)) {
                self.shared.halt.store(true, Relaxed);
            }
        }
        if self.shared.halt.load(Relaxed) { Err(Halted) } else { Ok(()) }
    }

    fn claim_slot(&self, key: Key) -> Option<&'a AtomicU64> {
        self.shared.claims.get((key.scattered() >> 32) as usize % CLAIM_SLOTS)
    }

    /// Tells the others that this thread is on `key`, until the claim is dropped.
    pub fn claim(&self, key: Key) -> Option<Claim<'a>> {
        self.claim_slot(key).inspect(|slot| slot.store(key.0, Relaxed)).map(Claim)
    }

    pub fn is_claimed(&self, key: Key) -> bool {
        self.claim_slot(key).is_some_and(|slot| slot.load(Relaxed) == key.0)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.shared.positions.fetch_add(self.positions % POSITIONS_BETWEEN_CHECKS, Relaxed);
        // Whoever leaves first has the answer, or a reason for all to stop.
        self.shared.halt.store(true, Relaxed);
    }
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

pub struct Crew {
    /// `None` until set or needed: asking the system takes longer than a small search.
    pub threads: Option<NonZero<usize>>,
    /// For the table, and for its successor too while it grows.
    memory: usize,
    table: Table,
    positions: u64,
}

impl Crew {
    pub fn new(memory: usize) -> Self {
        let table = Table::new(memory.min(FIRST_TABLE_BYTES)).expect("the first table is small");
        Self { threads: None, memory, table, positions: 0 }
    }

    pub fn answer<T: Send>(
        &mut self,
        check: Check,
        question: impl Fn(&mut Search) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        let alone_until = self.positions + POSITIONS_ALONE;
        loop {
            check(self.positions)?;
            let grow_at = self.grow_if_crowded();
            let (threads, restart_at) = if self.positions < alone_until {
                (1, grow_at.min(alone_until))
            } else {
                let cores = || thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
                (self.threads.get_or_insert_with(cores).get(), grow_at)
            };
            let mut verdict = Ok(());
            let mut go_on = |positions| {
                verdict = check(positions);
                verdict.is_ok() && positions < restart_at
            };
            if let Some(answer) = self.run(threads, &mut go_on, &question) {
                return Ok(answer);
            }
            verdict?;
        }
    }

    /// Returns the count of positions at which to grow again.
    fn grow_if_crowded(&mut self) -> u64 {
        loop {
            let bytes = self.table.bytes();
            let next_bytes = self.memory.saturating_sub(bytes).min(bytes.saturating_mul(4));
            let crowded_at = self.table.slots() as u64 / 2;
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
        go_on: &mut dyn FnMut(u64) -> bool,
        question: &(impl Fn(&mut Search) -> Result<T, Halted> + Sync),
    ) -> Option<T> {
        let claim_slots = if threads > 1 { CLAIM_SLOTS } else { 0 };
        let shared = &Shared {
            halt: AtomicBool::new(false),
            positions: AtomicU64::new(self.positions),
            claims: iter::repeat_with(AtomicU64::default).take(claim_slots).collect(),
        };
        let table = &self.table;
        let work = |index, go_on: Option<&mut dyn FnMut(u64) -> bool>| {
            let go_on = go_on.map(|go_on| go_on as &mut dyn FnMut(u64) -> bool);
            let seat = Seat { table, place: (index, threads), shared, positions: 0, go_on };
            question(&mut Search::new(seat)).ok()
        };
        let answer = thread::scope(|scope| {
            // A thread that the system refuses is one helper fewer.
            let spawn =
                |index| thread::Builder::new().spawn_scoped(scope, move || work(index, None));
            let helpers: Vec<_> = (1..threads).map_while(|index| spawn(index).ok()).collect();
            helpers.into_iter().fold(work(0, Some(go_on)), |answer, helper| {
                answer.or(helper.join().expect("a search does not panic"))
            })
        });
        self.positions = shared.positions.load(Relaxed);
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_starts_small_and_grows_within_the_limit() {
        for memory in [0, 1000, 100 << 10, 1 << 20, 5 << 20] {
            let mut crew = Crew::new(memory);
            assert!(crew.table.bytes() <= FIRST_TABLE_BYTES);
            while crew.grow_if_crowded() < u64::MAX {
                let before = crew.table.bytes();
                crew.positions = crew.grow_if_crowded();
                crew.grow_if_crowded();
                assert!(before < crew.table.bytes() && before + crew.table.bytes() <= memory);
            }
            assert!((memory / 3..=memory.max(64)).contains(&crew.table.bytes()));
        }
    }
}
