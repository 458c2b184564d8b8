//! Alpha-beta over rounds: a move by the side with nim-sum zero, and a reply that restores it.
//!
//! Every search here takes a window `(alpha, beta)`. A result inside it is exact, one at or below
//! `alpha` is an upper bound, and one at or above `beta` is a lower bound.

use std::cmp::Reverse;

use super::{
    cut::Cut,
    key::Key,
    lookup::{BitCounts, LENGTHS, logarithm, ones},
    node::Node,
    pairs::Pairs,
    position::{Balanced, Unbalanced, pairs_of},
    table::Entry,
    thread::{Halted, SearchThread},
    word::Word,
};

/// The moves that the side with nim-sum zero may choose from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoserMoves {
    All,
    /// A quicker game, which is no better for him. Only its upper bounds hold for the real one.
    WholeRuns,
}

/// One thread's search.
pub struct TreeSearch<'a, W: Word> {
    pub thread: SearchThread<'a, W>,
    pub loser_moves: LoserMoves,
    /// The replies under study at every depth, with their [`order_score`].
    replies: Vec<(u32, Key<W>)>,
}

/// How good a reply looks, which only orders the search. Most important is P, the pairs and credits
/// together; then real pairs rather than credits; then runs of nearly equal lengths.
fn order_score(pairs: Pairs, runs: impl IntoIterator<Item = usize>) -> u32 {
    ((pairs.count as u32) << 20) + runs.into_iter().map(run_score).sum::<u32>()
}

fn run_score(run: usize) -> u32 {
    ((ones(run) as u32) << 11) + logarithm(run)
}

pub fn order_score_of<W: Word>(key: Key<W>) -> u32 {
    order_score(pairs_of(key, BitCounts::of_all(key.runs())), key.runs())
}

/// Why the moves of a node were not all tried.
enum Cutoff {
    /// One is good enough.
    Settled,
    Halted,
}

impl<'a, W: Word> TreeSearch<'a, W> {
    pub fn new(thread: SearchThread<'a, W>) -> Self {
        Self { thread, loser_moves: LoserMoves::All, replies: Vec::new() }
    }

    /// The limited game files its entries under negative keys, which no position has.
    #[inline(always)]
    fn filed(&self, key: Key<W>) -> Key<W> {
        if self.loser_moves == LoserMoves::All { key } else { Key(-key.0) }
    }

    /// The excess of a position with nim-sum zero.
    pub fn excess(&mut self, key: Key<W>, (alpha, beta): (W, W)) -> Result<W, Halted> {
        if key == Key::EMPTY {
            return Ok(W::ZERO);
        }
        let known = self.thread.table.get(self.filed(key));
        if known.high <= alpha {
            return Ok(known.high);
        }
        // Most positions of a large search are small, and narrower words are much quicker.
        if let Some(narrow) = key.narrowed::<i64>() {
            self.expand(key, Balanced::new(narrow), known, (alpha, beta))
        } else if let Some(narrow) = key.narrowed::<i128>() {
            self.expand(key, Balanced::new(narrow), known, (alpha, beta))
        } else {
            self.expand(key, Balanced::new(key), known, (alpha, beta))
        }
    }

    /// The excess of a position that the table could not settle. Its moves are worked out in the
    /// word `N`, which may be narrower than the table's.
    fn expand<N: Word>(
        &mut self,
        key: Key<W>,
        position: Balanced<N>,
        known: Entry<W>,
        (alpha, beta): (W, W),
    ) -> Result<W, Halted> {
        let low = known.low.max(position.least_excess().converted());
        let high = known.high.min(position.most_excess().converted());
        if low >= beta || low == high {
            return Ok(low);
        } else if high <= alpha {
            return Ok(high);
        }

        let searched_before = self.thread.positions();
        self.thread.count_position()?;
        let window = (alpha.max(low).converted(), beta.min(high + W::ONE).converted());
        let mut node = Node::new(position, window, high.converted());
        let claim = self.thread.claim(key);
        if let Err(Cutoff::Halted) = self.try_every_move(&mut node) {
            return Err(Halted);
        }
        drop(claim);

        let least: W = node.least().converted();
        let entry = Entry {
            low: if least <= alpha { low } else { least },
            high: if least >= beta { W::UNBOUNDED } else { least },
            effort: (self.thread.positions() - searched_before).ilog2() as u8 + 1,
        };
        self.thread.table.put(self.filed(key), entry);
        if self.loser_moves == LoserMoves::WholeRuns && least < beta {
            self.thread.table.put(key, Entry { low: W::ZERO, ..entry });
        }
        Ok(least)
    }

    /// Whole runs first, then trims, then splits, which are hardly ever best.
    fn try_every_move<N: Word>(&mut self, node: &mut Node<N>) -> Result<(), Cutoff> {
        for (index, run) in node.position.lengths().enumerate() {
            let whole = Cut::whole(run);
            if !node.refutes_with_variants(whole) {
                self.try_move(node, whole, index > 0)?;
            }
        }
        if self.loser_moves == LoserMoves::All {
            self.try_partial_moves(node)?;
        }
        while let Some(cut) = node.deferred.pop() {
            self.try_move(node, cut, false)?;
        }
        Ok(())
    }

    /// Tries the moves that leave a piece. They come in families: a cut whose long piece has every
    /// bit of its short piece, such as 7 and 0, and its [variants](Cut::variants), such as 5 and 2.
    /// Most families are refuted with their first cut, so that its variants are never listed.
    fn try_partial_moves<N: Word>(&mut self, node: &mut Node<N>) -> Result<(), Cutoff> {
        let mut unrefuted = Vec::new();
        let mut try_sharing = |node: &mut Node<N>, run, shared| {
            for cut in Cut::sharing(run, shared) {
                if !node.refutes_with_variants(cut) {
                    self.try_move(node, cut, true)?;
                    unrefuted.push(cut);
                }
            }
            Ok(())
        };
        for run in node.position.lengths() {
            try_sharing(node, run, 0)?;
        }
        for run in node.position.lengths() {
            for shared in 1..run.div_ceil(2) {
                // Of the cuts that share these bits, this one costs least and gives least.
                if !node.refutes_by_gifts(Cut::new(run, shared, shared)) {
                    try_sharing(node, run, shared)?;
                }
            }
        }
        for variant in unrefuted.into_iter().flat_map(Cut::variants) {
            if !node.refutes(variant) {
                self.try_move(node, variant, true)?;
            }
        }
        Ok(())
    }

    fn try_move<N: Word>(
        &mut self,
        node: &mut Node<N>,
        cut: Cut,
        may_defer: bool,
    ) -> Result<(), Cutoff> {
        let found = self.best_reply(&node.position.after(cut), node.window_after(cut), may_defer);
        match found.map_err(|Halted| Cutoff::Halted)? {
            Some(after) => node.record(cut, after),
            None => node.deferred.push(cut),
        }
        if node.is_settled() { Err(Cutoff::Settled) } else { Ok(()) }
    }

    /// The largest excess that a reply leaves, or `None` if the move is deferred because another
    /// thread is on its likeliest reply. Replies that the height bound rules out are not searched.
    #[inline(always)]
    fn best_reply<N: Word>(
        &mut self,
        unbalanced: &Unbalanced<N>,
        (alpha, beta): (N, N),
        may_defer: bool,
    ) -> Result<Option<N>, Halted> {
        let first = self.replies.len();
        let mut most_skipped = -N::ONE;
        let proved = unbalanced.replies().find_map(|reply| {
            let most = unbalanced.most_excess_after(reply);
            if most <= alpha {
                most_skipped = most_skipped.max(most);
                return None;
            }
            let (key, pairs) = unbalanced.after(reply, beta);
            if pairs.least_excess::<N>() >= beta {
                return Some(pairs.least_excess());
            }
            // The other runs are the same for all replies, so only the change is scored.
            let (run, long, short) = reply.lengths();
            let score = order_score(pairs, [long, short]) + run_score(LENGTHS - 1) - run_score(run);
            self.replies.push((score, key.converted()));
            None
        });
        let result = match proved {
            Some(_) => Ok(proved),
            None => self
                .most_excess_from(first, (alpha.converted(), beta.converted()), may_defer)
                .map(|searched| searched.map(|most| most_skipped.max(most.converted()))),
        };
        self.replies.truncate(first);
        result
    }

    /// The largest excess that a reply to `cut` leaves.
    pub fn most_excess_after(
        &mut self,
        position: &Balanced<W>,
        cut: Cut,
        window: (W, W),
    ) -> Result<W, Halted> {
        let least: W = position.pairs_kept(cut).least_excess();
        if least >= window.1 {
            return Ok(least);
        }
        Ok(self.best_reply(&position.after(cut), window, false)?.expect("nothing was deferred"))
    }

    /// The largest excess among positions with nim-sum zero.
    pub fn most_excess(
        &mut self,
        positions: impl Iterator<Item = Key<W>>,
        window: (W, W),
    ) -> Result<W, Halted> {
        self.replies.clear();
        self.replies.extend(positions.map(|key| (order_score_of(key), key)));
        Ok(self.most_excess_from(0, window, false)?.expect("nothing was deferred"))
    }

    /// The largest excess among the replies from index `first` on, or `None` if it is deferred.
    fn most_excess_from(
        &mut self,
        first: usize,
        (alpha, beta): (W, W),
        may_defer: bool,
    ) -> Result<Option<W>, Halted> {
        let low_of = |&(_, key): &(u32, Key<W>)| self.thread.table.get(self.filed(key)).low;
        let known = self.replies[first..].iter().map(low_of).find(|&low| low >= beta);
        if known.is_some() {
            return Ok(known);
        }
        let replies = &mut self.replies[first..];
        replies.sort_unstable_by_key(|&(score, key)| (Reverse(score), key));
        if may_defer && replies.first().is_some_and(|&(_, key)| self.thread.is_claimed(key)) {
            return Ok(None);
        }
        let mut most = -W::ONE;
        for index in first..self.replies.len() {
            most = most.max(self.excess(self.replies[index].1, (alpha.max(most), beta))?);
            if most >= beta {
                break;
            }
        }
        Ok(Some(most))
    }
}
