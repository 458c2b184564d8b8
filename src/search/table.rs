//! What is known of positions, shared by all threads.
//!
//! Most positions that are looked up are not in the table, and a read from a large array is slow.
//! So each slot has a short label in a small array, and a slot is read only if its label fits.

use std::{
    iter,
    sync::atomic::{
        AtomicU16, AtomicU32,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

use super::{cut::LoserMoves, key::Key, word::Word};

/// Bounds on the excess of a position with nim-sum zero. They are proved, except for the `low` of a
/// limited game. A `high` of `UNBOUNDED` is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<W> {
    pub low: W,
    pub high: W,
}

impl<W: Word> Entry<W> {
    pub const UNKNOWN: Self = Self { low: W::ZERO, high: W::UNBOUNDED };

    pub fn at_least(low: W) -> Self {
        Self { low, ..Self::UNKNOWN }
    }

    pub fn at_most(high: W) -> Self {
        Self { high, ..Self::UNKNOWN }
    }

    /// The result of a search with this window, if the bounds make that search needless. As `beta`
    /// is `UNBOUNDED` at most, a result of `UNBOUNDED` counts only as a lower bound.
    #[inline(always)]
    pub fn settles(self, (alpha, beta): (W, W)) -> Option<W> {
        debug_assert!(alpha < beta && beta <= W::UNBOUNDED);
        if self.high <= alpha.max(self.low) {
            Some(self.high)
        } else {
            (self.low >= beta).then_some(self.low)
        }
    }
}

/// What an entry is filed under: a position, and the number of a game that is played on it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Name<W> {
    key: Key<W>,
    game: u16,
}

impl<W> Name<W> {
    #[inline(always)]
    fn new(key: Key<W>, moves: LoserMoves) -> Self {
        match moves {
            LoserMoves::All => Self { key, game: 0 },
            LoserMoves::WholeRuns { lengths } => Self { key, game: 1 + u16::from(lengths) },
        }
    }
}

/// A name and its entry, under a sequence lock: `version` is odd during a write, and a reader that
/// sees it change drops what it read. Nobody waits: a lost entry only costs time.
struct Slot<W: Word> {
    version: AtomicU32,
    game: AtomicU16,
    key: W::Shared,
    low: W::Shared,
    high: W::Shared,
}

impl<W: Word> Slot<W> {
    fn new() -> Self {
        let word = W::Shared::default;
        Self { version: 0.into(), game: 0.into(), key: word(), low: word(), high: word() }
    }

    /// What the slot holds, which may be torn unless the caller is its only writer.
    #[inline(always)]
    fn contents(&self) -> (Name<W>, Entry<W>) {
        let name = Name { key: Key(W::load(&self.key)), game: self.game.load(Relaxed) };
        (name, Entry { low: W::load(&self.low), high: W::load(&self.high) })
    }

    #[inline(always)]
    fn get(&self, name: Name<W>) -> Entry<W> {
        let version = self.version.load(Acquire);
        let (held_name, entry) = self.contents();
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && self.version.load(Relaxed) == version;
        if is_whole && held_name == name && name.key != Key::EMPTY { entry } else { Entry::UNKNOWN }
    }

    fn put(&self, name: Name<W>, entry: Entry<W>) {
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (held_name, held) = self.contents();
        let known = if held_name == name { held } else { Entry::UNKNOWN };
        name.key.0.store(&self.key);
        self.game.store(name.game, Relaxed);
        entry.low.max(known.low).store(&self.low);
        entry.high.min(known.high).store(&self.high);
        self.version.store(version.wrapping_add(2), Release);
    }
}

/// The low bits of a label are a tag, from the hash of the slot's key. The high bits are the
/// logarithm of the positions that its entry took to find, so that the cheapest entry gives way.
/// A label only says where to look: a wrong one can lose an entry, but never give a wrong one.
const TAG_BITS: u32 = 11;
const TAG: u16 = (1 << TAG_BITS) - 1;

/// How many slots a key may choose from.
const WAYS: usize = 4;

/// A cache of [`Entry`] by full key. The empty position, whose key marks a free slot, has none.
pub struct Table<W: Word> {
    labels: Vec<[AtomicU16; WAYS]>,
    slots: Vec<[Slot<W>; WAYS]>,
}

impl<W: Word> Table<W> {
    pub const BUCKET_BYTES: usize = WAYS * (size_of::<AtomicU16>() + size_of::<Slot<W>>());

    /// The largest within `bytes`, but at least one bucket. `None` if the system has no room.
    pub fn new(bytes: usize) -> Option<Self> {
        let buckets = (bytes / Self::BUCKET_BYTES).max(1);
        let slots = filled(buckets, || [(); WAYS].map(|()| Slot::new()))?;
        Some(Self { labels: filled(buckets, Default::default)?, slots })
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * Self::BUCKET_BYTES
    }

    /// Whether two thirds of the slots are taken, judging by the first few.
    pub fn is_crowded(&self) -> bool {
        let sample = self.labels[..self.labels.len().min(32)].as_flattened();
        3 * sample.iter().filter(|label| label.load(Relaxed) != 0).count() >= 2 * sample.len()
    }

    /// The bucket of `name`, and its tag. A position's games share a bucket, so that one read from
    /// memory finds them all.
    #[inline(always)]
    fn place(&self, name: Name<W>) -> (usize, u16) {
        let hash = name.key.hash();
        let bucket = (u128::from(hash) * self.labels.len() as u128) >> 64;
        // The low bits of the hash are mixed least, and the high ones pick the bucket.
        (bucket as usize, ((hash >> 24) as u16 ^ name.game) & TAG)
    }

    #[inline(always)]
    pub fn get(&self, key: Key<W>, moves: LoserMoves) -> Entry<W> {
        let name = Name::new(key, moves);
        let (bucket, tag) = self.place(name);
        let way = self.labels[bucket].iter().position(|label| label.load(Relaxed) & TAG == tag);
        way.map_or(Entry::UNKNOWN, |way| self.slots[bucket][way].get(name))
    }

    /// Adds `entry`, which took a search of `positions` to find, to what is known of `key` in the
    /// game in which the loser has these `moves`.
    pub fn put(&self, key: Key<W>, moves: LoserMoves, entry: Entry<W>, positions: u64) {
        let effort = (positions.ilog2() as u16 + 1).min(u16::MAX >> TAG_BITS);
        self.put_with_effort(Name::new(key, moves), entry, effort);
    }

    fn put_with_effort(&self, name: Name<W>, entry: Entry<W>, effort: u16) {
        let (bucket, tag) = self.place(name);
        let labels = self.labels[bucket].each_ref().map(|label| label.load(Relaxed));
        let label = effort << TAG_BITS | tag;
        let (way, label) = match labels.iter().position(|held| held & TAG == tag) {
            Some(way) => (way, label.max(labels[way])),
            None => ((0..WAYS).min_by_key(|&way| labels[way]).expect("there are ways"), label),
        };
        self.slots[bucket][way].put(name, entry);
        self.labels[bucket][way].store(label, Relaxed);
    }

    /// No other thread may be using this table.
    pub fn copy_into(&self, other: &Self) {
        for (slot, label) in iter::zip(self.slots.as_flattened(), self.labels.as_flattened()) {
            let (name, entry) = slot.contents();
            if name.key != Key::EMPTY {
                other.put_with_effort(name, entry, label.load(Relaxed) >> TAG_BITS);
            }
        }
    }
}

/// `None` if the system has no room.
fn filled<T>(count: usize, item: impl FnMut() -> T) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).ok()?;
    items.extend(iter::repeat_with(item).take(count));
    Some(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_fighting_over_one_bucket_never_read_another_keys_bounds() {
        let table = Table::new(0).unwrap();
        let entry = |key: i128| Entry { low: key, high: 3 * key };
        let fight = |first: i128| {
            let mut found = 0;
            // Both halves of each word differ, so that a torn read would show.
            for key in (first..first + 8).map(|key| key << 64 | key).cycle().take(300_000) {
                table.put(Key(key), LoserMoves::All, entry(key), 1);
                let read = table.get(Key(key), LoserMoves::All);
                assert!(read == entry(key) || read == Entry::UNKNOWN);
                found += usize::from(read == entry(key));
            }
            found
        };
        let found = std::thread::scope(|scope| {
            let other = scope.spawn(|| fight(1));
            fight(3) + other.join().unwrap()
        });
        assert!(found > 0);
    }
}
