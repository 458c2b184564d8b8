//! The search at the root, where moves are compared by worth.
//!
//! The **worth** of a move is what it and all later play add to the mover's lead, in units of this
//! turn's multiplier, or of 1 for an opening. Windows are as in [`tree`](super::tree).

use std::sync::{Mutex, MutexGuard, OnceLock};

use i256::I256;

use super::{
    cut::Cut,
    position::Balanced,
    root::Root,
    thread::{Halted, SearchThread},
    tree::{LoserMoves, TreeSearch},
    word::Word,
};

pub type Worth = I256;

/// More than any worth, which is at most 12 times an excess and a few boxes.
const UNBOUNDED: Worth = I256::ONE.wrapping_shl(253);

/// What a search has proved so far of the worth of the best move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Proved {
    /// A cut, and what it is worth at least.
    pub low: Option<(Cut, Worth)>,
    /// What no cut is worth more than.
    pub high: Option<Worth>,
}

/// [`Proved`], shared by all threads and kept when the search starts again.
#[derive(Default)]
pub struct Findings(Mutex<Proved>);

impl Findings {
    fn lock(&self) -> MutexGuard<'_, Proved> {
        self.0.lock().expect("a search does not panic")
    }

    pub fn proved(&self) -> Proved {
        *self.lock()
    }

    /// The worths that are still possible lie within this, ends included.
    fn window(&self) -> (Worth, Worth) {
        let Proved { low, high } = self.proved();
        (low.map_or(-UNBOUNDED, |(_, low)| low), high.unwrap_or(UNBOUNDED))
    }

    fn raise_low(&self, cut: Cut, worth: Worth) {
        let low = &mut self.lock().low;
        *low = low.filter(|&(_, known)| known >= worth).or(Some((cut, worth)));
    }

    fn lower_high(&self, worth: Worth) {
        let high = &mut self.lock().high;
        *high = Some(high.map_or(worth, |known| known.min(worth)));
    }
}

/// One thread's search of a root.
pub struct RootSearch<'a, 'root, W: Word> {
    search: TreeSearch<'a, W>,
    root: &'root Root<'root>,
    /// The root, if its nim-sum is zero.
    position: Option<Balanced<W>>,
}

impl<'a, 'root, W: Word> RootSearch<'a, 'root, W> {
    pub fn new(thread: SearchThread<'a, W>, root: &'root Root) -> Self {
        let position = (root.nim_sum == 0).then(|| Balanced::new(root.shape.key()));
        Self { search: TreeSearch::new(thread), root, position }
    }

    /// Narrows `findings` until its ends meet, and returns a best cut with its worth.
    pub fn close_in(
        &mut self,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(Cut, Worth), Halted> {
        if self.root.is_quick {
            self.narrow(candidates, (-UNBOUNDED, UNBOUNDED), findings)?;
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
        for target in [8_usize, 6, 4, 2].map(|halvings| estimate >> halvings) {
            self.narrow(&candidates, (target - Worth::ONE, target), findings)?;
        }
        // The limited game's end is usually the true one or close to it, and narrow windows are quick.
        let mut width = Worth::ONE;
        while let (low, high) = findings.window()
            && low < high
        {
            let window =
                if self.root.nim_sum == 0 { (low, low + width) } else { (high - width, high) };
            self.narrow(&candidates, window, findings)?;
            width = (width + width).min(UNBOUNDED);
        }
        Ok(())
    }

    /// Limits the side with nim-sum zero to whole runs. What he then achieves, he can achieve in
    /// the real game. Returns the place of the best candidate in that game, and its worth there.
    fn bound_by_whole_runs(
        &mut self,
        candidates: &[Cut],
        findings: &Findings,
    ) -> Result<(usize, Worth), Halted> {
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
        (alpha, beta): (Worth, Worth),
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
        (mut best, worth): (Cut, Worth),
    ) -> Result<Cut, Halted> {
        for &cut in candidates {
            if self.root.prefers(cut, best)
                && self.worth(cut, (worth - Worth::ONE, worth))? >= worth
            {
                best = cut;
            }
        }
        Ok(best)
    }

    /// Fills in the worth of every cut.
    pub fn score_all(&mut self, cuts: &[Cut], worths: &[OnceLock<Worth>]) -> Result<(), Halted> {
        for index in self.search.thread.staggered(cuts.len()) {
            if worths[index].get().is_none() {
                _ = worths[index].set(self.worth(cuts[index], (-UNBOUNDED, UNBOUNDED))?);
            }
        }
        Ok(())
    }

    /// The worth of `cut`, from the excess that is left once the nim-sum is next zero.
    fn worth(&mut self, cut: Cut, (alpha, beta): (Worth, Worth)) -> Result<Worth, Halted> {
        self.search.thread.step()?;
        let root = self.root;
        let (marked, boxes) = (cut.marked() as i128, (root.empty_boxes() - cut.marked()) as i128);
        let (scored, doubling) = if root.is_opening { (0, 0_usize) } else { (marked, 1) };
        let nim_sum = root.nim_sum ^ cut.change();
        if nim_sum == 0 {
            let base = Worth::from(scored + ((boxes / 2) << doubling));
            let window = excess_window((alpha - base, beta - base), doubling);
            let excess = self.search.excess(root.shape.key_after(cut), window)?;
            return Ok(base + (thrice(excess) << doubling));
        }
        let base = Worth::from(scored - (boxes << doubling));
        let window = excess_window((base - beta, base - alpha), doubling + 1);
        let excess = match &self.position {
            Some(position) => self.search.most_excess_after(position, cut, window)?,
            None => {
                let left = root.shape.after(cut);
                let replies = left.zeroing_cuts(nim_sum).map(|reply| left.key_after(reply));
                self.search.most_excess(replies, window)?
            }
        };
        Ok(base - (thrice(excess) << (doubling + 1)))
    }
}

fn thrice<W: Word>(excess: W) -> Worth {
    (excess + excess + excess).into()
}

/// The window for an excess, from the one for three times that excess doubled `doublings` times.
fn excess_window<W: Word>((alpha, beta): (Worth, Worth), doublings: usize) -> (W, W) {
    let limit = thrice(W::UNBOUNDED);
    // Dividing in the word itself is much quicker for the narrow one.
    let third = |thrice: Worth| thrice.clamp(Worth::ZERO, limit).converted::<W>() / 3.into();
    let (alpha, beta) = (alpha >> doublings, -(-beta >> doublings));
    (third(alpha + Worth::from(3)) - W::ONE, third(beta + Worth::from(2)))
}
