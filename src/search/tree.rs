//! Alpha-beta over rounds: a move by the side with nim-sum zero, and a reply that restores it. This
//! file has the loser's half of a round, and [`replies`] has the winner's.
//!
//! Every search here takes a window `(alpha, beta)`. In the real game, a result inside it is exact,
//! one at or below `alpha` is an upper bound, and one at or above `beta` is a lower bound.
//!
//! A limited game promises less. A result below `beta` is an upper bound on the real game's excess,
//! since it rests on moves that the loser really has. Any other result proves nothing: merging can
//! give a limited game a false lower bound (docs/search.md).

mod replies;

use super::{
    cut::{Cut, LoserMoves},
    key::Key,
    node::{Node, Unrefuted},
    position::Balanced,
    table::Entry,
    thread::{Halted, SearchThread},
    word::{Word, in_narrowest_word},
};

/// One thread's search.
pub struct TreeSearch<'a> {
    pub thread: SearchThread<'a>,
    pub loser_moves: LoserMoves,
    /// The replies under study at every depth, each with its score for ordering.
    replies: Vec<(i32, Cut)>,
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

impl<'a> TreeSearch<'a> {
    pub fn new(thread: SearchThread<'a>, loser_moves: LoserMoves) -> Self {
        Self { thread, loser_moves, replies: Vec::new() }
    }

    /// The excess of a position with nim-sum zero. It is worked out in the narrowest word that
    /// holds the key and the window, where every bound beyond the window may be capped.
    pub fn excess<W: Word>(&mut self, key: Key<W>, (alpha, beta): (W, W)) -> Result<W, Halted> {
        if key == Key::EMPTY {
            return Ok(W::ZERO);
        }
        in_narrowest_word!(key.0.max(beta), |Narrow| {
            let window = (alpha.converted(), beta.converted());
            self.expand::<Narrow>(key.converted(), window).map(Word::capped)
        })
    }

    /// The result of [`excess`](Self::excess), if the table has it.
    #[inline(always)]
    fn known_excess<W: Word>(&self, key: Key<W>, (alpha, beta): (W, W)) -> Option<W> {
        in_narrowest_word!(key.0.max(beta), |Narrow| {
            let known = self.thread.tables.get::<Narrow>(key.converted(), self.loser_moves);
            known.settles((alpha.converted(), beta.converted())).map(Word::capped)
        })
    }

    fn expand<W: Word>(&mut self, key: Key<W>, (alpha, beta): (W, W)) -> Result<W, Halted> {
        let known = self.thread.tables.get(key, self.loser_moves);
        if let Some(settled) = known.settles((alpha, beta)) {
            return Ok(settled);
        }
        let position = Balanced::new(key);
        let low = known.low.max(position.least_excess());
        let high = known.high.min(position.most_excess());
        if let Some(settled) = (Entry { low, high }).settles((alpha, beta)) {
            return Ok(settled);
        }

        let searched_before = self.thread.positions();
        self.thread.count_position()?;
        let mut node = Node::new(position, (alpha.max(low), beta.min(high + W::ONE)), high);
        let claim = self.thread.claim(key);
        if let Err(Cutoff::Halted) = self.try_every_move(&mut node) {
            return Err(Halted);
        }
        drop(claim);

        let (least, table) = (node.least(), self.thread.tables.of::<W>());
        let positions = self.thread.positions() - searched_before;
        if least < beta {
            table.put(key, LoserMoves::All, Entry::at_most(least), positions);
        }
        if least > alpha {
            table.put(key, self.loser_moves, Entry::at_least(least), positions);
        }
        Ok(least)
    }

    fn try_every_move<W: Word>(&mut self, node: &mut Node<W>) -> Result<(), Cutoff> {
        // This move is often the best, and its result refutes more of the others.
        let longest = Cut::whole(node.position.longest());
        self.try_family(node, longest, Deferral::Never)?;
        match self.loser_moves {
            LoserMoves::All => {
                for trim in node.unrefuted_trims().filter(|&trim| trim != longest) {
                    self.try_family(node, trim, Deferral::IfClaimed)?;
                }
            }
            LoserMoves::WholeRuns { lengths } => {
                for whole in node.position.lengths().take(lengths.into()).skip(1).map(Cut::whole) {
                    self.try_family(node, whole, Deferral::IfClaimed)?;
                }
            }
        }
        while let Some(deferred) = node.deferred.pop() {
            self.try_move(node, deferred, Deferral::Never)?;
        }
        Ok(())
    }

    /// Tries the moves of the family of `leader` that the loser has in this game. Most families are
    /// refuted without being listed.
    #[inline(always)]
    fn try_family<W: Word>(
        &mut self,
        node: &mut Node<W>,
        leader: Cut,
        deferral: Deferral,
    ) -> Result<(), Cutoff> {
        let Some(unrefuted) = node.unrefuted_family(leader) else { return Ok(()) };
        self.try_move(node, unrefuted, deferral)?;
        match self.loser_moves {
            LoserMoves::All => self.try_rest_of_family(node, leader),
            LoserMoves::WholeRuns { .. } => Ok(()),
        }
    }

    /// Tries the variants of `leader`, and then the families that share one more bit.
    fn try_rest_of_family<W: Word>(
        &mut self,
        node: &mut Node<W>,
        leader: Cut,
    ) -> Result<(), Cutoff> {
        for variant in leader.variants().filter(|&variant| variant != leader) {
            if let Some(unrefuted) = node.unrefuted(variant) {
                self.try_move(node, unrefuted, Deferral::IfClaimed)?;
            }
        }
        leader
            .sharing_one_more()
            .try_for_each(|richer| self.try_family(node, richer, Deferral::IfClaimed))
    }

    fn try_move<W: Word>(
        &mut self,
        node: &mut Node<W>,
        unrefuted: Unrefuted,
        deferral: Deferral,
    ) -> Result<(), Cutoff> {
        let Unrefuted { cut, likeliest_reply } = unrefuted;
        let (unbalanced, window) = (node.position.after(cut), node.window_after(cut));
        // Most moves end here, since another order of moves has led to the same position.
        let found = match self.known_excess(unbalanced.key_after(likeliest_reply), window) {
            Some(known) if known >= window.1 => Some(known),
            _ => self.best_reply(&unbalanced, window, deferral).map_err(|Halted| Cutoff::Halted)?,
        };
        match found {
            Some(after) => node.record(cut, after),
            None => node.deferred.push(unrefuted),
        }
        if node.is_settled() { Err(Cutoff::Settled) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests;
