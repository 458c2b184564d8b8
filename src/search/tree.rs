//! Alpha-beta over rounds: a move by the side with nim-sum zero, and a reply that restores it.
//!
//! Every search here takes a window `(alpha, beta)`. A result inside it is exact, one at or below
//! `alpha` is an upper bound, and one at or above `beta` is a lower bound.

use std::cmp::Reverse;

use super::{
    Excess, UNBOUNDED,
    crew::{Halted, Seat},
    key::Key,
    lookup::logarithm,
    pairs::Pairs,
    position::{Cut, Position},
    table::Entry,
};

/// One thread's search.
pub struct Search<'a> {
    pub seat: Seat<'a>,
    /// The replies under study at every depth, with their [`promise`].
    replies: Vec<(u32, Key)>,
}

/// How good a reply looks, which only orders the search: more pairs first, then more even runs.
pub fn promise(pairs: Pairs, runs: impl IntoIterator<Item = usize>) -> u32 {
    (pairs.count as u32) << 16 | runs.into_iter().map(logarithm).sum::<u32>()
}

/// The state of the search of one position.
struct Node {
    position: Position,
    /// Nothing below this is of interest, or possible.
    floor: Excess,
    beta: Excess,
    /// The lowest result of a move so far.
    least: Excess,
    /// Moves left for later because another thread is on them.
    deferred: Vec<Cut>,
}

impl<'a> Search<'a> {
    pub fn new(seat: Seat<'a>) -> Self {
        Self { seat, replies: Vec::new() }
    }

    /// The excess of a position with nim-sum zero.
    pub fn excess(&mut self, key: Key, alpha: Excess, beta: Excess) -> Result<Excess, Halted> {
        if key.0 == 0 {
            return Ok(0);
        }
        let known = self.seat.table.get(key);
        if known.high <= alpha {
            return Ok(known.high);
        }
        let position = Position::new(key);
        let low = known.low.max(position.least_excess());
        if low >= beta || low == known.high {
            return Ok(low);
        }

        let searched_before = self.seat.positions();
        self.seat.count_position()?;
        let (floor, least) = (alpha.max(low), known.high);
        let mut node = Node { position, floor, beta, least, deferred: Vec::new() };
        let claim = self.seat.claim(key);
        self.try_every_move(&mut node)?;
        drop(claim);

        let least = node.least;
        let entry = Entry {
            low: if least <= alpha { low } else { least },
            high: if least >= beta { UNBOUNDED } else { least },
            effort: (self.seat.positions() - searched_before).ilog2() as u8 + 1,
        };
        self.seat.table.put(key, entry);
        Ok(least)
    }

    /// Whole runs first, then trims, then splits, which are hardly ever best.
    fn try_every_move(&mut self, node: &mut Node) -> Result<(), Halted> {
        macro_rules! attempt {
            ($cut:expr, $may_defer:expr) => {
                self.try_move(node, $cut, $may_defer)?;
                if node.least <= node.floor {
                    return Ok(());
                }
            };
        }
        for (index, run) in node.position.lengths().enumerate() {
            attempt!(Cut::new(run, 0, 0), index > 0);
        }
        for run in node.position.lengths() {
            for piece in 1..run {
                attempt!(Cut::new(run, piece, 0), true);
            }
        }
        for run in node.position.lengths() {
            for long in 1..run {
                for short in 1..(long + 1).min(run - long) {
                    attempt!(Cut::new(run, long, short), true);
                }
            }
        }
        while let Some(cut) = node.deferred.pop() {
            attempt!(cut, false);
        }
        Ok(())
    }

    #[inline(always)]
    fn try_move(&mut self, node: &mut Node, cut: Cut, may_defer: bool) -> Result<(), Halted> {
        let cost = node.position.cost(cut);
        // The move is worth cost + 4 * (the excess after the best reply).
        let beta = (node.beta.min(node.least) - cost + 3) >> 2;
        let mut after = node.position.pairs_after(cut).least_excess();
        if after < beta {
            let alpha = (node.floor - cost) >> 2;
            match self.best_reply(&node.position, cut, (alpha, beta), may_defer)? {
                Some(excess) => after = excess,
                None => {
                    node.deferred.push(cut);
                    return Ok(());
                }
            }
        }
        node.least = node.least.min(cost + 4 * after);
        Ok(())
    }

    /// The largest excess that a reply to `cut` leaves, or `None` if the move is deferred.
    fn best_reply(
        &mut self,
        position: &Position,
        cut: Cut,
        (alpha, beta): (Excess, Excess),
        may_defer: bool,
    ) -> Result<Option<Excess>, Halted> {
        let unbalanced = position.after(cut);
        for reply in unbalanced.likely_replies() {
            let low = unbalanced.after(reply).1.least_excess();
            if low >= beta {
                return Ok(Some(low));
            }
        }
        let first = self.replies.len();
        let mut proved = 0;
        unbalanced.replies().for_each(|reply| {
            let (key, pairs) = unbalanced.after(reply);
            proved = proved.max(pairs.least_excess());
            // The other runs are the same for all, so the one that is cut counts against.
            let pieces = [reply.long, reply.short].map(usize::from);
            let lost = logarithm(63) - logarithm(reply.run.into());
            self.replies.push((promise(pairs, pieces) + lost, key));
        });
        let result = if proved >= beta {
            Ok(Some(proved))
        } else {
            self.most_excess_from(first, (alpha, beta), may_defer)
        };
        self.replies.truncate(first);
        result
    }

    /// The largest excess among positions with nim-sum zero, each given with its [`promise`].
    pub fn most_excess(
        &mut self,
        replies: impl Iterator<Item = (u32, Key)>,
        window: (Excess, Excess),
    ) -> Result<Excess, Halted> {
        self.replies.clear();
        self.replies.extend(replies);
        Ok(self.most_excess_from(0, window, false)?.expect("nothing was deferred"))
    }

    fn most_excess_from(
        &mut self,
        first: usize,
        (alpha, beta): (Excess, Excess),
        may_defer: bool,
    ) -> Result<Option<Excess>, Halted> {
        let replies = &mut self.replies[first..];
        let known =
            replies.iter().map(|&(_, key)| self.seat.table.get(key).low).find(|&low| low >= beta);
        if known.is_some() {
            return Ok(known);
        }
        replies.sort_unstable_by_key(|&(promise, key)| (Reverse(promise), key));
        if may_defer && self.seat.is_claimed(replies[0].1) {
            return Ok(None);
        }
        let mut most = -1;
        for index in first..self.replies.len() {
            most = most.max(self.excess(self.replies[index].1, alpha.max(most), beta)?);
            if most >= beta {
                break;
            }
        }
        Ok(Some(most))
    }
}
