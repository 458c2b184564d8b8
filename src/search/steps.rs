//! The order of the searches that close in on the best move (docs/search.md).
//!
//! Everything here is the winner's **prize**: the worth of the best move if she is the mover, and
//! minus that if the loser is. Only the real game can raise its lower bound, but a limited game
//! lowers its upper bound far sooner. So the upper bound goes first. Each time that its turn is cut
//! short, the lower bound gets a turn, and the turns grow.

use std::marker::PhantomData;

use super::{
    cut::{Cut, LoserMoves},
    evaluation::Stopped,
    pool::{Check, Pool},
    root::Root,
    root_search::{Findings, RootSearch},
    word::Word,
    worth::{UNBOUNDED, Worth},
};

/// The limited games, by how many of the longest lengths the loser may take a whole run of.
const LIMITED_GAMES: [u8; 4] = [1, 2, 3, 5];

/// How many positions the first turn may search. Unit tests take turns even in their small games.
const FIRST_TURN: u64 = if cfg!(test) { 16 } else { 4096 };

/// Why the work of a turn was not finished.
enum Unfinished {
    TurnIsOver,
    Stopped(Stopped),
}

/// Each search is a question of its own to the pool. One that is cut short is asked again in the
/// next turn, and the table has kept what it found.
pub struct Steps<'a, W> {
    pool: &'a mut Pool,
    check: Check<'a>,
    root: &'a Root<'a>,
    findings: &'a Findings,
    /// The cuts to try first, the likeliest first.
    candidates: Vec<Cut>,
    /// The pool's count of positions at which this turn ends.
    turn_ends_at: u64,
    word: PhantomData<W>,
}

impl<'a, W: Word> Steps<'a, W> {
    pub fn new(
        pool: &'a mut Pool,
        check: Check<'a>,
        root: &'a Root,
        findings: &'a Findings,
    ) -> Self {
        let candidates = root.candidates::<W>();
        Self { pool, check, root, findings, candidates, turn_ends_at: u64::MAX, word: PhantomData }
    }

    /// Narrows the findings until their ends meet, and returns a best cut with its worth.
    pub fn close_in(&mut self) -> Result<(Cut, Worth), Stopped> {
        if self.root.is_quick {
            self.turn(u64::MAX, |steps| steps.search(LoserMoves::All, (-UNBOUNDED, UNBOUNDED)))?;
        } else {
            self.take_turns()?;
        }
        Ok(self.findings.proved().low.expect("the ends have met"))
    }

    /// Of the candidates worth as much as `best`, the shortest and then leftmost.
    pub fn break_tie(&mut self, best: (Cut, Worth)) -> Result<Cut, Stopped> {
        let Self { root, candidates, .. } = self;
        self.pool.answer(self.check, |thread| {
            RootSearch::<W>::new(thread, root, LoserMoves::All).break_tie(candidates, best)
        })
    }

    fn take_turns(&mut self) -> Result<(), Stopped> {
        let limited = LIMITED_GAMES.map(|lengths| LoserMoves::WholeRuns { lengths });
        let mut positions = FIRST_TURN;
        for moves in limited.into_iter().chain([LoserMoves::All]) {
            while !self.turn(positions, |steps| steps.reduce_upper_bound(moves))? {
                self.turn(self.lower_bounds_share(positions), Self::raise_lower_bound)?;
                positions += positions / 2;
            }
        }
        Ok(())
    }

    /// The lower bound's turn, beside one of `positions` for the upper bound. Work on it does little
    /// for the exact value, so it gets less as the bounds get closer.
    fn lower_bounds_share(&self, positions: u64) -> u64 {
        let (low, high) = self.prize_bounds();
        let digits_apart = (digits(high) - digits(low)).min(8) as u64;
        positions * digits_apart * digits_apart / 32
    }

    /// Whether `work` finishes within this many `positions`.
    fn turn(
        &mut self,
        positions: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Unfinished>,
    ) -> Result<bool, Stopped> {
        self.turn_ends_at = self.pool.positions().saturating_add(positions);
        match work(self) {
            Ok(()) => Ok(true),
            Err(Unfinished::TurnIsOver) => Ok(false),
            Err(Unfinished::Stopped(stopped)) => Err(stopped),
        }
    }

    /// Doubles the lower bound for as long as that is possible. The pair bound puts most prizes just
    /// below a power of two, and a target above that power would take many times the work.
    fn raise_lower_bound(&mut self) -> Result<(), Unfinished> {
        let mut power = Worth::ONE << digits(self.prize_bounds().0);
        while let target = power - (power >> 6_usize)
            && target < self.prize_bounds().1
        {
            self.search(LoserMoves::All, (target - Worth::ONE, target))?;
            power = power + power;
        }
        Ok(())
    }

    /// Lowers the upper bound by a search in which the loser has these `moves`. The real game
    /// brings it down to the prize. A limited game gives a true bound, which may be above or below
    /// that game's own prize.
    fn reduce_upper_bound(&mut self, moves: LoserMoves) -> Result<(), Unfinished> {
        if moves != LoserMoves::All {
            return self.search(moves, (-UNBOUNDED, UNBOUNDED));
        }
        // The last limited game leaves it at the true prize or close by, and narrow windows are quick.
        let mut width = Worth::ONE;
        while let (low, high) = self.prize_bounds()
            && low < high
        {
            self.search(moves, (high - width, high))?;
            width = width.min(UNBOUNDED >> 3_usize) << 3_usize;
        }
        Ok(())
    }

    /// The prize lies within these, ends included.
    fn prize_bounds(&self) -> (Worth, Worth) {
        self.flipped_for_loser(self.findings.window())
    }

    /// Turns a window of prizes into one of worths, or back.
    fn flipped_for_loser(&self, (low, high): (Worth, Worth)) -> (Worth, Worth) {
        if self.root.nim_sum == 0 { (-high, -low) } else { (low, high) }
    }

    /// Searches a window of prizes, and makes the cut that did best in it the likeliest.
    fn search(&mut self, moves: LoserMoves, window: (Worth, Worth)) -> Result<(), Unfinished> {
        let window = self.flipped_for_loser(window);
        let Self { root, candidates, findings, .. } = self;
        let answer = self.pool.answer_before(self.turn_ends_at, self.check, |thread| {
            RootSearch::<W>::new(thread, root, moves).narrow(candidates, window, findings)
        });
        let best = answer.map_err(Unfinished::Stopped)?.ok_or(Unfinished::TurnIsOver)?;
        if let Some(place) = self.candidates.iter().position(|&cut| Some(cut) == best) {
            self.candidates[..=place].rotate_right(1);
        }
        Ok(())
    }
}

/// The binary digits of a prize, which is never negative, though a bound on it may be.
fn digits(prize: Worth) -> usize {
    if prize > Worth::ZERO { prize.top_bit() + 1 } else { 0 }
}
