//! A position with nim-sum zero, unpacked so that the keys a round later are a few bit operations.

use std::{array, hint, sync::LazyLock};

use i256::I256;

use super::{
    cut::Cut,
    firm::is_firm,
    height::most_excess,
    key::Key,
    lookup::{self, BitCounts, LENGTHS, height, index, ones},
    pairs::{self, Pairs},
    word::Word,
};

/// A set of run lengths, as bits. It yields the longest first.
#[derive(Clone, Copy)]
pub struct Lengths<W>(W);

impl<W: Word> Iterator for Lengths<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != W::ZERO).then(|| {
            let longest = self.0.top_bit();
            self.0 = self.0 ^ W::ONE << longest;
            longest
        })
    }
}

/// A position with nim-sum zero and at least one run.
pub struct Balanced<W> {
    key: Key<W>,
    half_boxes: usize,
    bit_counts: BitCounts,
    heights: usize,
    pairs: Pairs,
    present: Lengths<W>,
    repeated: Lengths<W>,
    /// For each length up to the longest, how many runs are shorter.
    shorter: [u8; LENGTHS],
    /// For each length, the free bits of the couples that have a credit and such a run.
    credited: [u8; LENGTHS],
    /// The free bits of the top couples that have no credit. `pairs_kept` counts a gift of such a
    /// bit as a new pair, so that pair cannot also make up for lost firmness (docs/search.md).
    uncredited: usize,
}

impl<W: Word> Balanced<W> {
    pub fn new(key: Key<W>) -> Self {
        debug_assert!(key != Key::EMPTY && key.runs().fold(0, |sum, run| sum ^ run) == 0);
        let (mut present, mut repeated, mut boxes, mut heights) = (W::ZERO, W::ZERO, 0, 0);
        let (mut shorter, mut bit_counts, mut previous) = ([0; LENGTHS], BitCounts::default(), 0);
        for (place, run) in (0..=u8::MAX).zip(key.runs()) {
            repeated = repeated | present & W::ONE << run;
            present = present | W::ONE << run;
            shorter[previous + 1..=run].fill(place);
            previous = run;
            boxes += run;
            heights += height(run);
            bit_counts = bit_counts + BitCounts::of(run);
        }
        let pairs = pairs_of(key, bit_counts);
        let (mut credited, mut uncredited) = ([0; LENGTHS], 0);
        pairs::for_each_couple(key.long_runs(), |couple| {
            if lookup::credit(couple.0, couple.1) > 0 {
                credited[couple.0] |= couple.free_bits() as u8;
                credited[couple.1] |= couple.free_bits() as u8;
            } else if couple.0 >> (pairs.digits - 1) == 1 {
                uncredited |= couple.free_bits();
            }
        });
        Self {
            key,
            half_boxes: boxes / 2,
            bit_counts,
            heights,
            pairs: Pairs { is_firm: is_firm(key, bit_counts, pairs.digits), ..pairs },
            present: Lengths(present),
            repeated: Lengths(repeated),
            shorter,
            credited,
            uncredited,
        }
    }

    pub fn lengths(&self) -> Lengths<W> {
        self.present
    }

    /// What `cut` adds to the excess in this round.
    #[inline(always)]
    pub fn cost(&self, cut: Cut) -> W {
        let cost = self.half_boxes - cut.marked();
        debug_assert!(cost <= u8::MAX.into());
        (cost as u8).into()
    }

    /// A proved lower bound on the excess.
    pub fn least_excess(&self) -> W {
        let cheapest = self.cost(Cut::whole(self.present.0.top_bit()));
        let after_round = self.pairs.after_round(0).least_excess::<W>();
        self.pairs.least_excess::<W>().max(cheapest + (after_round << 2))
    }

    /// A proved upper bound on the excess.
    pub fn most_excess(&self) -> W {
        most_excess(self.heights)
    }

    /// The pairs that some reply to `cut` is proved to keep, counting the gifts that `cut` makes.
    #[inline(always)]
    pub fn pairs_kept(&self, cut: Cut) -> Pairs {
        let (run, long, short) = cut.lengths();
        let added = (long | short) & !run | long & short & run;
        let gifts = added & !usize::from(self.credited[index(run)]);
        let is_firm = self.pairs.is_firm && gifts & self.uncredited == 0;
        Pairs { is_firm, ..self.pairs.after_round(ones(gifts)) }
    }

    #[inline(always)]
    pub fn after(&self, cut: Cut) -> Unbalanced<'_, W> {
        Unbalanced {
            before: self,
            cut,
            key: apply(cut, self.key, |length| self.shorter[index(length)].into()),
            bit_counts: bit_counts_after(cut, self.bit_counts),
            heights: heights_after(cut, self.heights),
            nim_sum: cut.change(),
        }
    }

    /// A stand-in for `cut` and all its [variants](Cut::variants). Whatever pair bound holds after
    /// a reply to the stand-in also holds after the same reply to any of them. The stand-in's keys
    /// lack the short piece, so that it earns no credit; they are not keys of real positions.
    #[inline(always)]
    pub fn after_any_variant(&self, cut: Cut) -> Unbalanced<'_, W> {
        let (run, long, _) = cut.lengths();
        Unbalanced {
            nim_sum: cut.change(),
            bit_counts: bit_counts_after(cut, self.bit_counts),
            ..self.after(Cut::new(run, long, 0))
        }
    }
}

#[inline(always)]
fn bit_counts_after(cut: Cut, before: BitCounts) -> BitCounts {
    let (run, long, short) = cut.lengths();
    before - BitCounts::of(run) + BitCounts::of(long) + BitCounts::of(short)
}

#[inline(always)]
fn heights_after(cut: Cut, before: usize) -> usize {
    let (run, long, short) = cut.lengths();
    before - height(run) + height(long) + height(short)
}

/// `key` after `cut`. `shorter` counts the runs of `key` below a length.
#[inline(always)]
fn apply<W: Word>(cut: Cut, key: Key<W>, shorter: impl Fn(usize) -> usize) -> Key<W> {
    let (run, long, short) = cut.lengths();
    // From the longest down, so that no step moves the place of the next.
    key.without(run, shorter(run)).with(long, shorter(long)).with(short, shorter(short))
}

/// [`Pairs::of`], looking only at the runs long enough to earn a credit.
#[inline(always)]
pub fn pairs_of<W: Word>(key: Key<W>, bit_counts: BitCounts) -> Pairs {
    let mut count = bit_counts.total() / 2;
    let (mut single, mut longest) = (0, if key.is_single_boxes() { 1 } else { 2 });
    for run in key.long_runs() {
        // Which runs couple is hard to predict, so this is written without a branch.
        count += lookup::credit(single, run);
        single = hint::select_unpredictable(single ^ run < single, 0, run);
        longest = run;
    }
    Pairs { count, digits: longest.ilog2() as usize + 1, is_firm: false }
}

/// A [`Balanced`] position one move later, when the winner is about to make the nim-sum zero again.
pub struct Unbalanced<'a, W> {
    before: &'a Balanced<W>,
    cut: Cut,
    key: Key<W>,
    bit_counts: BitCounts,
    heights: usize,
    nim_sum: usize,
}

impl<W: Word> Unbalanced<'_, W> {
    /// The runs in which a reply exists: those with the top bit of the nim-sum. Neither piece of
    /// the last move has that bit.
    #[inline(always)]
    fn answerable(&self) -> Lengths<W> {
        // Entry j has bit r set when r has bit j.
        static WITH_BIT: LazyLock<[I256; 8]> = LazyLock::new(|| {
            array::from_fn(|bit| {
                let runs = (0..LENGTHS).filter(|run| run >> bit & 1 == 1);
                runs.fold(I256::ZERO, |set, run| set | I256::ONE << run)
            })
        });
        let (present, repeated) = (self.before.present.0, self.before.repeated.0);
        let left = present ^ W::ONE << self.cut.lengths().0 | repeated;
        Lengths(left & W::low_bits_of(WITH_BIT[self.nim_sum.ilog2() as usize]))
    }

    /// For each run, one reply that leaves the most set bits.
    #[inline(always)]
    pub fn likely_replies(&self) -> impl Iterator<Item = Cut> {
        self.answerable().map(|run| {
            let differing = run ^ self.nim_sum;
            let shared = lookup::richest_shared(run, differing);
            Cut::new(run, shared | differing, shared)
        })
    }

    /// Every move that makes the nim-sum zero.
    pub fn replies(&self) -> impl Iterator<Item = Cut> {
        self.answerable().flat_map(|run| Cut::zeroing(run, self.nim_sum))
    }

    /// A proved upper bound on the excess after `reply`.
    #[inline(always)]
    pub fn most_excess_after(&self, reply: Cut) -> W {
        most_excess(heights_after(reply, self.heights))
    }

    /// Pairs that are left after `reply`, counted without making its key. This leaves out the
    /// credits of every couple that the round may have touched.
    #[inline(always)]
    pub fn pairs_at_least(&self, reply: Cut) -> Pairs {
        let Balanced { pairs, bit_counts, credited, .. } = self.before;
        let credit = |cut: Cut| ones(credited[index(cut.lengths().0)].into()).saturating_sub(1);
        let credits = pairs.count - bit_counts.total() / 2;
        let count = bit_counts_after(reply, self.bit_counts).total() / 2
            + credits.saturating_sub(credit(self.cut) + credit(reply));
        Pairs { count, digits: pairs.digits, is_firm: false }
    }

    /// The position after `reply`. Whether it is firm takes longer to find out, so that is done
    /// only if it could bring the pair bound up to `target`.
    #[inline(always)]
    pub fn after(&self, reply: Cut, target: W) -> (Key<W>, Pairs) {
        let (run, long, short) = self.cut.lengths();
        let key = apply(reply, self.key, |length| {
            let is_shorter = |piece: usize| usize::from((0 < piece) & (piece < length));
            usize::from(self.before.shorter[index(length)]) + is_shorter(long) + is_shorter(short)
                - is_shorter(run)
        });
        let bit_counts = bit_counts_after(reply, self.bit_counts);
        let pairs = pairs_of(key, bit_counts);
        let matters = Pairs { is_firm: true, ..pairs }.least_excess::<W>() >= target
            && pairs.least_excess::<W>() < target;
        (key, Pairs { is_firm: matters && is_firm(key, bit_counts, pairs.digits), ..pairs })
    }
}

#[cfg(test)]
mod tests;
