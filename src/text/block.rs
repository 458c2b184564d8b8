//! Classifying 64 bytes at a time, with the widest instructions that the processor has.
//!
//! The compiler uses those instructions only in code that is inlined into a `dispatch!`, which is
//! why the functions that read blocks are `#[inline(always)]`.

use fearless_simd::{prelude::*, u8x64};

pub(super) const BLOCK: usize = 64;

/// The boxes at the start of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    /// How many bytes, up to [`BLOCK`], are boxes before the first that is not.
    pub(super) boxes: usize,
    /// Bit `i` is set when box `i` is empty; bits from `boxes` up are clear.
    pub(super) empty: u64,
}

impl Block {
    #[inline(always)]
    pub(super) fn read<S: Simd>(simd: S, bytes: &[u8]) -> Self {
        const LOWER_CASE: u8 = b'x' ^ b'X';
        let lanes = match bytes.first_chunk::<BLOCK>() {
            Some(whole) => u8x64::from_slice(simd, whole),
            None => u8x64::from_slice(simd, &padded(bytes)),
        };
        let dashes = lanes.simd_eq(b'-');
        let is_box = (dashes | (lanes | LOWER_CASE).simd_eq(b'x')).to_bitmask();
        let empty = dashes.to_bitmask() & !is_box.wrapping_add(1);
        Self { boxes: is_box.trailing_ones() as usize, empty }
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; BLOCK] {
    let mut padded = [0; BLOCK];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd_levels::levels;

    #[test]
    fn a_block_is_classified_as_it_would_be_a_byte_at_a_time() {
        let mut random = fastrand::Rng::with_seed(1);
        for (byte, place) in (0..=255).flat_map(|byte| (0..70).map(move |place| (byte, place))) {
            let mut bytes: Vec<u8> = (0..70).map(|_| b"--Xx"[random.usize(..4)]).collect();
            bytes[place] = byte;
            bytes.truncate(random.usize(place..200));
            let boxes = bytes.iter().take(BLOCK).take_while(|b| b"-Xx".contains(b)).count();
            let empty = (0..boxes).map(|i| u64::from(bytes[i] == b'-') << i).sum();
            for level in levels() {
                let block = fearless_simd::dispatch!(level, simd => Block::read(simd, &bytes));
                assert_eq!(block, Block { boxes, empty }, "{level:?} {bytes:?}");
            }
        }
    }
}
