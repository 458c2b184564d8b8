//! The search of one position so far, and the moves that the pair bound refutes with no search.

use super::{
    cut::Cut,
    position::{Balanced, Unbalanced},
    word::Word,
};

pub struct Node<W> {
    pub position: Balanced<W>,
    /// Moves left for later because another thread is on them.
    pub deferred: Vec<Cut>,
    /// A result at or below this ends the search: it is `alpha`, or the proved lower bound.
    floor: W,
    beta: W,
    least: W,
}

impl<W: Word> Node<W> {
    /// `high` is a proved upper bound on the excess.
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

    /// The trims, whole runs included, whose families the sieve does not refute.
    pub fn unrefuted_trims(&mut self) -> Vec<Cut> {
        let cheapest = Cut::whole(self.position.longest());
        let (trims, after) = self.position.sift_trims(self.window_after(cheapest).1);
        self.record(cheapest, after);
        trims
    }

    /// Whether a likely reply shows that `leader` and all its family are too costly.
    #[inline(always)]
    pub fn refutes_family(&mut self, leader: Cut) -> bool {
        let after = self.refutation(leader, &self.position.after_family(leader));
        after.inspect(|&after| self.record(leader, after)).is_some()
    }

    /// Whether a likely reply shows that `cut` is too costly.
    pub fn refutes(&mut self, cut: Cut) -> bool {
        let after = self.refutation(cut, &self.position.after(cut));
        after.inspect(|&after| self.record(cut, after)).is_some()
    }

    /// The pair bound after the first likely reply that makes `cut` too costly.
    #[inline(always)]
    fn refutation(&self, cut: Cut, unbalanced: &Unbalanced<W>) -> Option<W> {
        let beta = self.window_after(cut).1;
        for reply in unbalanced.likely_replies() {
            let after = unbalanced.after(reply, beta).1.least_excess();
            if after >= beta {
                return Some(after);
            }
        }
        None
    }
}
