//! A position with nim-sum zero, unpacked so that the keys a round later are a few bit operations.

use std::hint;

use super::{
    cut::Cut,
    key::Key,
    lookup::{self, LENGTHS, ones},
    pairs::{self, Pairs},
    word::Word,
};

/// A set of run lengths, as bits. It yields the longest first.
#[derive(Clone, Copy)]
pub struct Lengths<K>(K);

impl<K: Word> Iterator for Lengths<K> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != K::ZERO).then(|| {
            let longest = self.0.top_bit();
            self.0 = self.0 ^ K::ONE << longest;
            longest
        })
    }
}

/// `K` is the word of its key, which may be narrower than that of its excess.
pub struct Position<K> {
    key: Key<K>,
    half_boxes: u8,
    set_bits: usize,
    pairs: Pairs,
    present: Lengths<K>,
    repeated: Lengths<K>,
    /// For each length up to the longest, how many runs are shorter.
    shorter: [u8; LENGTHS],
    /// For each length, the bits that a couple with such a run has been given credit for.
    credited: [u8; LENGTHS],
}

impl<K: Word> Position<K> {
    pub fn new(key: Key<K>) -> Self {
        let (mut present, mut repeated, mut boxes, mut set_bits) = (K::ZERO, K::ZERO, 0, 0);
        let (mut shorter, mut credited, mut previous) = ([0; LENGTHS], [0; LENGTHS], 0);
        for (index, run) in key.runs().enumerate() {
            repeated = repeated | present & K::ONE << run;
            present = present | K::ONE << run;
            shorter[previous + 1..=run].fill(index as u8);
            previous = run;
            boxes += run;
            set_bits += ones(run);
        }
        pairs::for_each_couple(key.long_runs(), |couple| {
            if couple.credit() > 0 {
                credited[couple.0] |= couple.free_bits() as u8;
                credited[couple.1] |= couple.free_bits() as u8;
            }
        });
        Self {
            key,
            half_boxes: (boxes / 2) as u8,
            set_bits,
            pairs: pairs_of(key, set_bits),
            present: Lengths(present),
            repeated: Lengths(repeated),
            shorter,
            credited,
        }
    }

    pub fn lengths(&self) -> Lengths<K> {
        self.present
    }

    /// What `cut` adds to the excess in this round.
    #[inline(always)]
    pub fn cost<W: Word>(&self, cut: Cut) -> W {
        (self.half_boxes - cut.marked()).into()
    }

    /// A proved lower bound on the excess.
    pub fn least_excess<W: Word>(&self) -> W {
        let longest = Cut::new(self.lengths().next().unwrap_or(0), 0, 0);
        self.pairs
            .least_excess::<W>()
            .max(self.cost::<W>(longest) + (self.least_after::<W>(0) << 2))
    }

    /// The excess that some reply is proved to leave, after a cut that makes `gifts`.
    #[inline(always)]
    pub fn least_after<W: Word>(&self, gifts: usize) -> W {
        self.pairs.after_round(gifts).least_excess()
    }

    /// The new pairs that `cut` hands to the other side, beyond those already credited.
    #[inline(always)]
    pub fn gifts(&self, cut: Cut) -> usize {
        let (run, long, short) = cut.lengths();
        let added = (long | short) & !run | long & short & run;
        ones(added & !usize::from(self.credited[run % LENGTHS]))
    }

    #[inline(always)]
    pub fn after(&self, cut: Cut) -> Unbalanced<'_, K> {
        Unbalanced {
            before: self,
            cut,
            key: apply(cut, self.key, |length| self.shorter[length % LENGTHS].into()),
            set_bits: set_bits_after(cut, self.set_bits),
            nim_sum: cut.change(),
        }
    }

    /// A stand-in for `cut` and all its [variants](Cut::variants): the pairs after a reply to it
    /// are kept by the same reply to any of them. Its keys lack the short piece, and mean nothing.
    #[inline(always)]
    pub fn after_any_variant(&self, cut: Cut) -> Unbalanced<'_, K> {
        let (run, long, _) = cut.lengths();
        let without_short = self.after(Cut::new(run, long, 0));
        Unbalanced {
            nim_sum: cut.change(),
            set_bits: set_bits_after(cut, self.set_bits),
            ..without_short
        }
    }
}

fn set_bits_after(cut: Cut, before: usize) -> usize {
    let (run, long, short) = cut.lengths();
    before + ones(long) + ones(short) - ones(run)
}

/// `shorter` counts the runs of `key` below a length.
#[inline(always)]
fn apply<K: Word>(cut: Cut, key: Key<K>, shorter: impl Fn(usize) -> usize) -> Key<K> {
    let (run, long, short) = cut.lengths();
    // From the longest down, so that no step moves the place of the next.
    key.without(run, shorter(run)).with(long, shorter(long)).with(short, shorter(short))
}

/// [`Pairs::of`], looking only at the runs long enough to earn a credit.
#[inline(always)]
pub fn pairs_of<K: Word>(key: Key<K>, set_bits: usize) -> Pairs {
    let (mut count, mut longest) = (set_bits / 2, if key.is_single_boxes() { 1 } else { 2 });
    let mut single = 0;
    for run in key.long_runs() {
        // Which runs couple is hard to predict, so this is written without a branch.
        count += lookup::credit(single, run);
        single = hint::select_unpredictable(single ^ run < single, 0, run);
        longest = run;
    }
    Pairs { count, digits: longest.ilog2() as usize + 1 }
}

/// A [`Position`] one move later, when the other side is about to make the nim-sum zero again.
pub struct Unbalanced<'a, K> {
    before: &'a Position<K>,
    cut: Cut,
    key: Key<K>,
    set_bits: usize,
    nim_sum: usize,
}

impl<K: Word> Unbalanced<'_, K> {
    /// The runs in which a reply exists: those with the top bit of the nim-sum. No piece has it.
    #[inline(always)]
    fn answerable(&self) -> Lengths<K> {
        // Entry j has bit r set when r has bit j.
        const WITH_BIT: [u128; 8] = {
            let (mut masks, mut bit) = ([0; 8], 0);
            while bit < 7 {
                masks[bit] = !(u128::MAX / ((1 << (1 << bit)) + 1));
                bit += 1;
            }
            masks
        };
        let (present, repeated) = (self.before.present.0, self.before.repeated.0);
        let left = present ^ K::ONE << self.cut.lengths().0 | repeated;
        Lengths(left & K::truncated(WITH_BIT[self.nim_sum.ilog2() as usize % 8].cast_signed()))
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

    /// The position after `reply`.
    #[inline(always)]
    pub fn after(&self, reply: Cut) -> (Key<K>, Pairs) {
        let (run, long, short) = self.cut.lengths();
        let key = apply(reply, self.key, |length| {
            let is_shorter = |piece: usize| usize::from((0 < piece) & (piece < length));
            usize::from(self.before.shorter[length % LENGTHS])
                + is_shorter(long)
                + is_shorter(short)
                - is_shorter(run)
        });
        (key, pairs_of(key, set_bits_after(reply, self.set_bits)))
    }
}

#[cfg(test)]
mod tests;
