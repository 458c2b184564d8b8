//! Runs a search of the root in the width of word that it needs.

use std::sync::OnceLock;

use i256::I256;

use super::{
    cut::{Cut, LoserMoves},
    evaluation::Stopped,
    pool::{Check, Pool},
    root::Root,
    root_search::{Findings, RootSearch},
    steps::Steps,
    word::Word,
    worth::Worth,
};

/// Calls `$function` with the narrowest word that is proved to hold every position below `$root`.
macro_rules! in_word_of {
    ($root:expr, $function:ident $arguments:tt) => {
        match $root.packed_boxes {
            ..=i64::MOST_BOXES => $function::<i64> $arguments,
            boxes if boxes <= i128::MOST_BOXES => $function::<i128> $arguments,
            _ => $function::<I256> $arguments,
        }
    };
}

/// A best cut and its worth. If the search is stopped, `findings` has what it proved.
pub fn best(
    pool: &mut Pool,
    check: Check,
    root: &Root,
    findings: &Findings,
    breaks_ties: bool,
) -> Result<(Cut, Worth), Stopped> {
    in_word_of!(root, best_in(pool, check, root, findings, breaks_ties))
}

/// The worth of each of `cuts`.
pub fn worths(
    pool: &mut Pool,
    check: Check,
    root: &Root,
    cuts: &[Cut],
) -> Result<Vec<Worth>, Stopped> {
    in_word_of!(root, worths_in(pool, check, root, cuts))
}

fn best_in<W: Word>(
    pool: &mut Pool,
    check: Check,
    root: &Root,
    findings: &Findings,
    breaks_ties: bool,
) -> Result<(Cut, Worth), Stopped> {
    let mut steps = Steps::<W>::new(pool, check, root, findings);
    let (cut, worth) = steps.close_in()?;
    Ok((if breaks_ties { steps.break_tie((cut, worth))? } else { cut }, worth))
}

fn worths_in<W: Word>(
    pool: &mut Pool,
    check: Check,
    root: &Root,
    cuts: &[Cut],
) -> Result<Vec<Worth>, Stopped> {
    let worths = vec![OnceLock::new(); cuts.len()];
    pool.answer(check, |thread| {
        RootSearch::<W>::new(thread, root, LoserMoves::All).score_all(cuts, &worths)
    })?;
    Ok(worths.iter().map(|worth| *worth.get().expect("every cut was scored")).collect())
}

#[cfg(test)]
mod tests;
