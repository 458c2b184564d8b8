//! The **worth** of a move is what it and all later play add to the mover's lead, in units of this
//! turn's multiplier, or of 1 for an opening.

use i256::I256;

use super::{cut::Cut, root::Root, word::Word};

pub type Worth = I256;

/// More than any worth, which is at most 12 times an excess and a few boxes.
pub const UNBOUNDED: Worth = I256::ONE.wrapping_shl(253);

/// How the worth of a cut follows from the excess that is left once the nim-sum is next zero.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The worth if that excess is 0.
    base: Worth,
    /// Each unit of excess counts 3, doubled this many times.
    doublings: usize,
    /// Whether the cut makes the nim-sum zero, so that the excess counts for the mover.
    is_winners: bool,
}

impl Scale {
    #[inline(always)]
    pub fn of(root: &Root, cut: Cut) -> Self {
        let boxes_left = (root.empty_boxes - cut.marked()) as i64;
        let (scored, doublings) = if root.is_opening { (0, 0) } else { (cut.marked() as i64, 1) };
        if root.nim_sum == cut.change() {
            let base = scored + ((boxes_left / 2) << doublings);
            Self { base: base.into(), doublings, is_winners: true }
        } else {
            let base = scored - (boxes_left << doublings);
            Self { base: base.into(), doublings: doublings + 1, is_winners: false }
        }
    }

    #[inline(always)]
    pub fn worth<W: Word>(self, excess: W) -> Worth {
        let from_excess = thrice(excess) << self.doublings;
        if self.is_winners { self.base + from_excess } else { self.base - from_excess }
    }

    /// The window for the excess, from the one for the worth.
    #[inline(always)]
    pub fn excess_window<W: Word>(self, (alpha, beta): (Worth, Worth)) -> (W, W) {
        let Self { base, doublings, is_winners } = self;
        let (low, high) =
            if is_winners { (alpha - base, beta - base) } else { (base - beta, base - alpha) };
        let (low, high) = (low >> doublings, -(-high >> doublings));
        // Dividing in the word itself is much quicker for the narrow one.
        let limit = thrice(W::UNBOUNDED);
        let third = |thrice: Worth| thrice.clamp(Worth::ZERO, limit).converted::<W>().third();
        (third(low + Worth::from(3)) - W::ONE, third(high + Worth::from(2)))
    }
}

#[inline(always)]
fn thrice<W: Word>(excess: W) -> Worth {
    (excess + excess + excess).into()
}
