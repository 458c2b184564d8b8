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

    /// Whether its gifts alone show that `cut` is too costly, with no reply tried. Its variants
    /// have the same cost and the same gifts, so they are too costly as well.
    #[inline(always)]
    pub fn refutes_by_gifts(&mut self, cut: Cut) -> bool {
        let after = self.position.pairs_kept(cut).least_excess();
        self.records_refutation(cut, Some(after).filter(|&after| after >= self.window_after(cut).1))
    }

    /// Whether the pair bound shows that `cut` and all its variants are too costly.
    #[inline(always)]
    pub fn refutes_with_variants(&mut self, cut: Cut) -> bool {
        self.refutes_by_gifts(cut) || {
            let found = self.likely_refutation(cut, &self.position.after_any_variant(cut));
            self.records_refutation(cut, found)
        }
    }

    /// Whether the pair bound after a likely reply shows that `cut` is too costly.
    pub fn refutes(&mut self, cut: Cut) -> bool {
        let found = self.likely_refutation(cut, &self.position.after(cut));
        self.records_refutation(cut, found)
    }

    #[inline(always)]
    fn likely_refutation(&self, cut: Cut, unbalanced: &Unbalanced<W>) -> Option<W> {
        let beta = self.window_after(cut).1;
        for reply in unbalanced.likely_replies() {
            let quick = unbalanced.pairs_at_least(reply).least_excess();
            if quick >= beta {
                return Some(quick);
            }
            let after = unbalanced.after(reply, beta).1.least_excess();
            if after >= beta {
                return Some(after);
            }
        }
        None
    }

    #[inline(always)]
    fn records_refutation(&mut self, cut: Cut, after: Option<W>) -> bool {
        after.inspect(|&after| self.record(cut, after)).is_some()
    }
}
