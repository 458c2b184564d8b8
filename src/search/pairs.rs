//! The pair bound: the least that a position with nim-sum zero must cost its mover. docs/search.md
//! defines pairs, couples, credits and firm positions, and has the proof.

use i256::I256;

use super::word::Word;
use crate::Score;

/// Two runs with the same top bit.
#[derive(Clone, Copy)]
pub struct Couple(pub usize, pub usize);

impl Couple {
    /// The bits below the top that neither run has.
    pub const fn free_bits(self) -> usize {
        !(self.0 | self.1) & ((1 << self.0.ilog2()) - 1)
    }

    /// How many new pairs the winner is sure to make of the free bits.
    pub const fn credit(self) -> usize {
        self.free_bits().count_ones().saturating_sub(1) as usize
    }
}

/// Couples neighbours among `runs`, which are shortest first.
#[inline(always)]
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

/// What the bound rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairs {
    /// Half the set bits of all runs, plus the credits of their couples.
    pub count: usize,
    /// The length of the longest run in binary digits, and 1 if there is none.
    pub digits: usize,
    /// Whether the position is known to be firm, which raises the bound.
    pub is_firm: bool,
}

impl Pairs {
    /// `runs` are shortest first, with nim-sum zero. This does not look whether they are firm.
    pub fn of(runs: impl Iterator<Item = usize> + Clone) -> Self {
        let (set_bits, all_bits) = runs
            .clone()
            .fold((0, 1), |(count, all), run| (count + run.count_ones() as usize, all | run));
        let mut count = set_bits / 2;
        for_each_couple(runs, |couple| count += couple.credit());
        Self { count, digits: all_bits.ilog2() as usize + 1, is_firm: false }
    }

    /// What the winner is sure to keep after a round.
    pub fn after_round(self) -> Self {
        Self { count: self.count.saturating_sub(1), ..self }
    }

    /// The pairs beyond one for each digit.
    fn spare(self) -> usize {
        self.count.saturating_sub(self.digits)
    }

    /// The pair bound, capped at `W::UNBOUNDED`.
    #[inline(always)]
    pub fn least_excess<W: Word>(self) -> W {
        static BOUNDS: [[BySpare; 8]; 2] = [by_digits(false), by_digits(true)];
        BOUNDS[usize::from(self.is_firm)][self.digits - 1][self.spare()].capped()
    }

    /// Three times the pair bound, at any size.
    pub fn thrice_least_excess(self) -> Score {
        let Some(further) = self.spare().checked_sub(1) else { return Score::ZERO };
        let top_bit = 1 << (self.digits - 1);
        let first = Score::from(3 * with_one_spare(self.digits, self.is_firm) + top_bit);
        first * Score::doubled(1, 2 * further) - top_bit.into()
    }
}

/// The pair bound with one spare pair.
const fn with_one_spare(digits: usize, is_firm: bool) -> i128 {
    match (digits, is_firm) {
        (1, _) => 1,
        (2, _) => 3,
        (3, _) => 11,
        (_, false) => 5 << (digits - 1),
        (4, true) => 44,
        (5, true) => 112,
        (6, true) => 448,
        (_, true) => 9 << (digits - 1),
    }
}

/// The pair bound for 0, 1, 2 and more spare pairs.
type BySpare = [I256; I256::MOST_BOXES / 4 + 1];

/// Each spare pair after the first multiplies the bound by 4 and adds the top bit.
const fn by_digits(is_firm: bool) -> [BySpare; 8] {
    let mut bounds: [BySpare; 8] = [[I256::ZERO; _]; _];
    let mut digits = 1;
    while digits <= bounds.len() {
        let by_spare = &mut bounds[digits - 1];
        let (mut spare, mut bound) = (1, I256::from_i128(with_one_spare(digits, is_firm)));
        while spare < by_spare.len() {
            // No position has the counts at which this cap applies.
            bound = if bound.lt_const(I256::UNBOUNDED) { bound } else { I256::UNBOUNDED };
            by_spare[spare] = bound;
            bound = bound.wrapping_shl(2).wrapping_add(I256::from_i128(1 << (digits - 1)));
            spare += 1;
        }
        digits += 1;
    }
    bounds
}

#[cfg(test)]
mod tests;
