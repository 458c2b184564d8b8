//! Which positions are *firm*: those in which the loser cannot steer toward a cheap ending, so that
//! a higher pair bound holds. docs/search.md defines hollow and rich couples, and has the proof.

use super::{
    key::Key,
    lookup::{self, BitCounts, ones},
    pairs::{Couple, for_each_couple},
    word::Word,
};

/// Whether the position of `key` is firm. Its longest run has `digits` binary digits.
///
/// `bit_counts` may count a run that `key` lacks, which is then in no couple.
pub fn is_firm<K: Word>(key: Key<K>, bit_counts: BitCounts, digits: usize) -> bool {
    if digits < 4 {
        return false;
    }
    let is_top = |couple: Couple| couple.0 >> (digits - 1) == 1;
    let (mut any_hollow, mut in_top_couples) = (false, BitCounts::default());
    for_each_couple(key.long_runs(), |couple| {
        any_hollow |= is_hollow(couple);
        if is_top(couple) {
            in_top_couples = in_top_couples + BitCounts::of(couple.0) + BitCounts::of(couple.1);
        }
    });
    let are_top_couples_rich = || {
        let is_plentiful = |bit| bit_counts.get(bit) / 2 > in_top_couples.get(bit);
        let plentiful = usize::from(is_plentiful(0)) | usize::from(is_plentiful(1)) << 1;
        let mut all_rich = in_top_couples.get(digits - 1) == bit_counts.get(digits - 1);
        for_each_couple(key.long_runs(), |couple| {
            all_rich &= !is_top(couple) || is_rich(couple, plentiful);
        });
        all_rich
    };
    match digits {
        5 => !any_hollow || are_top_couples_rich(),
        6 => !any_hollow && are_top_couples_rich(),
        _ => are_top_couples_rich(),
    }
}

/// Whether `couple` has five digits and a credit, and neither of its runs has the bit 8.
fn is_hollow(couple: Couple) -> bool {
    (couple.0 | couple.1) >> 3 == 0b10 && lookup::credit(couple.0, couple.1) > 0
}

/// Whether the credit of `couple` would be higher if the `plentiful` bits were free too.
fn is_rich(couple: Couple, plentiful: usize) -> bool {
    ones(couple.free_bits() | plentiful) > ones(couple.free_bits()).max(1)
}
