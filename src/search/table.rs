//! What is known of positions, shared by all threads.

use std::{
    array, iter,
    sync::atomic::{
        AtomicI64, AtomicU8, AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

use super::{Excess, UNBOUNDED, key::Key};

/// Proved bounds on the excess of a position with nim-sum zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub low: Excess,
    pub high: Excess,
    /// The logarithm of what it cost to find, so that the cheaper entry gives way.
    pub effort: u8,
}

impl Entry {
    pub const UNKNOWN: Self = Self { low: 0, high: UNBOUNDED, effort: 0 };

    fn joined(self, older: Self) -> Self {
        Self {
            low: self.low.max(older.low),
            high: self.high.min(older.high),
            effort: self.effort.max(older.effort),
        }
    }
}

const SLOTS: usize = 2;

/// One cache line, under a sequence lock: `version` is odd during a write, and a reader that sees
/// it change drops what it read. Nobody waits, since a lost entry only costs time.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    version: AtomicU64,
    keys: [AtomicU64; SLOTS],
    lows: [AtomicI64; SLOTS],
    highs: [AtomicI64; SLOTS],
    efforts: [AtomicU8; SLOTS],
}

impl Bucket {
    fn key(&self, slot: usize) -> Key {
        Key(self.keys[slot].load(Relaxed))
    }

    fn read(&self, slot: usize) -> Entry {
        Entry {
            low: self.lows[slot].load(Relaxed),
            high: self.highs[slot].load(Relaxed),
            effort: self.efforts[slot].load(Relaxed),
        }
    }

    fn write(&self, slot: usize, key: Key, entry: Entry) {
        self.keys[slot].store(key.0, Relaxed);
        self.lows[slot].store(entry.low, Relaxed);
        self.highs[slot].store(entry.high, Relaxed);
        self.efforts[slot].store(entry.effort, Relaxed);
    }
}

/// A cache of [`Entry`] by full key. The empty position, whose key marks a free slot, has none.
pub struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    /// The largest within `bytes`, but at least one bucket. `None` if the system has no room.
    pub fn new(bytes: usize) -> Option<Self> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        buckets.extend(iter::repeat_with(Bucket::default).take(count));
        Some(Self { buckets })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    pub fn slots(&self) -> usize {
        self.buckets.len() * SLOTS
    }

    fn bucket(&self, key: Key) -> &Bucket {
        let place = (u128::from(key.scattered()) * self.buckets.len() as u128) >> 64;
        &self.buckets[place as usize]
    }

    pub fn get(&self, key: Key) -> Entry {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let Some(slot) = (0..SLOTS).find(|&slot| bucket.key(slot) == key) else {
            return Entry::UNKNOWN;
        };
        let entry = bucket.read(slot);
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        if is_whole && key.0 != 0 { entry } else { Entry::UNKNOWN }
    }

    /// Adds `entry` to what is known of `key`.
    pub fn put(&self, key: Key, entry: Entry) {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let held: [Entry; SLOTS] = array::from_fn(|slot| bucket.read(slot));
        match (0..SLOTS).find(|&slot| bucket.key(slot) == key) {
            Some(slot) => bucket.write(slot, key, entry.joined(held[slot])),
            None => bucket.write(usize::from(held[1].effort < held[0].effort), key, entry),
        }
        bucket.version.store(version + 2, Release);
    }

    pub fn copy_into(&self, other: &Self) {
        for bucket in &self.buckets {
            for slot in (0..SLOTS).filter(|&slot| bucket.key(slot).0 != 0) {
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
        let entry = |key: u64| Entry { low: key as Excess, high: 3 * key as Excess, effort: 1 };
        let fight = |first: u64| {
            let mut found = 0;
            for key in (first..first + 4).cycle().take(300_000) {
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
