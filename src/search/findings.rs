//! What a search has proved so far of the [worth](super::root) of the best move.

use std::sync::{Mutex, MutexGuard};

use super::cut::Cut;

/// More than any worth.
pub const UNBOUNDED: i128 = 1 << 125;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Proved {
    /// A cut, and what it is worth at least.
    pub low: Option<(Cut, i128)>,
    /// What no cut is worth more than.
    pub high: Option<i128>,
}

/// [`Proved`], shared by all threads and kept when the search starts again.
#[derive(Default)]
pub struct Findings(Mutex<Proved>);

impl Findings {
    fn lock(&self) -> MutexGuard<'_, Proved> {
        self.0.lock().expect("a search does not panic")
    }

    pub fn proved(&self) -> Proved {
        *self.lock()
    }

    /// The worths that are still possible lie within this, ends included.
    pub fn window(&self) -> (i128, i128) {
        let Proved { low, high } = self.proved();
        (low.map_or(-UNBOUNDED, |(_, low)| low), high.unwrap_or(UNBOUNDED))
    }

    pub fn raise_low(&self, cut: Cut, worth: i128) {
        let low = &mut self.lock().low;
        *low = low.filter(|&(_, known)| known >= worth).or(Some((cut, worth)));
    }

    pub fn lower_high(&self, worth: i128) {
        let high = &mut self.lock().high;
        *high = Some(high.map_or(worth, |known| known.min(worth)));
    }
}
