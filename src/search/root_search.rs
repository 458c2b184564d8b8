//! The searches at the root, where moves are compared by [worth](super::worth). Windows are as in
//! [`tree`](super::tree).

use std::{
    cmp::Reverse,
    sync::{Mutex, MutexGuard, OnceLock},
};

use super::{
    cut::{Cut, LoserMoves},
    key::Key,
    order::order_score_of,
    position::Balanced,
    root::Root,
    thread::{Halted, SearchThread},
    tree::TreeSearch,
    word::Word,
    worth::{Scale, UNBOUNDED, Worth},
};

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
    pub fn window(&self) -> (Worth, Worth) {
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
    search: TreeSearch<'a>,
    root: &'root Root<'root>,
    /// The root, if its nim-sum is zero.
    position: Option<Balanced<W>>,
}

impl<'a, 'root, W: Word> RootSearch<'a, 'root, W> {
    pub fn new(thread: SearchThread<'a>, root: &'root Root, loser_moves: LoserMoves) -> Self {
        let position = (root.nim_sum == 0).then(|| Balanced::new(root.shape.key()));
        Self { search: TreeSearch::new(thread, loser_moves), root, position }
    }

    /// Searches the part of `(alpha, beta)` that `findings` leaves open, and adds what that proves.
    /// Returns the best cut, if any beats `alpha`.
    pub fn narrow(
        &mut self,
        candidates: &[Cut],
        (alpha, beta): (Worth, Worth),
        findings: &Findings,
    ) -> Result<Option<Cut>, Halted> {
        let (low, high) = findings.window();
        let (alpha, beta) = (alpha.max(low), beta.min(high));
        if alpha >= beta {
            return Ok(None);
        }
        let (mut best, mut most) = self.best_of(candidates, (alpha, beta), findings)?;
        if self.is_real_game() && self.is_loser() && most < beta {
            // The cuts that the sieve refutes are known only to be worth no more than this.
            let alpha = alpha.max(most);
            let (rival, worth) = self.best_of(&self.rivals(alpha), (alpha, beta), findings)?;
            (best, most) = (rival.or(best), alpha.max(worth));
        }
        if most < beta && (self.is_real_game() || !self.is_loser()) {
            findings.lower_high(most);
        }
        Ok(best)
    }

    /// A limited game proves only what the loser achieves in it: a lower bound on the worth if he
    /// is the mover, and otherwise an upper one.
    fn is_real_game(&self) -> bool {
        self.search.loser_moves == LoserMoves::All
    }

    fn is_loser(&self) -> bool {
        self.root.nim_sum == 0
    }

    /// The best of `cuts`, if any beats `alpha`, and the most that one is worth. What a cut is
    /// proved to achieve is added to `findings`.
    fn best_of(
        &mut self,
        cuts: &[Cut],
        (alpha, beta): (Worth, Worth),
        findings: &Findings,
    ) -> Result<(Option<Cut>, Worth), Halted> {
        let (mut best, mut most) = (None, -UNBOUNDED);
        for &cut in cuts {
            let worth = self.worth(cut, (alpha.max(most), beta))?;
            if worth > alpha.max(most) {
                best = Some(cut);
                if self.is_real_game() || self.is_loser() {
                    findings.raise_low(cut, worth);
                }
            }
            most = most.max(worth);
            if most >= beta {
                break;
            }
        }
        Ok((best, most))
    }

    /// The cuts that are no candidates, but may be worth more than `alpha`. With nim-sum zero they
    /// are the trims and splits that the sieve leaves, and otherwise there are none.
    fn rivals(&self, alpha: Worth) -> Vec<Cut> {
        let Some(position) = &self.position else { return Vec::new() };
        let scale = Scale::of(self.root, Cut::whole(position.longest()));
        let (trims, _) = position.sift_trims(scale.excess_window((alpha, UNBOUNDED)).1);
        let cuts = trims.into_iter().flat_map(Cut::with_same_change);
        cuts.filter(|cut| !cut.is_whole_run()).collect()
    }

    /// Of the cuts worth as much as `best`, the shortest and then leftmost.
    pub fn break_tie(
        &mut self,
        candidates: &[Cut],
        (mut best, worth): (Cut, Worth),
    ) -> Result<Cut, Halted> {
        let window = (worth - Worth::ONE, worth);
        for &cut in candidates.iter().chain(&self.rivals(window.0)) {
            if self.root.prefers(cut, best) && self.worth(cut, window)? >= worth {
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
    fn worth(&mut self, cut: Cut, window: (Worth, Worth)) -> Result<Worth, Halted> {
        self.search.thread.step()?;
        let (root, scale) = (self.root, Scale::of(self.root, cut));
        let window = scale.excess_window(window);
        let excess = match (root.nim_sum ^ cut.change(), &self.position) {
            (0, _) => self.search.excess(root.shape.key_after(cut), window)?,
            (_, Some(position)) => self.search.most_excess_after(position, cut, window)?,
            (nim_sum, None) => {
                let left = root.shape.after(cut);
                let replies = left.zeroing_cuts(nim_sum);
                let keys = replies.iter().map(|&reply| left.key_after::<W>(reply));
                self.most_excess(keys.collect(), window)?
            }
        };
        Ok(scale.worth(excess))
    }

    /// The largest excess among positions with nim-sum zero.
    fn most_excess(&mut self, mut keys: Vec<Key<W>>, (alpha, beta): (W, W)) -> Result<W, Halted> {
        keys.sort_by_cached_key(|&key| Reverse(order_score_of(key)));
        let mut most = -W::ONE;
        for key in keys {
            most = most.max(self.search.excess(key, (alpha.max(most), beta))?);
            if most >= beta {
                break;
            }
        }
        Ok(most)
    }
}
