//! Runs a search of the root in the width of word that it needs.

use std::{num::NonZero, sync::OnceLock};

use i256::I256;

use super::{
    cut::Cut,
    evaluation::Stopped,
    pool::{Check, Pool},
    root::Root,
    root_search::{Findings, RootSearch},
    steps::Steps,
    word::Word,
    worth::Worth,
};

/// Narrow words are quicker, and serve until a position needs wider ones.
pub enum Engine {
    Bits64(Pool<i64>),
    Bits128(Pool<i128>),
    Bits256(Pool<I256>),
}

/// Runs `$body` with `$pool` bound to whichever kind `$engine` holds.
macro_rules! with_pool {
    ($engine:expr, |$pool:ident| $body:expr) => {
        match $engine {
            Engine::Bits64($pool) => $body,
            Engine::Bits128($pool) => $body,
            Engine::Bits256($pool) => $body,
        }
    };
}

impl Engine {
    pub fn new(memory: usize) -> Self {
        Self::Bits64(Pool::new(memory))
    }

    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        with_pool!(self, |pool| pool.threads.wanted = threads);
    }

    /// Makes the words wide enough for runs that fit in `boxes` boxes.
    pub fn widen_for(&mut self, boxes: usize) {
        debug_assert!(boxes <= I256::MOST_BOXES);
        if let Self::Bits64(pool) = self
            && boxes > i64::MOST_BOXES
        {
            *self = Self::Bits128(pool.with_word());
        }
        if let Self::Bits128(pool) = self
            && boxes > i128::MOST_BOXES
        {
            *self = Self::Bits256(pool.with_word());
        }
    }

    /// A best cut and its worth. If the search is stopped, `findings` has what it proved.
    pub fn best(
        &mut self,
        check: Check,
        root: &Root,
        findings: &Findings,
        breaks_ties: bool,
    ) -> Result<(Cut, Worth), Stopped> {
        with_pool!(self, |pool| best(pool, check, root, findings, breaks_ties))
    }

    /// The worth of each of `cuts`.
    pub fn worths(
        &mut self,
        check: Check,
        root: &Root,
        cuts: &[Cut],
    ) -> Result<Vec<Worth>, Stopped> {
        let worths = vec![OnceLock::new(); cuts.len()];
        with_pool!(self, |pool| {
            pool.answer(check, |thread| RootSearch::new(thread, root).score_all(cuts, &worths))
        })?;
        Ok(worths.iter().map(|worth| *worth.get().expect("every cut was scored")).collect())
    }
}

fn best<W: Word>(
    pool: &mut Pool<W>,
    check: Check,
    root: &Root,
    findings: &Findings,
    breaks_ties: bool,
) -> Result<(Cut, Worth), Stopped> {
    let mut steps = Steps::new(pool, check, root, findings);
    let (cut, worth) = steps.close_in()?;
    Ok((if breaks_ties { steps.break_tie((cut, worth))? } else { cut }, worth))
}

#[cfg(test)]
mod tests;
