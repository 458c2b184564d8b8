//! Classifying 64 bytes at a time.

use wide::u8x16;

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
    #[inline]
    pub(super) fn read(bytes: &[u8]) -> Self {
        bytes.first_chunk().map_or_else(|| Self::read_padded(bytes), Self::read_whole)
    }

    #[cold]
    fn read_padded(bytes: &[u8]) -> Self {
        let mut padded = [0; BLOCK];
        padded[..bytes.len()].copy_from_slice(bytes);
        Self::read_whole(&padded)
    }

    // 16 lanes are what every x86-64 and 64-bit Arm machine has.
    #[inline]
    fn read_whole(bytes: &[u8; BLOCK]) -> Self {
        const LOWER_CASE: u8 = b'x' ^ b'X';
        let (mut empty, mut is_box) = (0, 0);
        for (index, &lanes) in bytes.as_chunks::<16>().0.iter().enumerate() {
            let lanes = u8x16::from_array(lanes);
            let dashes = lanes.simd_eq(u8x16::splat(b'-'));
            let marks = (lanes | u8x16::splat(LOWER_CASE)).simd_eq(u8x16::splat(b'x'));
            empty |= u64::from(dashes.to_bitmask()) << (16 * index);
            is_box |= u64::from((dashes | marks).to_bitmask()) << (16 * index);
        }
        Self { boxes: is_box.trailing_ones() as usize, empty: empty & !is_box.wrapping_add(1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_a_byte_at_a_time() {
        let mut random = fastrand::Rng::with_seed(1);
        for (byte, place) in (0..=255).flat_map(|byte| (0..70).map(move |place| (byte, place))) {
            let mut bytes: Vec<u8> = (0..70).map(|_| b"--Xx"[random.usize(..4)]).collect();
            bytes[place] = byte;
            bytes.truncate(random.usize(place..200));
            let boxes = bytes.iter().take(BLOCK).take_while(|b| b"-Xx".contains(b)).count();
            let empty = (0..boxes).map(|i| u64::from(bytes[i] == b'-') << i).sum();
            assert_eq!(Block::read(&bytes), Block { boxes, empty }, "{bytes:?}");
        }
    }
}
