//! The search at the root, where moves are compared by worth.
//!
//! The **worth** of a move is what it and all later play add to the mover's lead, in units of this
//! turn's multiplier, or of 1 for an opening. Windows are as in [`tree`](super::tree).

use std::sync::{Mutex, OnceLock};

use super::{
    choices::Root,
    cut::Cut,
    tree::{LoserMoves, Search},
    word::Word,
    worker::Halted,
};

/// More than any worth.
const UNBOUNDED: i128 = 1 << 125;
const EVERYTHING: (i128, i128) = (-UNBOUNDED, UNBOUNDED);

/// What is known of the worth of the best move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Proved {
    /// A cut, and what it is worth at least.
    pub low: Option<(Cut, i128)>,
    pub high: Option<i128>,
}

/// [`Proved`], shared by all threads and kept when the search starts again.
pub struct Findings(Mutex<Proved>);

impl Findings {
    pub fn new() -> Self {
        Self(Mutex::new(Proved { low: None, high: None }))
    }

    pub fn proved(&self) -> Proved {
        *self.0.lock().expect("a search does not panic")
    }

    fn window(&self) -> (i128, i128) {
        let proved = self.proved();
        (proved.low.map_or(-UNBOUNDED, |(_, low)| low), proved.high.unwrap_or(UNBOUNDED))
    }

    fn raise_low(&self, cut: Cut, worth: i128) {
        let low = &mut self.0.lock().expect("a search does not panic").low;
        *low = low.filter(|&(_, known)| known >= worth).or(Some((cut, worth)));
    }

    fn lower_high(&self, worth: i128) {
        let high = &mut self.0.lock().expect("a search does not panic").high;
        *high = Some(high.map_or(worth, |known| known.min(worth)));
    }
}

impl<W: Word> Search<'_, W> {
    /// Narrows `findings` until its ends meet, and returns a best cut with its worth.
    pub fn close_in(
        &mut self,
        root: &Root,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(Cut, i128), Halted> {
        let mut candidates = candidates.to_vec();
        if !root.is_quick {
            let (likeliest, estimate) = self.bound_by_whole_runs(root, &candidates, findings)?;
            let place = candidates.iter().position(|&cut| cut == likeliest).unwrap_or(0);
            candidates[..=place].rotate_right(1);
            // Each step costs several times the one before, so the early ones come nearly free.
            for target in [estimate / 16, estimate / 4] {
                self.narrow(root, &candidates, (target - 1, target), findings)?;
            }
            // The limited game's end is usually the true one, or close: test it until it holds.
            while let (low, high) = findings.window()
                && low < high
            {
                let window = if root.nim_sum == 0 { (low, low + 1) } else { (high - 1, high) };
                self.narrow(root, &candidates, window, findings)?;
            }
        }
        self.narrow(root, &candidates, EVERYTHING, findings)?;
        Ok(findings.proved().low.expect("the ends have met"))
    }

    /// Limits the side with nim-sum zero to whole runs. What he then achieves, he can achieve in
    /// the real game. Returns the best cut of the limited game, and its worth there.
    fn bound_by_whole_runs(
        &mut self,
        root: &Root,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(Cut, i128), Halted> {
        self.loser_moves = LoserMoves::WholeRuns;
        let mut best = (candidates[0], -UNBOUNDED);
        for &cut in candidates.iter().filter(|cut| root.nim_sum != 0 || cut.is_whole_run()) {
            let worth = self.worth(root, cut, (best.1, UNBOUNDED))?;
            if worth > best.1 {
                best = (cut, worth);
                if root.nim_sum == 0 {
                    findings.raise_low(cut, worth);
                }
            }
        }
        if root.nim_sum != 0 {
            findings.lower_high(best.1);
        }
        self.loser_moves = LoserMoves::All;
        Ok(best)
    }

    /// Searches the part of `(alpha, beta)` that `findings` leaves open, and adds what that proves.
    fn narrow(
        &mut self,
        root: &Root,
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
            let worth = self.worth(root, cut, (alpha, beta))?;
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
        root: &Root,
        candidates: &[Cut],
        (best, worth): (Cut, i128),
    ) -> Result<Cut, Halted> {
        let mut best = (best, root.leftmost(best).preference());
        for &cut in candidates {
            let preference = root.leftmost(cut).preference();
            if preference < best.1 && self.worth(root, cut, (worth - 1, worth))? >= worth {
                best = (cut, preference);
            }
        }
        Ok(best.0)
    }

    /// Fills in the worth of every cut.
    pub fn score_all(
        &mut self,
        root: &Root,
        cuts: &[Cut],
        worths: &[OnceLock<i128>],
    ) -> Result<(), Halted> {
        for index in self.worker.staggered(cuts.len()) {
            if worths[index].get().is_none() {
                _ = worths[index].set(self.worth(root, cuts[index], EVERYTHING)?);
            }
        }
        Ok(())
    }

    fn worth(
        &mut self,
        root: &Root,
        cut: Cut,
        (alpha, beta): (i128, i128),
    ) -> Result<i128, Halted> {
        self.worker.count_position()?;
        let (left, marked) = (root.shape.after(cut), i128::from(cut.marked()));
        let boxes = root.boxes() as i128 - marked;
        let (scored, weight) = if root.is_opening() { (0, 1) } else { (marked, 2) };
        let nim_sum = root.nim_sum ^ cut.change();
        if nim_sum == 0 {
            let (base, step) = (scored + weight * boxes / 2, 3 * weight);
            let window = excess_window((alpha - base, beta - base), step);
            return Ok(base + step * self.excess(left.key(), window)?.into());
        }
        let (base, step) = (scored - weight * boxes, 6 * weight);
        let window = excess_window((base - beta, base - alpha), step);
        if window.1 <= W::ZERO {
            return Ok(base);
        }
        let replies = left.lengths().flat_map(|run| Cut::zeroing(run, nim_sum));
        let replies = replies.map(|reply| left.after(reply));
        let replies = replies.map(|shape| (shape.order_score(), shape.key()));
        Ok(base - step * self.most_excess(replies, window)?.into())
    }
}

/// The window for an excess, from the one for `step` times that excess.
fn excess_window<W: Word>((alpha, beta): (i128, i128), step: i128) -> (W, W) {
    let limit = W::UNBOUNDED.into();
    let alpha = if alpha < 0 { -1 } else { (alpha / step).min(limit - 1) };
    let beta = if beta <= 0 {
        0
    } else if beta > limit * step {
        limit
    } else {
        (beta + step - 1) / step
    };
    (W::truncated(alpha), W::truncated(beta))
}
