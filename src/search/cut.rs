//! A move, up to where it lies.

use std::iter::successors;

use crate::nim::Cuts;

/// A run, and the two pieces that a move leaves of it, either of which may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    run: u8,
    long: u8,
    short: u8,
}

impl Cut {
    pub fn new(run: usize, long: usize, short: usize) -> Self {
        Self { run: run as u8, long: long as u8, short: short as u8 }
    }

    /// The run, the long piece and the short one.
    pub fn lengths(self) -> (usize, usize, usize) {
        (self.run.into(), self.long.into(), self.short.into())
    }

    /// How many boxes it marks.
    pub fn marked(self) -> u8 {
        self.run - self.long - self.short
    }

    pub fn is_whole_run(self) -> bool {
        self.long == 0
    }

    /// What it changes in the nim-sum.
    pub fn change(self) -> usize {
        (self.run ^ self.long ^ self.short).into()
    }

    /// Every cut of `run`.
    pub fn all(run: usize) -> impl Iterator<Item = Self> {
        (0..run).flat_map(move |long| {
            (0..(long + 1).min(run - long)).map(move |short| Self::new(run, long, short))
        })
    }

    /// The cuts of `run` that make `nim_sum` zero.
    pub fn zeroing(run: usize, nim_sum: usize) -> impl Iterator<Item = Self> {
        let pieces = Cuts::new(run, nim_sum).into_iter().flat_map(Cuts::unordered_pieces);
        pieces.map(move |(short, long)| Self::new(run, long, short))
    }

    /// The cuts of `run` whose short piece is `shared`, and whose long one has all its bits. The
    /// whole run is left out.
    #[inline(always)]
    pub fn sharing(run: usize, shared: usize) -> impl Iterator<Item = Self> {
        let longs = successors(Some(shared.max(1)), move |long| Some((long + 1) | shared));
        longs
            .take_while(move |long| long + shared < run)
            .map(move |long| Self::new(run, long, shared))
    }

    /// The other cuts whose pieces hold the same bits: those that hand some bits of the long piece,
    /// but not its highest own one, to the short piece. All of this one's short piece must be in
    /// its long one.
    pub fn variants(self) -> impl Iterator<Item = Self> {
        let (run, long, short) = self.lengths();
        let own = long ^ short;
        let movable = own ^ own.checked_ilog2().map_or(0, |top| 1 << top);
        let next =
            move |&part: &usize| (part != movable).then(|| part.wrapping_sub(movable) & movable);
        successors(next(&0), next).map(move |part| Self::new(run, long ^ part, short | part))
    }
}

/// When `run` is cut into pieces whose XOR is `differing`, which is less: the most bits that both
/// pieces can hold, and of such sets the largest.
pub const fn richest_shared(run: usize, differing: usize) -> usize {
    let limit = (run - 1 - differing) / 2;
    // The lowest bits are the cheapest, so first see how many of them fit.
    let (mut shared, mut unused) = (0, !differing);
    while shared + (unused & unused.wrapping_neg()) <= limit {
        shared += unused & unused.wrapping_neg();
        unused &= unused - 1;
    }
    // One of them may then give way to the next bit up.
    let (next, mut held) = (unused & unused.wrapping_neg(), shared);
    while held != 0 {
        let swapped = shared - (held & held.wrapping_neg()) + next;
        if swapped <= limit {
            return swapped;
        }
        held &= held - 1;
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_is_a_variant_of_exactly_one_that_shares_its_short_piece() {
        for run in 1..128 {
            let leading = (0..run).flat_map(|shared| Cut::sharing(run, shared));
            let mut cuts: Vec<Cut> = leading.flat_map(|cut| cut.variants().chain([cut])).collect();
            cuts.push(Cut::new(run, 0, 0));
            cuts.sort();
            assert_eq!(cuts, Cut::all(run).collect::<Vec<_>>());
        }
    }

    #[test]
    fn no_cut_shares_more_bits_than_the_richest() {
        for (run, differing) in (1..300).flat_map(|run| (0..run).map(move |less| (run, less))) {
            let fits = |shared: &usize| shared & differing == 0 && differing + 2 * shared < run;
            let richest = richest_shared(run, differing);
            assert!(fits(&richest));
            assert_eq!(
                (0..run).filter(fits).map(usize::count_ones).max(),
                Some(richest.count_ones())
            );
        }
    }
}
