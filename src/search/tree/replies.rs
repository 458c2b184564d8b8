//! The winner's half of a round: the search for the reply that leaves the largest excess.

use std::cmp::Reverse;

use super::{Deferral, TreeSearch};
use crate::search::{
    cut::Cut,
    order::order_score,
    position::{Balanced, Shares, Unbalanced},
    thread::Halted,
    word::Word,
};

impl TreeSearch<'_> {
    /// The largest excess that a reply to `cut` leaves.
    pub fn most_excess_after<W: Word>(
        &mut self,
        position: &Balanced<W>,
        cut: Cut,
        window: (W, W),
    ) -> Result<W, Halted> {
        let found = self.best_reply(&position.after(cut), window, Deferral::Never)?;
        Ok(found.expect("nothing was deferred"))
    }

    /// The largest excess that a reply leaves, or `None` if the move is deferred. One of the
    /// richest replies is nearly always enough to reach `beta`, so the others are listed later.
    pub(super) fn best_reply<W: Word>(
        &mut self,
        unbalanced: &Unbalanced<W>,
        (alpha, beta): (W, W),
        deferral: Deferral,
    ) -> Result<Option<W>, Halted> {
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
    fn best_of<W: Word>(
        &mut self,
        unbalanced: &Unbalanced<W>,
        shares: Shares,
        (alpha, beta): (W, W),
        deferral: Deferral,
    ) -> Result<Option<W>, Halted> {
        let first = self.replies.len();
        let most = self.list_unsettled(unbalanced, shares, (alpha, beta));
        let found = if most >= beta {
            Ok(Some(most))
        } else {
            self.search_listed(unbalanced, first, (alpha.max(most), beta), deferral)
        };
        self.replies.truncate(first);
        Ok(found?.map(|found| found.max(most)))
    }

    /// Lists the replies that neither a bound nor the table settles, and returns the largest excess
    /// after the others. It stops at one that reaches `beta`.
    #[inline(always)]
    fn list_unsettled<W: Word>(
        &mut self,
        unbalanced: &Unbalanced<W>,
        shares: Shares,
        (alpha, beta): (W, W),
    ) -> W {
        let mut most = -W::ONE;
        for leader in unbalanced.reply_leaders(shares) {
            for reply in leader.variants() {
                let high = unbalanced.most_excess_after(reply);
                if high <= alpha {
                    most = most.max(high);
                    continue;
                }
                let key = unbalanced.key_after(reply);
                if let Some(known) = self.known_excess(key, (alpha, beta)) {
                    most = most.max(known);
                    if most >= beta {
                        return most;
                    }
                    continue;
                }
                let pairs = unbalanced.pairs_after(reply, key, beta);
                if pairs.least_excess::<W>() >= beta {
                    return pairs.least_excess();
                }
                self.replies.push((order_score(reply, pairs), reply));
            }
        }
        most
    }

    /// The largest excess after the replies that are listed from index `first` on, or `None` if the
    /// move is deferred.
    fn search_listed<W: Word>(
        &mut self,
        unbalanced: &Unbalanced<W>,
        first: usize,
        (alpha, beta): (W, W),
        deferral: Deferral,
    ) -> Result<Option<W>, Halted> {
        self.replies[first..].sort_unstable_by_key(|&(score, reply)| (Reverse(score), reply));
        // Merging never raises the real excess, so a merged position that reaches `beta` is enough.
        // In a limited game that can be wrong, which only weakens the upper bound that it gives.
        for &(_, reply) in &self.replies[first..] {
            for merged in unbalanced.key_after(reply).merged() {
                if let Some(known) = self.known_excess(merged, (alpha, beta))
                    && known >= beta
                {
                    return Ok(Some(known));
                }
            }
        }

        let (mut most, mut index) = (-W::ONE, first);
        // If the likeliest reply falls short, all are likely to be needed, so threads share them.
        let may_wait = first + 1..self.replies.len();
        while most < beta
            && let Some(&(score, reply)) = self.replies.get(index)
        {
            let key = unbalanced.key_after(reply);
            let is_claimed = self.thread.is_claimed(key);
            if is_claimed && index == first && deferral == Deferral::IfClaimed {
                return Ok(None);
            } else if is_claimed && may_wait.contains(&index) {
                self.replies.push((score, reply));
            } else {
                most = most.max(self.excess(key, (alpha.max(most), beta))?);
            }
            index += 1;
        }
        Ok(Some(most))
    }
}
