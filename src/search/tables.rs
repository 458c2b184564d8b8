//! A table for each width of word, and how they grow within one limit on memory.

use std::any::Any;

use i256::I256;

use super::{
    cut::LoserMoves,
    key::Key,
    table::{Entry, Table},
    word::Word,
};

const FIRST_TABLE_BYTES: usize = 64 << 10;

/// Most positions of a search fit a narrow word, whose table is the quickest and holds the most.
pub struct Tables {
    /// The bytes that all may take. While one grows, its old and its new size both count.
    memory: usize,
    narrow: Table<i64>,
    middle: Table<i128>,
    wide: Table<I256>,
}

impl Tables {
    pub fn new(memory: usize) -> Self {
        fn small<W: Word>(bytes: usize) -> Table<W> {
            Table::new(bytes).expect("the first tables are small")
        }
        let narrow = small(FIRST_TABLE_BYTES.min(memory / 2));
        Self { memory, narrow, middle: small(0), wide: small(0) }
    }

    #[inline(always)]
    pub fn of<W: Word>(&self) -> &Table<W> {
        let tables: [&dyn Any; 3] = [&self.narrow, &self.middle, &self.wide];
        tables.into_iter().find_map(<dyn Any>::downcast_ref).expect("every word has a table")
    }

    /// What a search in which the loser has these `moves` knows of `key`. The upper bound is always
    /// the real game's. The lower bound is proved only if `moves` is `All`.
    #[inline(always)]
    pub fn get<W: Word>(&self, key: Key<W>, moves: LoserMoves) -> Entry<W> {
        let real = self.of().get(key, LoserMoves::All);
        if moves == LoserMoves::All {
            return real;
        }
        Entry { low: real.low.max(self.of().get(key, moves).low), ..real }
    }

    fn bytes(&self) -> usize {
        self.narrow.bytes() + self.middle.bytes() + self.wide.bytes()
    }

    /// The size that the table of `W` should grow to, if it is crowded and there is room.
    fn next_bytes<W: Word>(&self) -> Option<usize> {
        let (bytes, free) = (self.of::<W>().bytes(), self.memory.saturating_sub(self.bytes()));
        let wanted = bytes.saturating_mul(4).max(FIRST_TABLE_BYTES).min(free);
        let next = wanted - wanted % Table::<W>::BUCKET_BYTES;
        (next > bytes + bytes / 4 && self.of::<W>().is_crowded()).then_some(next)
    }

    pub fn should_grow(&self) -> bool {
        self.next_bytes::<i64>()
            .or(self.next_bytes::<i128>())
            .or(self.next_bytes::<I256>())
            .is_some()
    }

    pub fn grow(&mut self) {
        self.grow_one(|tables| &mut tables.wide);
        self.grow_one(|tables| &mut tables.middle);
        self.grow_one(|tables| &mut tables.narrow);
    }

    fn grow_one<W: Word>(&mut self, table: fn(&mut Self) -> &mut Table<W>) {
        let Some(bytes) = self.next_bytes::<W>() else { return };
        match Table::new(bytes) {
            Some(larger) => {
                table(self).copy_into(&larger);
                *table(self) = larger;
            }
            None => self.memory = self.bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds entries until the table of `W` is crowded and cannot grow.
    fn fill<W: Word>(tables: &mut Tables) {
        let (memory, smallest) = (tables.memory, Tables::new(0).bytes());
        let mut key = W::ZERO;
        while !tables.of::<W>().is_crowded() {
            key = key + W::ONE;
            tables.of().put(Key(key), LoserMoves::All, Entry::at_least(key), 1);
            if tables.should_grow() {
                let (all, old) = (tables.bytes(), tables.of::<W>().bytes());
                tables.grow();
                let new = tables.of::<W>().bytes();
                assert!(tables.bytes() > all, "a search that halts for nothing would never end");
                assert!(new == old || all + new <= memory, "both sizes fit at once");
                assert_eq!(tables.get(Key(key), LoserMoves::All).low, key);
            }
        }
        assert!(tables.bytes() <= memory.max(smallest));
    }

    #[test]
    fn the_tables_start_small_and_together_grow_within_the_limit() {
        for memory in [0, 2000, 100 << 10, 1 << 20, 5 << 20] {
            let mut tables = Tables::new(memory);
            assert!(tables.bytes() <= FIRST_TABLE_BYTES + Tables::new(0).bytes());
            fill::<i128>(&mut tables);
            fill::<i64>(&mut tables);
            fill::<I256>(&mut tables);
            assert!(tables.bytes() >= memory / 2);
        }
    }

    #[test]
    fn a_limited_game_has_the_bounds_of_the_real_one_and_a_lower_bound_of_its_own() {
        let (tables, key) = (Tables::new(1 << 20), Key(0b11_i64));
        let [one, two] = [1, 2].map(|lengths| LoserMoves::WholeRuns { lengths });
        tables.of().put(key, LoserMoves::All, Entry { low: 3, high: 9 }, 1);
        tables.of().put(key, one, Entry::at_least(7), 1);
        assert_eq!(tables.get(key, one), Entry { low: 7, high: 9 });
        assert_eq!(tables.get(key, two), Entry { low: 3, high: 9 });
        assert_eq!(tables.get(key, LoserMoves::All), Entry { low: 3, high: 9 });
    }
}
