//! What is known of positions, shared by all threads.

use std::{
    array, iter,
    sync::atomic::{
        AtomicU8, AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

use super::{key::Key, word::Word};

/// Proved bounds on the excess of a position with nim-sum zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<W> {
    pub low: W,
    pub high: W,
    /// The logarithm of what it cost to find, so that the cheaper entry gives way.
    pub effort: u8,
}

impl<W: Word> Entry<W> {
    pub const UNKNOWN: Self = Self { low: W::ZERO, high: W::UNBOUNDED, effort: 0 };

    fn joined(self, older: Self) -> Self {
        Self {
            low: self.low.max(older.low),
            high: self.high.min(older.high),
            effort: self.effort.max(older.effort),
        }
    }
}

const SLOTS: usize = 2;

/// One cache line, or more for wider words, under a sequence lock: `version` is odd during a write,
/// and a reader that sees it change drops what it read. Nobody waits: a lost entry only costs time.
#[repr(align(64))]
struct Bucket<W: Word> {
    version: AtomicU64,
    keys: [W::Shared; SLOTS],
    lows: [W::Shared; SLOTS],
    highs: [W::Shared; SLOTS],
    efforts: [AtomicU8; SLOTS],
}

impl<W: Word> Bucket<W> {
    fn new() -> Self {
        let words = || array::from_fn(|_| W::Shared::default());
        let efforts = Default::default();
        Self { version: 0.into(), keys: words(), lows: words(), highs: words(), efforts }
    }

    fn key(&self, slot: usize) -> Key<W> {
        Key(W::load(&self.keys[slot]))
    }

    fn read(&self, slot: usize) -> Entry<W> {
        Entry {
            low: W::load(&self.lows[slot]),
            high: W::load(&self.highs[slot]),
            effort: self.efforts[slot].load(Relaxed),
        }
    }

    fn write(&self, slot: usize, key: Key<W>, entry: Entry<W>) {
        key.0.store(&self.keys[slot]);
        entry.low.store(&self.lows[slot]);
        entry.high.store(&self.highs[slot]);
        self.efforts[slot].store(entry.effort, Relaxed);
    }
}

/// A cache of [`Entry`] by full key. The empty position, whose key marks a free slot, has none.
pub struct Table<W: Word> {
    buckets: Vec<Bucket<W>>,
}

impl<W: Word> Table<W> {
    /// The largest within `bytes`, but at least one bucket. `None` if the system has no room.
    pub fn new(bytes: usize) -> Option<Self> {
        let count = (bytes / size_of::<Bucket<W>>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        buckets.extend(iter::repeat_with(Bucket::new).take(count));
        Some(Self { buckets })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket<W>>()
    }

    pub fn slots(&self) -> usize {
        self.buckets.len() * SLOTS
    }

    fn bucket(&self, key: Key<W>) -> &Bucket<W> {
        let place = (u128::from(key.hash()) * self.buckets.len() as u128) >> 64;
        &self.buckets[place as usize]
    }

    pub fn get(&self, key: Key<W>) -> Entry<W> {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let Some(slot) = (0..SLOTS).find(|&slot| bucket.key(slot) == key) else {
            return Entry::UNKNOWN;
        };
        let entry = bucket.read(slot);
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        if is_whole && key != Key::EMPTY { entry } else { Entry::UNKNOWN }
    }

    /// Adds `entry` to what is known of `key`.
    pub fn put(&self, key: Key<W>, entry: Entry<W>) {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let held: [Entry<W>; SLOTS] = array::from_fn(|slot| bucket.read(slot));
        match (0..SLOTS).find(|&slot| bucket.key(slot) == key) {
            Some(slot) => bucket.write(slot, key, entry.joined(held[slot])),
            None => bucket.write(usize::from(held[1].effort < held[0].effort), key, entry),
        }
        bucket.version.store(version + 2, Release);
    }

    pub fn copy_into(&self, other: &Self) {
        for bucket in &self.buckets {
            for slot in (0..SLOTS).filter(|&slot| bucket.key(slot) != Key::EMPTY) {
                other.put(bucket.key(slot), bucket.read(slot));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_fighting_over_one_bucket_never_read_another_keys_bounds() {
        let table = Table::new(0).unwrap();
        let entry = |key: i128| Entry { low: key, high: 3 * key, effort: 1 };
        let fight = |first: i128| {
            let mut found = 0;
            // Both halves of each word differ, so that a torn read would show.
            for key in (first..first + 4).map(|key| key << 64 | key).cycle().take(300_000) {
                table.put(Key(key), entry(key));
                let read = table.get(Key(key));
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
