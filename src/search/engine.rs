//! Runs a search of the root in the width of word that it needs.

use std::{num::NonZero, sync::OnceLock};

use super::{
    choices::Root,
    cut::Cut,
    findings::Findings,
    root::RootSearch,
    stopped::Stopped,
    word::Word,
    workers::{Check, Workers},
};

/// Narrow words are quicker, and serve until a position needs wide ones.
pub enum Engine {
    Narrow(Workers<i64>),
    Wide(Workers<i128>),
}

/// Runs `$body` with `$workers` bound to whichever kind `$engine` holds.
macro_rules! with_workers {
    ($engine:expr, |$workers:ident| $body:expr) => {
        match $engine {
            Engine::Narrow($workers) => $body,
            Engine::Wide($workers) => $body,
        }
    };
}

impl Engine {
    pub fn new(memory: usize) -> Self {
        Self::Narrow(Workers::new(memory))
    }

    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        with_workers!(self, |workers| workers.threads.wanted = threads);
    }

    /// Makes the words wide enough for runs that fit in `boxes` boxes.
    pub fn widen_for(&mut self, boxes: usize) {
        if let Self::Narrow(narrow) = self
            && boxes > i64::MOST_BOXES
        {
            *self = Self::Wide(narrow.with_word());
        }
    }

    /// A best cut and its worth. If the search is stopped, `findings` has what it proved.
    pub fn best(
        &mut self,
        check: Check,
        root: &Root,
        findings: &Findings,
        breaks_ties: bool,
    ) -> Result<(Cut, i128), Stopped> {
        with_workers!(self, |workers| best(workers, check, root, findings, breaks_ties))
    }

    /// The worth of each of `cuts`.
    pub fn worths(
        &mut self,
        check: Check,
        root: &Root,
        cuts: &[Cut],
    ) -> Result<Vec<i128>, Stopped> {
        let worths = vec![OnceLock::new(); cuts.len()];
        with_workers!(self, |workers| {
            workers.answer(check, |worker| RootSearch::new(worker, root).score_all(cuts, &worths))
        })?;
        Ok(worths.iter().map(|worth| *worth.get().expect("every cut was scored")).collect())
    }
}

fn best<W: Word>(
    workers: &mut Workers<W>,
    check: Check,
    root: &Root,
    findings: &Findings,
    breaks_ties: bool,
) -> Result<(Cut, i128), Stopped> {
    let candidates = root.candidates::<W>();
    workers.answer(check, |worker| {
        let mut search = RootSearch::new(worker, root);
        let (cut, worth) = search.close_in(&candidates, findings)?;
        Ok((if breaks_ties { search.break_tie(&candidates, (cut, worth))? } else { cut }, worth))
    })
}

#[cfg(test)]
mod tests;
