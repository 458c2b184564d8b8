//! The search at the root, where moves are compared by worth.
//!
//! The **worth** of a move is what it and all later play add to the mover's lead, in units of this
//! turn's multiplier, or of 1 for an opening. Windows are as in [`tree`](super::tree).

use std::sync::OnceLock;

use super::{
    choices::Root,
    cut::Cut,
    findings::{Findings, UNBOUNDED},
    position::Position,
    tree::{LoserMoves, Search},
    word::Word,
    worker::{Halted, Worker},
};

const EVERYTHING: (i128, i128) = (-UNBOUNDED, UNBOUNDED);

/// One thread's search of a root.
pub struct RootSearch<'a, 'root, W: Word> {
    search: Search<'a, W>,
    root: &'root Root<'root>,
    /// The root, if its nim-sum is zero.
    position: Option<Position<W>>,
}

impl<'a, 'root, W: Word> RootSearch<'a, 'root, W> {
    pub fn new(worker: Worker<'a, W>, root: &'root Root) -> Self {
        let position = (root.nim_sum == 0).then(|| Position::new(root.shape.key()));
        Self { search: Search::new(worker), root, position }
    }

    /// Narrows `findings` until its ends meet, and returns a best cut with its worth.
    pub fn close_in(
        &mut self,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(Cut, i128), Halted> {
        if self.root.is_quick {
            self.narrow(candidates, EVERYTHING, findings)?;
        } else {
            self.narrow_by_steps(candidates.to_vec(), findings)?;
        }
        Ok(findings.proved().low.expect("the ends have met"))
    }

    fn narrow_by_steps(
        &mut self,
        mut candidates: Vec<Cut>,
        findings: &Findings,
    ) -> Result<(), Halted> {
        let (likeliest, estimate) = self.bound_by_whole_runs(&candidates, findings)?;
        candidates[..=likeliest].rotate_right(1);
        // Each step costs several times the one before, so the early ones come nearly free.
        for target in [estimate / 16, estimate / 4] {
            self.narrow(&candidates, (target - 1, target), findings)?;
        }
        // The limited game's end is usually the true one or close to it, and narrow windows are quick.
        let mut width: i128 = 1;
        while let (low, high) = findings.window()
            && low < high
        {
            let window =
                if self.root.nim_sum == 0 { (low, low + width) } else { (high - width, high) };
            self.narrow(&candidates, window, findings)?;
            width = width.saturating_mul(2).min(UNBOUNDED);
        }
        Ok(())
    }

    /// Limits the side with nim-sum zero to whole runs. What he then achieves, he can achieve in
    /// the real game. Returns the place of the best candidate in that game, and its worth there.
    fn bound_by_whole_runs(
        &mut self,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(usize, i128), Halted> {
        self.search.loser_moves = LoserMoves::WholeRuns;
        let is_loser = self.root.nim_sum == 0;
        let mut best = (0, -UNBOUNDED);
        for (place, &cut) in candidates.iter().enumerate() {
            if is_loser && !cut.is_whole_run() {
                continue;
            }
            let worth = self.worth(cut, (best.1, UNBOUNDED))?;
            if worth > best.1 {
                best = (place, worth);
                if is_loser {
                    findings.raise_low(cut, worth);
                }
            }
        }
        if !is_loser {
            findings.lower_high(best.1);
        }
        self.search.loser_moves = LoserMoves::All;
        Ok(best)
    }

    /// Searches the part of `(alpha, beta)` that `findings` leaves open, and adds what that proves.
    fn narrow(
        &mut self,
        candidates: &[Cut],
        (alpha, beta): (i128, i128),
        findings: &Findings,
    ) -> Result<(), Halted> {
        let (low, high) = findings.window();
        let (mut alpha, beta, mut most) = (alpha.max(low), beta.min(high), -UNBOUNDED);
        for &cut in candidates {
            if alpha >= beta {
                return Ok(());
            }
            let worth = self.worth(cut, (alpha, beta))?;
            most = most.max(worth);
            if worth > alpha {
                findings.raise_low(cut, worth);
                alpha = worth;
            }
        }
        if most < beta {
            findings.lower_high(most);
        }
        Ok(())
    }

    /// Of the candidates worth as much as `best`, the shortest and then leftmost.
    pub fn break_tie(
        &mut self,
        candidates: &[Cut],
        (mut best, worth): (Cut, i128),
    ) -> Result<Cut, Halted> {
        for &cut in candidates {
            if self.root.prefers(cut, best) && self.worth(cut, (worth - 1, worth))? >= worth {
                best = cut;
            }
        }
        Ok(best)
    }

    /// Fills in the worth of every cut.
    pub fn score_all(&mut self, cuts: &[Cut], worths: &[OnceLock<i128>]) -> Result<(), Halted> {
        for index in self.search.worker.staggered(cuts.len()) {
            if worths[index].get().is_none() {
                _ = worths[index].set(self.worth(cuts[index], EVERYTHING)?);
            }
        }
        Ok(())
    }

    fn worth(&mut self, cut: Cut, (alpha, beta): (i128, i128)) -> Result<i128, Halted> {
        self.search.worker.step()?;
        let (root, marked) = (self.root, i128::from(cut.marked()));
        let boxes = root.boxes() as i128 - marked;
        let (scored, doubling) = if root.is_opening() { (0, 0) } else { (marked, 1) };
        let nim_sum = root.nim_sum ^ cut.change();
        if nim_sum == 0 {
            let base = scored + ((boxes / 2) << doubling);
            let window = excess_window((alpha - base, beta - base), doubling);
            let excess: i128 = self.search.excess(root.shape.key_after(cut), window)?.into();
            return Ok(base + ((3 * excess) << doubling));
        }
        let base = scored - (boxes << doubling);
        let window = excess_window((base - beta, base - alpha), doubling + 1);
        let excess: i128 = match &self.position {
            Some(position) => self.search.most_excess_after(position, cut, window)?.into(),
            None => {
                let left = root.shape.after(cut);
                let replies = left.lengths().flat_map(|run| Cut::zeroing(run, nim_sum));
                self.search.most_excess(replies.map(|reply| left.key_after(reply)), window)?.into()
            }
        };
        Ok(base - ((6 * excess) << doubling))
    }
}

/// The window for an excess, from the one for three times that excess doubled `doublings` times.
fn excess_window<W: Word>((alpha, beta): (i128, i128), doublings: u32) -> (W, W) {
    let limit = 3 * W::UNBOUNDED.into();
    let (alpha, beta) =
        ((alpha >> doublings).clamp(-3, limit - 3), (-(-beta >> doublings)).clamp(0, limit));
    // Dividing in the word itself is much quicker for the narrow one.
    let third = |thrice: i128| W::truncated(thrice) / 3.into();
    (third(alpha + 3) - W::ONE, third(beta + 2))
}
