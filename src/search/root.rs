//! The position that a question is about. Unlike the positions below it, its runs have places on a
//! board, its nim-sum may be anything, and it may be too long for a key.

use std::cmp::Reverse;

use i256::I256;

use super::{
    cut::Cut,
    key::Key,
    order::{order_score_of, rough_order_score},
    word::Word,
};
use crate::{Board, Move, Run};

/// The lengths of the runs of a position within the size limit, shortest first.
#[derive(Clone)]
pub struct Shape {
    lengths: [u16; I256::MOST_BOXES.div_ceil(2)],
    count: usize,
}

impl Shape {
    fn of(board: &Board) -> Self {
        let mut shape = Self { lengths: [0; _], count: 0 };
        board.runs().for_each(|run| shape.insert(run.length));
        shape
    }

    fn insert(&mut self, length: usize) {
        debug_assert!(length <= I256::MOST_BOXES);
        let mut place = self.count;
        while place > 0 && usize::from(self.lengths[place - 1]) > length {
            self.lengths[place] = self.lengths[place - 1];
            place -= 1;
        }
        self.lengths[place] = length as u16;
        self.count += 1;
    }

    fn runs(&self) -> impl Iterator<Item = usize> + Clone {
        self.lengths[..self.count].iter().map(|&length| length.into())
    }

    /// Each length once.
    fn lengths(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.lengths[..self.count].chunk_by(u16::eq).map(|equal| equal[0].into())
    }

    /// The cuts that make the nim-sum zero, given that it is `nim_sum`.
    pub fn zeroing_cuts(&self, nim_sum: usize) -> Vec<Cut> {
        let mut cuts = Vec::with_capacity(128);
        for run in self.lengths() {
            // Unlike `extend`, `for_each` lets the nested iterators run as plain loops.
            Cut::zeroing(run, nim_sum).for_each(|cut| cuts.push(cut));
        }
        cuts
    }

    pub fn after(&self, cut: Cut) -> Self {
        let (run, long, short) = cut.lengths();
        let place = self.runs().position(|length| length == run).expect("the cut is in a run");
        let mut after = self.clone();
        after.lengths.copy_within(place + 1..self.count, place);
        after.count -= 1;
        [long, short].into_iter().filter(|&piece| piece > 0).for_each(|piece| after.insert(piece));
        after
    }

    /// The nim-sum must be zero.
    pub fn key<W: Word>(&self) -> Key<W> {
        Key::of(self.runs())
    }

    /// The key after a cut that makes the nim-sum zero. This shape itself may be too long for one.
    pub fn key_after<W: Word>(&self, cut: Cut) -> Key<W> {
        let (run, long, short) = cut.lengths();
        let shorter = |length| self.runs().take_while(|&other| other < length).count();
        let place = shorter(run);
        let other = |index: usize| self.lengths[index + usize::from(index >= place)].into();
        let others = Key::of((0..self.count - 1).map(other));
        others.with(long, shorter(long)).with(short, shorter(short))
    }
}

pub struct Root<'a> {
    board: &'a Board,
    /// The move to be made is the opening, which scores nothing.
    pub is_opening: bool,
    pub shape: Shape,
    pub nim_sum: usize,
    pub empty_boxes: usize,
    /// How many boxes its runs take, one mark apart.
    pub packed_boxes: usize,
    /// The search will end before bounds on the way would be of use.
    pub is_quick: bool,
}

impl<'a> Root<'a> {
    /// `None` if `board` has no empty box, or if its runs do not fit in `size_limit` boxes.
    pub fn new(board: &'a Board, is_opening: bool, size_limit: usize) -> Option<Self> {
        let empty_boxes = board.empty_boxes();
        let packed_boxes = empty_boxes + board.runs().len().checked_sub(1)?;
        (packed_boxes <= size_limit).then(|| Self {
            board,
            is_opening,
            shape: Shape::of(board),
            nim_sum: board.nim_sum(),
            empty_boxes,
            packed_boxes,
            is_quick: empty_boxes <= 64,
        })
    }

    /// Every cut, sorted.
    pub fn cuts(&self) -> Vec<Cut> {
        self.shape.lengths().flat_map(Cut::all).collect()
    }

    /// The cuts to try first, the likeliest first. With nim-sum zero they are the whole runs, and
    /// otherwise they are all the cuts that may be best.
    pub fn candidates<W: Word>(&self) -> Vec<Cut> {
        if self.nim_sum == 0 {
            return self.shape.lengths().rev().map(Cut::whole).collect();
        }
        let mut cuts = self.shape.zeroing_cuts(self.nim_sum);
        if self.is_quick {
            cuts.sort_unstable_by_key(|&cut| Reverse(rough_order_score(cut)));
        } else {
            cuts.sort_by_cached_key(|&cut| Reverse(order_score_of(self.shape.key_after::<W>(cut))));
        }
        cuts
    }

    /// The leftmost move that makes `cut`.
    pub fn leftmost(&self, cut: Cut) -> Move {
        let (length, _, short) = cut.lengths();
        let run = self.board.runs().find(|run| run.length == length);
        Move::at(run.expect("the cut is in a run").offset + short, cut.marked())
    }

    /// Whether the leftmost move of `cut` wins a tie with the leftmost move of `other`.
    pub fn prefers(&self, cut: Cut, other: Cut) -> bool {
        let is_left = || self.leftmost(cut).preference() < self.leftmost(other).preference();
        cut.marked() < other.marked() || cut.marked() == other.marked() && is_left()
    }

    /// Every legal move, with its cut.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Cut)> {
        self.board.runs().flat_map(|run: Run| {
            run.moves().map(move |chosen| {
                let (left, right) = (chosen.first() - run.first(), run.last() - chosen.last());
                (chosen, Cut::new(run.length, left.max(right), left.min(right)))
            })
        })
    }
}
