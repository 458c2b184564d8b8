//! The pair bound: how much a position with nim-sum zero must cost its mover (docs/search.md).

use super::Excess;

/// Two runs with the same top bit.
#[derive(Clone, Copy)]
pub struct Couple(pub usize, pub usize);

impl Couple {
    /// The bits below the top that neither run has.
    pub const fn free_bits(self) -> usize {
        !(self.0 | self.1) & ((1 << self.0.ilog2()) - 1)
    }

    /// The pairs that the other side can still make of them.
    pub const fn credit(self) -> usize {
        self.free_bits().count_ones().saturating_sub(1) as usize
    }
}

/// Couples neighbours among `runs`, which are shortest first.
pub fn for_each_couple(runs: impl Iterator<Item = usize>, mut visit: impl FnMut(Couple)) {
    let mut single = 0;
    for run in runs {
        if single ^ run < single {
            visit(Couple(single, run));
            single = 0;
        } else {
            single = run;
        }
    }
}

/// The two counts that the bound rests on.
#[derive(Clone, Copy)]
pub struct Pairs {
    /// Half the set bits of all runs, plus the credits of their couples.
    pub count: usize,
    /// The length of the longest run in binary digits.
    pub digits: usize,
}

impl Pairs {
    /// `runs` are shortest first, with nim-sum zero.
    pub fn of(runs: impl Iterator<Item = usize> + Clone) -> Self {
        let (set_bits, all_bits) = runs
            .clone()
            .fold((0, 0), |(count, all), run| (count + run.count_ones() as usize, all | run));
        let mut count = set_bits / 2;
        for_each_couple(runs, |couple| count += couple.credit());
        Self { count, digits: (usize::BITS - all_bits.leading_zeros()) as usize }
    }

    /// What the other side is sure to keep after a round in which the mover made `gifts` new pairs.
    pub fn after_round(self, gifts: usize) -> Self {
        Self { count: (self.count + gifts).saturating_sub(1), ..self }
    }

    /// The pairs beyond one for each digit.
    pub fn spare(self) -> usize {
        self.count.saturating_sub(self.digits)
    }

    /// (4^spare - 1) / 3 * 2^(digits - 1), which the excess is at least.
    pub fn least_excess(self) -> Excess {
        const EVERY_OTHER_BIT: Excess = 0x5555_5555_5555_5555;
        (EVERY_OTHER_BIT & ((1 << (2 * self.spare())) - 1)) << self.digits >> 1
    }
}
