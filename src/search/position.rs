//! A position with nim-sum zero, unpacked so that the keys a round later are a few bit operations.

use std::{array, hint, sync::LazyLock};

use fearless_simd::Level;
use i256::I256;

use super::{
    cut::Cut,
    firm::is_firm,
    height::most_excess,
    key::Key,
    lookup::{self, BitCounts, LENGTHS, height, index, ones},
    pairs::Pairs,
    sieve::{self, NeededGain},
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

impl<W: Word> FromIterator<usize> for Lengths<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(lengths: I) -> Self {
        Self(lengths.into_iter().fold(W::ZERO, |set, length| set | W::ONE << length))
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
        Self {
            key,
            half_boxes: boxes / 2,
            bit_counts,
            heights,
            pairs: Pairs { is_firm: is_firm(key, bit_counts, pairs.digits), ..pairs },
            present: Lengths(present),
            repeated: Lengths(repeated),
            shorter,
        }
    }

    pub fn lengths(&self) -> Lengths<W> {
        self.present
    }

    pub fn longest(&self) -> usize {
        self.present.0.top_bit()
    }

    /// The trims, whole runs included, after which no likely reply brings the pair bound up to
    /// `target`; and the least that it brings the bound to after any other trim.
    pub fn sift_trims(&self, target: W) -> (Vec<Cut>, W) {
        let enough = |digits| {
            let mut pairs = Pairs { digits, is_firm: false, ..self.pairs.after_round() };
            while pairs.least_excess::<W>() < target {
                pairs.count += 1;
            }
            pairs
        };
        let gain = |pairs: Pairs| pairs.count as isize - self.pairs.count as isize;
        let (usual, fewer) = (enough(self.pairs.digits), enough(self.fewest_digits_later()));
        let needed = NeededGain { usual: gain(usual), with_a_digit_fewer: gain(fewer) };
        let trims = sieve::unrefuted_trims(Level::new(), self.key.runs(), needed);
        (trims, usual.least_excess::<W>().min(fewer.least_excess()))
    }

    /// The digits to allow for after a round, since a split may leave pieces with this many.
    #[inline(always)]
    fn fewest_digits_later(&self) -> usize {
        (self.pairs.digits - 1).max(1)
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
        let cheapest = self.cost(Cut::whole(self.longest()));
        let after_round = self.pairs.after_round().least_excess::<W>();
        self.pairs.least_excess::<W>().max(cheapest + (after_round << 2))
    }

    /// A proved upper bound on the excess, or `UNBOUNDED`.
    pub fn most_excess(&self) -> W {
        most_excess(self.heights)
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

    /// A stand-in for all the cuts of the family of `leader`. The pair bound after a reply to the
    /// stand-in also holds after the same reply to any of them. The stand-in's keys lack the short
    /// piece, so that it earns no credit; they are not keys of real positions.
    #[inline(always)]
    pub fn after_family(&self, leader: Cut) -> Unbalanced<'_, W> {
        let (run, long, _) = leader.lengths();
        Unbalanced {
            nim_sum: leader.change(),
            bit_counts: bit_counts_after(leader, self.bit_counts),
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

/// How many bits the two pieces of a reply share, beside the other replies in the same run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shares {
    Most,
    Fewer,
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

    /// For each run, one reply that leaves the most set bits. Its long piece gets as few of them as
    /// it can, which frees the most bits in its couple.
    #[inline(always)]
    pub fn likely_replies(&self) -> impl Iterator<Item = Cut> + use<W> {
        let nim_sum = self.nim_sum;
        self.answerable().map(move |run| {
            let differing = run ^ nim_sum;
            let shared = usize::from(lookup::richest_shared(run)[index(nim_sum)]);
            let top_bit = differing & (1 << (differing | 1).ilog2());
            Cut::new(run, shared | top_bit, shared | (differing ^ top_bit))
        })
    }

    /// The leaders that make the nim-sum zero and whose pieces share that many bits. Their variants
    /// are all such replies.
    #[inline(always)]
    pub fn reply_leaders(&self, shares: Shares) -> impl Iterator<Item = Cut> {
        self.answerable().flat_map(move |run| {
            let most = ones(lookup::richest_shared(run)[index(self.nim_sum)].into());
            Cut::zeroing_leaders(run, self.nim_sum).filter(move |leader| {
                (ones(leader.lengths().2) == most) == (shares == Shares::Most)
            })
        })
    }

    /// A proved upper bound on the excess after `reply`, or `UNBOUNDED`.
    #[inline(always)]
    pub fn most_excess_after(&self, reply: Cut) -> W {
        most_excess(heights_after(reply, self.heights))
    }

    #[inline(always)]
    pub fn key_after(&self, reply: Cut) -> Key<W> {
        let (run, long, short) = self.cut.lengths();
        apply(reply, self.key, |length| {
            let is_shorter = |piece: usize| usize::from((0 < piece) & (piece < length));
            usize::from(self.before.shorter[index(length)]) + is_shorter(long) + is_shorter(short)
                - is_shorter(run)
        })
    }

    /// Pairs that hold for a whole family, after `reply`, which leaves `key`. Firmness takes longer
    /// to find out, so that is done only if it could bring the pair bound up to `target`.
    #[inline(always)]
    pub fn pairs_after(&self, reply: Cut, key: Key<W>, target: W) -> Pairs {
        let bit_counts = bit_counts_after(reply, self.bit_counts);
        let pairs = pairs_of(key, bit_counts);
        if pairs.digits < self.before.fewest_digits_later() {
            return Pairs { digits: self.before.fewest_digits_later(), ..pairs };
        }
        let matters = Pairs { is_firm: true, ..pairs }.least_excess::<W>() >= target
            && pairs.least_excess::<W>() < target;
        Pairs { is_firm: matters && is_firm(key, bit_counts, pairs.digits), ..pairs }
    }
}

#[cfg(test)]
mod tests;
