//! The order of the searches that close in on the worth of the best move. Quick and rough ones come
//! first, so that a search that is stopped has proved close bounds (docs/search.md).

use super::{
    cut::Cut,
    evaluation::Stopped,
    pool::{Check, Pool},
    root::Root,
    root_search::{Findings, RootSearch},
    tree::LoserMoves,
    word::Word,
    worth::{UNBOUNDED, Worth},
};

/// Each step is a question of its own to the pool, so a larger table restarts only that step.
pub struct Steps<'a, W: Word> {
    pool: &'a mut Pool<W>,
    check: Check<'a>,
    root: &'a Root<'a>,
    findings: &'a Findings,
    /// The cuts to try first, the likeliest first.
    candidates: Vec<Cut>,
}

impl<'a, W: Word> Steps<'a, W> {
    pub fn new(
        pool: &'a mut Pool<W>,
        check: Check<'a>,
        root: &'a Root,
        findings: &'a Findings,
    ) -> Self {
        Self { pool, check, root, findings, candidates: root.candidates::<W>() }
    }

    /// Narrows the findings until their ends meet, and returns a best cut with its worth.
    pub fn close_in(&mut self) -> Result<(Cut, Worth), Stopped> {
        if self.root.is_quick {
            self.narrow((-UNBOUNDED, UNBOUNDED), u64::MAX)?;
        } else {
            self.bound_roughly()?;
            self.bound_closely()?;
            self.make_ends_meet()?;
        }
        Ok(self.findings.proved().low.expect("the ends have met"))
    }

    /// Of the candidates worth as much as `best`, the shortest and then leftmost.
    pub fn break_tie(&mut self, best: (Cut, Worth)) -> Result<Cut, Stopped> {
        let Self { root, candidates, .. } = self;
        self.pool
            .answer(self.check, |thread| RootSearch::new(thread, root).break_tie(candidates, best))
    }

    /// The estimate may be far too high, which would make a target as hard to reach as the true
    /// worth. So the targets get only as much work as the estimate took.
    fn bound_roughly(&mut self) -> Result<(), Stopped> {
        let start = self.pool.positions();
        let (_, estimate) = self.play_limited_game(LoserMoves::LongestRun)?;
        let give_up_at = self.pool.positions() + (self.pool.positions() - start);
        for halvings in [8_usize, 6, 4] {
            self.aim_at(estimate >> halvings, give_up_at)?;
        }
        Ok(())
    }

    /// Each target takes many times the work of the one before, so the early ones come nearly free.
    fn bound_closely(&mut self) -> Result<(), Stopped> {
        let (likeliest, estimate) = self.play_limited_game(LoserMoves::WholeRuns)?;
        self.candidates[..=likeliest].rotate_right(1);
        for halvings in [6_usize, 4, 2] {
            self.aim_at(estimate >> halvings, u64::MAX)?;
        }
        Ok(())
    }

    /// The end that the limited game proved is usually the true one or close to it, and narrow
    /// windows are quick.
    fn make_ends_meet(&mut self) -> Result<(), Stopped> {
        let mut width = Worth::ONE;
        while let (low, high) = self.findings.window()
            && low < high
        {
            let is_loser = self.root.nim_sum == 0;
            let window = if is_loser { (low, low + width) } else { (high - width, high) };
            self.narrow(window, u64::MAX)?;
            width = (width + width).min(UNBOUNDED);
        }
        Ok(())
    }

    /// Returns the place of the best candidate in that game, and its worth there.
    fn play_limited_game(&mut self, moves: LoserMoves) -> Result<(usize, Worth), Stopped> {
        let Self { root, candidates, findings, .. } = self;
        self.pool.answer(self.check, |thread| {
            RootSearch::new(thread, root).play_limited_game(moves, candidates, findings)
        })
    }

    /// Asks only whether the best move is worth `target`. Either answer is a proved bound.
    fn aim_at(&mut self, target: Worth, give_up_at: u64) -> Result<(), Stopped> {
        self.narrow((target - Worth::ONE, target), give_up_at)
    }

    /// Gives up once the pool has searched `give_up_at` positions in all.
    fn narrow(&mut self, window: (Worth, Worth), give_up_at: u64) -> Result<(), Stopped> {
        let Self { root, candidates, findings, .. } = self;
        self.pool.answer_before(give_up_at, self.check, |thread| {
            RootSearch::new(thread, root).narrow(candidates, window, findings)
        })?;
        Ok(())
    }
}
