//! The search of one position so far, and the moves that the pair bound refutes with no search.

use std::hint;

use super::{
    cut::Cut,
    order::order_score,
    position::{Balanced, Lengths, Unbalanced},
    word::Word,
};

/// A move that the pair bound does not refute.
#[derive(Clone, Copy)]
pub struct Unrefuted {
    pub cut: Cut,
    pub likeliest_reply: Cut,
}

pub struct Node<W> {
    pub position: Balanced<W>,
    /// Moves left for later because another thread is on them.
    pub deferred: Vec<Unrefuted>,
    /// A result at or below this ends the search: it is `alpha`, or the known lower bound.
    floor: W,
    beta: W,
    least: W,
}

impl<W: Word> Node<W> {
    /// `high` is a proved upper bound on the excess, or `UNBOUNDED`.
    pub fn new(position: Balanced<W>, (floor, beta): (W, W), high: W) -> Self {
        Self { position, deferred: Vec::new(), floor, beta, least: high }
    }

    /// The lowest result of a move so far.
    pub fn least(&self) -> W {
        self.least
    }

    pub fn is_settled(&self) -> bool {
        self.least <= self.floor
    }

    /// The window for the excess after the best reply to `cut`.
    #[inline(always)]
    pub fn window_after(&self, cut: Cut) -> (W, W) {
        let cost = self.position.cost(cut);
        ((self.floor - cost) >> 2, (self.beta.min(self.least) - cost + 3.into()) >> 2)
    }

    /// A move comes to its cost plus four times the excess after the best reply.
    #[inline(always)]
    pub fn record(&mut self, cut: Cut, after: W) {
        self.least = self.least.min(self.position.cost(cut) + (after << 2));
    }

    /// The trims whose families the sieve does not refute. Whole runs come first, and the longest
    /// first, since those are nearly always best.
    pub fn unrefuted_trims(&mut self) -> impl Iterator<Item = Cut> + use<W> {
        let cheapest = Cut::whole(self.position.longest());
        let (trims, after) = self.position.sift_trims(self.window_after(cheapest).1);
        self.record(cheapest, after);
        let whole_runs = trims.iter().filter(|trim| trim.is_whole_run());
        let whole_runs: Lengths<W> = whole_runs.map(|whole| whole.marked()).collect();
        whole_runs
            .map(Cut::whole)
            .chain(trims.into_iter().rev().filter(|trim| !trim.is_whole_run()))
    }

    /// `None` if a likely reply shows that `leader` and all its family are too costly.
    #[inline(always)]
    pub fn unrefuted_family(&mut self, leader: Cut) -> Option<Unrefuted> {
        self.try_likely_replies(leader, Balanced::after_family)
    }

    /// `None` if a likely reply shows that `cut` is too costly.
    pub fn unrefuted(&mut self, cut: Cut) -> Option<Unrefuted> {
        self.try_likely_replies(cut, Balanced::after)
    }

    /// Tries the likely replies in the position that `after` makes of `cut`. If the pair bound after
    /// one makes `cut` too costly, it records that bound and returns `None`.
    #[inline(always)]
    fn try_likely_replies(
        &mut self,
        cut: Cut,
        after: fn(&Balanced<W>, Cut) -> Unbalanced<W>,
    ) -> Option<Unrefuted> {
        let unbalanced = after(&self.position, cut);
        let beta = self.window_after(cut).1;
        let mut likeliest = (i32::MIN, cut);
        for reply in unbalanced.likely_replies() {
            let pairs = unbalanced.pairs_after(reply, unbalanced.key_after(reply), beta);
            if pairs.least_excess::<W>() >= beta {
                self.record(cut, pairs.least_excess());
                return None;
            }
            let score = order_score(reply, pairs);
            likeliest = hint::select_unpredictable(score > likeliest.0, (score, reply), likeliest);
        }
        Some(Unrefuted { cut, likeliest_reply: likeliest.1 })
    }
}
