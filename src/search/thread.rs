//! How one thread of a search keeps in step with the others: it counts positions, hears when to
//! halt, and says which positions it is on.

use std::{
    iter, mem,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::{key::Key, tables::Tables, word::Word};

const STEPS_BETWEEN_CHECKS: u64 = 64;
const CLAIM_SLOTS: usize = 4096;

/// The search was told to unwind.
pub struct Halted;

/// Whether to go on, given the positions that all threads have searched.
pub type GoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

pub struct Shared {
    pub threads: usize,
    halt: AtomicBool,
    positions: AtomicU64,
    /// The hashes of the positions being searched now. Empty for a lone thread.
    claims: Vec<AtomicU64>,
}

impl Shared {
    pub fn new(threads: usize, positions: u64) -> Self {
        let slots = if threads > 1 { CLAIM_SLOTS } else { 0 };
        let claims = iter::repeat_with(AtomicU64::default).take(slots).collect();
        Self { threads, halt: false.into(), positions: positions.into(), claims }
    }

    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }
}

pub struct SearchThread<'a> {
    pub tables: &'a Tables,
    shared: &'a Shared,
    index: usize,
    positions: u64,
    /// How many of them are counted in `shared`.
    published: u64,
    steps: u64,
    /// Only the caller's own thread has this, and it halts the others.
    go_on: Option<GoOn<'a>>,
}

impl<'a> SearchThread<'a> {
    pub fn new(
        tables: &'a Tables,
        shared: &'a Shared,
        index: usize,
        go_on: Option<GoOn<'a>>,
    ) -> Self {
        Self { tables, shared, index, positions: 0, published: 0, steps: 0, go_on }
    }

    /// How many positions this thread has searched.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Every index below `count`, from a start that is far from those of the other threads.
    pub fn staggered(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let start = count * self.index / self.shared.threads;
        (start..count).chain(0..start)
    }

    /// Counts one more position, and looks whether to go on.
    pub fn count_position(&mut self) -> Result<(), Halted> {
        self.positions += 1;
        self.step()
    }

    /// Looks whether to go on, in work that adds no position to the table.
    pub fn step(&mut self) -> Result<(), Halted> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            let positions = self.publish_positions();
            if self.go_on.as_mut().is_some_and(|go_on| !go_on(positions)) {
                self.shared.halt.store(true, Relaxed);
            }
        }
        if self.shared.halt.load(Relaxed) { Err(Halted) } else { Ok(()) }
    }

    /// Returns the positions of all threads.
    fn publish_positions(&mut self) -> u64 {
        let new = self.positions - mem::replace(&mut self.published, self.positions);
        self.shared.positions.fetch_add(new, Relaxed) + new
    }

    fn claim_slot(&self, key: Key<impl Word>) -> Option<&'a AtomicU64> {
        self.shared.claims.get((key.hash() >> 32) as usize % CLAIM_SLOTS)
    }

    /// Tells the others that this thread is on `key`, until the claim is dropped.
    pub fn claim(&self, key: Key<impl Word>) -> Option<Claim<'a>> {
        self.claim_slot(key).inspect(|slot| slot.store(key.hash(), Relaxed)).map(Claim)
    }

    /// Only the order of the search depends on the answer, so it may be wrong.
    pub fn is_claimed(&self, key: Key<impl Word>) -> bool {
        self.claim_slot(key).is_some_and(|slot| slot.load(Relaxed) == key.hash())
    }
}

impl Drop for SearchThread<'_> {
    fn drop(&mut self) {
        self.publish_positions();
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
