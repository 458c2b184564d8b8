//! The integers that hold a key or an excess: 64, 128 or 256 bits, by the size of the position.

use std::{
    fmt::Debug,
    ops::{Add, BitAnd, BitOr, BitXor, Neg, Not, Shl, Shr, Sub},
    sync::atomic::{AtomicI64, Ordering::Relaxed},
};

use i256::I256;

/// A signed integer that holds the key and the excess of every position of [`Self::MOST_BOXES`].
pub trait Word:
    Copy
    + 'static
    + Ord
    + Debug
    + Send
    + Sync
    + From<u8>
    + Into<I256>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// docs/search.md proves that nothing overflows in positions that fit in this many boxes.
    const MOST_BOXES: usize;
    /// The cap on bounds and windows. It is more than any excess within [`Self::MOST_BOXES`], and
    /// small enough that four times it still fits.
    const UNBOUNDED: Self;

    /// A word that threads share. A read may be torn; the table detects that.
    type Shared: Default + Send + Sync;

    fn load(shared: &Self::Shared) -> Self;
    fn store(self, shared: &Self::Shared);

    /// As many of the low bits of `value` as fit.
    fn low_bits_of(value: I256) -> Self;

    /// The place of the lowest set bit of a word that is not 0.
    fn bottom_bit(self) -> usize;

    /// The place of the highest set bit of a positive word.
    fn top_bit(self) -> usize;

    /// A third of a word that is not negative, rounded down. There is no general division, since
    /// the `i256` crate gets some long ones wrong.
    fn third(self) -> Self;

    /// The same number in another word, which it must fit.
    #[inline(always)]
    fn converted<Other: Word>(self) -> Other {
        let other = Other::low_bits_of(self.into());
        debug_assert!(other.into() == self.into());
        other
    }

    /// The same number in another word, or that word's `UNBOUNDED` if it is higher.
    #[inline(always)]
    fn capped<Other: Word>(self) -> Other {
        if self.is_within::<Other>() { self.converted() } else { Other::UNBOUNDED }
    }

    /// Whether it is no higher than the `UNBOUNDED` of `Other`.
    #[inline(always)]
    fn is_within<Other: Word>(self) -> bool {
        size_of::<Other>() > size_of::<Self>() || self <= Other::UNBOUNDED.converted()
    }
}

/// Runs `$body` with `$word` as the narrowest word in which `$number` is `UNBOUNDED` at most.
macro_rules! in_narrowest_word {
    ($number:expr, |$word:ident| $body:expr) => {{
        let number = $number;
        if number.is_within::<i64>() {
            type $word = i64;
            $body
        } else if number.is_within::<i128>() {
            type $word = i128;
            $body
        } else {
            type $word = i256::I256;
            $body
        }
    }};
}
pub(super) use in_narrowest_word;

/// The methods that read the same for every word.
macro_rules! common_methods {
    () => {
        #[inline(always)]
        fn third(self) -> Self {
            self / Self::from(3_u8)
        }

        #[inline(always)]
        fn bottom_bit(self) -> usize {
            debug_assert!(self != Self::ZERO);
            self.trailing_zeros() as usize
        }

        #[inline(always)]
        fn top_bit(self) -> usize {
            debug_assert!(self > Self::ZERO);
            (Self::BITS - 1 - self.leading_zeros()) as usize
        }
    };
}

impl Word for i64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const MOST_BOXES: usize = 120;
    const UNBOUNDED: Self = 1 << 60;

    type Shared = AtomicI64;

    fn load(shared: &AtomicI64) -> Self {
        shared.load(Relaxed)
    }

    fn store(self, shared: &AtomicI64) {
        shared.store(self, Relaxed);
    }

    fn low_bits_of(value: I256) -> Self {
        value.as_i64()
    }

    common_methods!();
}

impl Word for i128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const MOST_BOXES: usize = 240;
    const UNBOUNDED: Self = 1 << 120;

    type Shared = [AtomicI64; 2];

    fn load([low, high]: &Self::Shared) -> Self {
        Self::from(high.load(Relaxed)) << 64 | Self::from(low.load(Relaxed).cast_unsigned())
    }

    fn store(self, [low, high]: &Self::Shared) {
        low.store(self as i64, Relaxed);
        high.store((self >> 64) as i64, Relaxed);
    }

    fn low_bits_of(value: I256) -> Self {
        value.as_i128()
    }

    common_methods!();
}

impl Word for I256 {
    const ZERO: Self = Self::from_u8(0);
    const ONE: Self = Self::from_u8(1);
    const MOST_BOXES: usize = 500;
    const UNBOUNDED: Self = Self::ONE.wrapping_shl(250);

    type Shared = [AtomicI64; 4];

    fn load(shared: &Self::Shared) -> Self {
        Self::from_le_u64(shared.each_ref().map(|part| part.load(Relaxed).cast_unsigned()))
    }

    fn store(self, shared: &Self::Shared) {
        for (part, bits) in shared.iter().zip(self.to_le_u64()) {
            part.store(bits.cast_signed(), Relaxed);
        }
    }

    fn low_bits_of(value: I256) -> Self {
        value
    }

    common_methods!();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_third_of_the_widest_word_leaves_a_remainder_below_three() {
        let mut random = fastrand::Rng::with_seed(1);
        for shift in (0..256_usize).cycle().take(20_000) {
            let limbs =
                [(); 4].map(|()| random.choice([0, u64::MAX, random.clone().u64(..)]).unwrap());
            let whole = (I256::from_le_u64(limbs) & I256::MAX) >> shift;
            let third = whole.third();
            assert!(
                (I256::ZERO..I256::from(3)).contains(&(whole - third - third - third)),
                "{whole}"
            );
        }
    }
}
