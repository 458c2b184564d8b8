//! The integers that hold a key or an excess: `i64` for small positions, `i128` for the rest.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use num_traits::{ConstOne, ConstZero, PrimInt, Signed};

/// Wide enough for the key and the excess of every position of [`Self::MOST_BOXES`].
pub trait Word:
    PrimInt + Signed + ConstZero + ConstOne + From<u8> + Into<i128> + Send + Sync + 'static
{
    /// docs/search.md proves that nothing overflows within this.
    const MOST_BOXES: usize;
    /// More than any excess, and small enough to add to.
    const UNBOUNDED: Self;

    /// A word that threads share. A read may be torn; the table detects that.
    type Shared: Default + Send + Sync;

    fn load(shared: &Self::Shared) -> Self;
    fn store(self, shared: &Self::Shared);

    /// The low bits of `value`.
    fn truncated(value: i128) -> Self;

    /// The place of the highest set bit of a positive word.
    #[inline(always)]
    fn top_bit(self) -> usize {
        size_of::<Self>() * 8 - 1 - self.leading_zeros() as usize
    }
}

impl Word for i64 {
    const MOST_BOXES: usize = 120;
    const UNBOUNDED: Self = 1 << 60;

    type Shared = AtomicI64;

    fn load(shared: &AtomicI64) -> Self {
        shared.load(Relaxed)
    }

    fn store(self, shared: &AtomicI64) {
        shared.store(self, Relaxed);
    }

    fn truncated(value: i128) -> Self {
        value as Self
    }
}

impl Word for i128 {
    const MOST_BOXES: usize = 240;
    const UNBOUNDED: Self = 1 << 120;

    type Shared = [AtomicI64; 2];

    fn load([low, high]: &[AtomicI64; 2]) -> Self {
        Self::from(high.load(Relaxed)) << 64 | Self::from(low.load(Relaxed).cast_unsigned())
    }

    fn store(self, [low, high]: &[AtomicI64; 2]) {
        low.store(self as i64, Relaxed);
        high.store((self >> 64) as i64, Relaxed);
    }

    fn truncated(value: i128) -> Self {
        value
    }
}
