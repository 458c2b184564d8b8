//! The pair bound: how much a position with nim-sum zero must cost its mover (docs/search.md).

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairs {
    /// Half the set bits of all runs, plus the credits of their couples.
    pub count: usize,
    /// The length of the longest run in binary digits, and 1 if there is none.
    pub digits: usize,
}

impl Pairs {
    /// `runs` are shortest first, with nim-sum zero.
    pub fn of(runs: impl Iterator<Item = usize> + Clone) -> Self {
        let (set_bits, all_bits) = runs
            .clone()
            .fold((0, 1), |(count, all), run| (count + run.count_ones() as usize, all | run));
        let mut count = set_bits / 2;
        for_each_couple(runs, |couple| count += couple.credit());
        Self { count, digits: all_bits.ilog2() as usize + 1 }
    }

    /// What the other side is sure to keep after a round in which the mover made `gifts` new pairs.
    pub fn after_round(self, gifts: usize) -> Self {
        Self { count: (self.count + gifts).saturating_sub(1), ..self }
    }

    /// The pairs beyond one for each digit.
    fn spare(self) -> usize {
        self.count.saturating_sub(self.digits)
    }

    /// The pair bound, for a position within the size limit of `W`.
    #[inline(always)]
    pub fn least_excess<W: Word>(self) -> W {
        static BY_SPARE: [[i128; 8]; 64] = {
            let (mut table, mut digits) = ([[0i128; 8]; 64], 1);
            while digits < 8 {
                table[1][digits] = with_one_spare(digits);
                let mut spare = 2;
                while spare < 64 {
                    let kept = table[spare - 1][digits].saturating_mul(4);
                    table[spare][digits] = kept.saturating_add(1 << (digits - 1));
                    spare += 1;
                }
                digits += 1;
            }
            table
        };
        W::truncated(BY_SPARE[self.spare() % 64][self.digits % 8])
    }

    /// Three times the pair bound, at any size.
    pub fn thrice_least_excess(self) -> Score {
        let Some(further) = self.spare().checked_sub(1) else { return Score::ZERO };
        let top_bit = 1 << (self.digits - 1);
        let first = Score::from(3 * with_one_spare(self.digits) + top_bit);
        first * Score::doubled(1, 2 * further) - top_bit.into()
    }
}

/// The pair bound with one spare pair. Each further one multiplies it by 4 and adds the top bit.
const fn with_one_spare(digits: usize) -> i128 {
    match digits {
        1 => 1,
        2 => 3,
        3 => 11,
        _ => 5 << (digits - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::plain::{self, Excesses, most_pairs, zero_shapes};

    /// With the best coupling, since the theorem holds for any.
    fn best_pairs(runs: &[usize]) -> Pairs {
        Pairs { count: most_pairs(runs), ..Pairs::of(runs.iter().copied()) }
    }

    /// Whether the excess is `least` or more, by its definition.
    fn reaches(runs: &[usize], least: i128) -> bool {
        let half = runs.iter().sum::<usize>() as i128 / 2;
        let costs_enough = |cut: crate::search::cut::Cut| {
            let (between, still) =
                (plain::after(runs, cut), least - half + i128::from(cut.marked()));
            let is_enough = |reply| reaches(&plain::after(&between, reply), (still + 3) >> 2);
            still <= 0 || plain::replies(&between).into_iter().any(is_enough)
        };
        least <= 0 || !runs.is_empty() && plain::every_cut(runs).all(costs_enough)
    }

    /// This is part of the proof in docs/search.md, which starts its induction from these cases.
    #[test]
    fn the_base_cases_of_the_pair_bound_hold() {
        let set_bits = |runs: &[usize]| runs.iter().map(|run| run.count_ones()).sum::<u32>();
        let shapes = zero_shapes(15, |runs| set_bits(runs) <= 10);
        let one_spare = (1..=4).map(|digits| (digits + 1, digits, with_one_spare(digits)));
        for (count, digits, least) in one_spare.chain([(4, 4, 4)]) {
            let is_case =
                |runs: &&Vec<usize>| runs.len() >= 4 && best_pairs(runs) == Pairs { count, digits };
            let cases: Vec<_> = shapes.iter().filter(is_case).collect();
            assert!(cases.iter().all(|runs| reaches(runs, least)), "{count} {digits}");
            let is_tight = !cases.iter().all(|runs| reaches(runs, least + 1));
            assert_eq!(is_tight, count > digits, "{count} {digits}");
        }
    }

    #[test]
    fn the_pair_bound_holds_on_every_small_position() {
        let mut excesses = Excesses::default();
        for runs in zero_shapes(24, |runs| runs.iter().sum::<usize>() + runs.len() <= 49) {
            assert!(excesses.of(&runs) >= best_pairs(&runs).least_excess(), "{runs:?}");
        }
    }

    #[test]
    fn the_table_agrees_with_the_formula_and_is_monotonic_as_the_proof_needs() {
        let bound = |count, digits| Pairs { count, digits }.least_excess::<i128>();
        for (count, digits) in (1..60).flat_map(|count| (1..8).map(move |digits| (count, digits))) {
            let least = bound(count, digits);
            assert_eq!(Pairs { count, digits }.thrice_least_excess(), (3 * least).into());
            assert!(least >= bound(count - 1, digits));
            assert!(digits == 1 || least <= 4 * bound(count - 1, digits - 1));
            assert!(digits == 1 || least <= bound(count, digits - 1));
        }
    }
}
