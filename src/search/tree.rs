//! Alpha-beta over rounds: a move by the side with nim-sum zero, and a reply that restores it.
//!
//! Every search here takes a window `(alpha, beta)`. A result inside it is exact, one at or below
//! `alpha` is an upper bound, and one at or above `beta` is a lower bound.

use std::{cmp::Reverse, collections::VecDeque};

use super::{
    cut::Cut,
    key::Key,
    node::Node,
    order::{order_score, order_score_of},
    position::{Balanced, Shares, Unbalanced},
    table::Entry,
    thread::{Halted, SearchThread},
    word::Word,
};

/// The moves that the side with nim-sum zero may choose from. A limited game is quicker, and no
/// better for him. So its upper bounds hold for every game above it, but its lower bounds do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoserMoves {
    All,
    WholeRuns,
    LongestRun,
}

/// One thread's search.
pub struct TreeSearch<'a, W: Word> {
    pub thread: SearchThread<'a, W>,
    pub loser_moves: LoserMoves,
    /// The replies under study at every depth, with their [`order_score`].
    replies: Vec<(i32, Key<W>)>,
}

/// Whether a move may be left for later.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deferral {
    Never,
    /// If another thread is on its likeliest reply.
    IfClaimed,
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

    /// The key for lower bounds. Those of a limited game go under a negative key, which no position
    /// has.
    #[inline(always)]
    fn key_for_lows(&self, key: Key<W>) -> Key<W> {
        if self.loser_moves == LoserMoves::All { key } else { Key(-key.0) }
    }

    /// The excess of a position with nim-sum zero.
    pub fn excess(&mut self, key: Key<W>, (alpha, beta): (W, W)) -> Result<W, Halted> {
        if key == Key::EMPTY {
            return Ok(W::ZERO);
        }
        let mut known = self.thread.table.get(key);
        if known.high <= alpha {
            return Ok(known.high);
        } else if self.loser_moves != LoserMoves::All {
            known.low = known.low.max(self.thread.table.get(self.key_for_lows(key)).low);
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
        if high <= alpha.max(low) {
            return Ok(high);
        } else if low >= beta {
            return Ok(low);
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
        let positions = self.thread.positions() - searched_before;
        if least < beta {
            self.thread.table.put(key, Entry::at_most(least), positions);
        }
        // The lower bounds of the most limited game would be wrong for the next.
        if least > alpha && self.loser_moves != LoserMoves::LongestRun {
            self.thread.table.put(self.key_for_lows(key), Entry::at_least(least), positions);
        }
        Ok(least)
    }

    fn try_every_move<N: Word>(&mut self, node: &mut Node<N>) -> Result<(), Cutoff> {
        // This move is often the best, and its result refutes more of the others.
        let longest = Cut::whole(node.position.longest());
        if !node.refutes_family(longest) {
            self.try_move(node, longest, Deferral::Never)?;
        }
        match self.loser_moves {
            LoserMoves::All => self.try_families(node, longest)?,
            LoserMoves::WholeRuns => {
                for whole in node.position.lengths().skip(1).map(Cut::whole) {
                    if !node.refutes_family(whole) {
                        self.try_move(node, whole, Deferral::IfClaimed)?;
                    }
                }
            }
            LoserMoves::LongestRun => {}
        }
        while let Some(cut) = node.deferred.pop() {
            self.try_move(node, cut, Deferral::Never)?;
        }
        Ok(())
    }

    /// Tries every move but `tried`: whole runs, then trims, then splits, which are hardly ever
    /// best. Each trim leads a family, and most families are refuted without being listed.
    fn try_families<N: Word>(&mut self, node: &mut Node<N>, tried: Cut) -> Result<(), Cutoff> {
        let mut leaders = node.unrefuted_trims();
        leaders.sort_unstable_by_key(|cut| (!cut.is_whole_run(), Reverse(cut.marked())));
        let mut leaders = VecDeque::from(leaders);
        while let Some(leader) = leaders.pop_front() {
            if node.refutes_family(leader) {
                continue;
            }
            if leader != tried {
                self.try_move(node, leader, Deferral::IfClaimed)?;
            }
            for variant in leader.variants() {
                if !node.refutes(variant) {
                    self.try_move(node, variant, Deferral::IfClaimed)?;
                }
            }
            leaders.extend(leader.sharing_one_more());
        }
        Ok(())
    }

    fn try_move<N: Word>(
        &mut self,
        node: &mut Node<N>,
        cut: Cut,
        deferral: Deferral,
    ) -> Result<(), Cutoff> {
        let found = self.best_reply(&node.position.after(cut), node.window_after(cut), deferral);
        match found.map_err(|Halted| Cutoff::Halted)? {
            Some(after) => node.record(cut, after),
            None => node.deferred.push(cut),
        }
        if node.is_settled() { Err(Cutoff::Settled) } else { Ok(()) }
    }

    /// The largest excess that a reply leaves, or `None` if the move is deferred. One of the
    /// richest replies is nearly always enough to reach `beta`, so the others are listed later.
    #[inline(always)]
    fn best_reply<N: Word>(
        &mut self,
        unbalanced: &Unbalanced<N>,
        (alpha, beta): (N, N),
        deferral: Deferral,
    ) -> Result<Option<N>, Halted> {
        match self.best_of(unbalanced, Shares::Most, (alpha, beta), deferral)? {
            Some(most) if most < beta => {
                let window = (alpha.max(most), beta);
                let others = self.best_of(unbalanced, Shares::Fewer, window, Deferral::Never)?;
                Ok(others.max(Some(most)))
            }
            found => Ok(found),
        }
    }

    /// [`best_reply`](Self::best_reply) among some of the replies, and -1 if there are none.
    /// Replies that the height bound rules out are not searched.
    fn best_of<N: Word>(
        &mut self,
        unbalanced: &Unbalanced<N>,
        shares: Shares,
        (alpha, beta): (N, N),
        deferral: Deferral,
    ) -> Result<Option<N>, Halted> {
        let first = self.replies.len();
        let mut most_skipped = -N::ONE;
        let proved = unbalanced.replies(shares).find_map(|reply| {
            let most = unbalanced.most_excess_after(reply);
            if most <= alpha {
                most_skipped = most_skipped.max(most);
                return None;
            }
            let (key, pairs) = unbalanced.after(reply, beta);
            if pairs.least_excess::<N>() >= beta {
                return Some(pairs.least_excess());
            }
            self.replies.push((order_score(reply, pairs), key.converted()));
            None
        });
        let result = match proved {
            Some(_) => Ok(proved),
            None => self
                .most_excess_from(first, (alpha.converted(), beta.converted()), deferral)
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
        Ok(self
            .best_reply(&position.after(cut), window, Deferral::Never)?
            .expect("nothing was deferred"))
    }

    /// The largest excess among positions with nim-sum zero.
    pub fn most_excess(
        &mut self,
        positions: impl Iterator<Item = Key<W>>,
        window: (W, W),
    ) -> Result<W, Halted> {
        self.replies.clear();
        self.replies.extend(positions.map(|key| (order_score_of(key), key)));
        Ok(self.most_excess_from(0, window, Deferral::Never)?.expect("nothing was deferred"))
    }

    /// The largest excess among the replies from index `first` on, or `None` if it is deferred.
    fn most_excess_from(
        &mut self,
        first: usize,
        (alpha, beta): (W, W),
        deferral: Deferral,
    ) -> Result<Option<W>, Halted> {
        self.replies[first..].sort_unstable_by_key(|&(score, key)| (Reverse(score), key));
        let low_of = |&(_, key): &(i32, Key<W>)| self.thread.table.get(self.key_for_lows(key)).low;
        let known = self.replies[first..].iter().map(low_of).find(|&low| low >= beta);
        if known.is_some() {
            return Ok(known);
        }
        let likeliest = self.replies.get(first).filter(|_| deferral == Deferral::IfClaimed);
        if likeliest.is_some_and(|&(_, key)| self.thread.is_claimed(key)) {
            return Ok(None);
        }
        let (mut most, mut index) = (-W::ONE, first);
        // If the likeliest reply falls short, all are likely to be needed, so threads share them.
        let may_wait = first + 1..self.replies.len();
        while most < beta
            && let Some(&(score, key)) = self.replies.get(index)
        {
            if may_wait.contains(&index) && self.thread.is_claimed(key) {
                self.replies.push((score, key));
            } else {
                most = most.max(self.excess(key, (alpha.max(most), beta))?);
            }
            index += 1;
        }
        Ok(Some(most))
    }
}
