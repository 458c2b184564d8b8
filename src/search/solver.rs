//! The questions that the search answers.

use std::{cmp::Reverse, fmt, num::NonZero, ops::ControlFlow, time::Instant};

use super::{
    bounds::{Bounds, margin_from_worth},
    choices::Root,
    cut::Cut,
    engine::Engine,
    evaluation::Evaluation,
    findings::{Findings, Proved},
    formulas,
    limits::{Limits, Progress},
    stopped::Stopped,
    word::Word,
};
use crate::{Game, Move, Score};

type BoundsMonitor = Box<dyn FnMut(&Bounds) + Send>;

/// Finds the exact margin and the best moves of a game in progress.
///
/// A margin is always Player 1's final total minus Player 2's, points already scored included. Of
/// equally good moves the best is the shortest, then the leftmost. No answer depends on the
/// threads, the memory or what was asked before; a solver that is kept only answers sooner.
///
/// ```
/// use xgame::{Game, Score, Solver};
/// let mut game = Game::new("-".repeat(22).parse()?);
/// game.play("1".parse()?)?;
/// game.play("2-21".parse()?)?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.margin(&game)?, Score::from(-18));
/// assert_eq!(solver.best_line(&game)?, ["22".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    engine: Engine,
    limits: Limits,
    bounds_monitor: Option<BoundsMonitor>,
}

impl Solver {
    /// The size limit: a position's runs, set one mark apart, must fit in this many boxes. Past it,
    /// the margin and the best moves are still found for one run, for two equal runs, and for
    /// single boxes only.
    pub const MOST_BOXES: usize = i128::MOST_BOXES;

    /// A solver that may use every core, and up to 256 MB.
    #[must_use]
    pub fn new() -> Self {
        Self::with_memory(256 << 20)
    }

    /// A solver whose table of positions stays within `bytes`. The table starts small and grows
    /// when a search fills it. A small limit makes searches slower, never wrong.
    #[must_use]
    pub fn with_memory(bytes: usize) -> Self {
        Self { engine: Engine::new(bytes), limits: Limits::default(), bounds_monitor: None }
    }

    /// Sets how many threads a search may use. It never uses more than there are cores, and a short
    /// search uses only the caller's.
    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        self.engine.set_threads(threads);
    }

    /// Sets the time from which every search ends in [`Stopped::Time`], or lifts it.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.limits.deadline = deadline;
    }

    /// Sets a function that hears of progress and can cancel. It is called on the caller's thread,
    /// when a search starts and then about every millisecond.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// let mut solver = xgame::Solver::new();
    /// solver.set_monitor(|_| ControlFlow::Break(()));
    /// let game = xgame::Game::new("----".parse()?);
    /// assert_eq!(solver.margin(&game), Err(xgame::Stopped::Cancelled));
    /// # Ok::<(), xgame::BoardError>(())
    /// ```
    pub fn set_monitor(
        &mut self,
        monitor: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) {
        self.limits.monitor = Some(Box::new(monitor));
    }

    /// Sets a function that hears of the bounds as [`evaluate`](Self::evaluate) narrows them. It is
    /// called on the caller's thread, and only when they change; a short search may never call it.
    ///
    /// ```
    /// let mut solver = xgame::Solver::new();
    /// solver.set_bounds_monitor(|bounds| println!("{:?}", bounds.margin));
    /// let game = xgame::Game::new(xgame::Board::from_runs([35, 26, 15, 12, 9, 9, 4])?);
    /// assert!(solver.evaluate(&game).margin().is_some());
    /// # Ok::<(), xgame::RunsError>(())
    /// ```
    pub fn set_bounds_monitor(&mut self, monitor: impl FnMut(&Bounds) + Send + 'static) {
        self.bounds_monitor = Some(Box::new(monitor));
    }

    /// The margin and the best move together or, if the search stops, the best bounds that it has
    /// proved, with a move that achieves the mover's end of them.
    pub fn evaluate(&mut self, game: &Game) -> Evaluation {
        if !self.prepare(game) {
            let stopped =
                (!game.is_over() && formulas::best_move(game).is_none()).then_some(Stopped::Size);
            return Evaluation { bounds: game.bounds(), stopped };
        }
        let (root, findings) = (Root::new(game), Findings::default());
        let mut reported = (findings.proved(), None);
        let mut check = |positions| {
            if let Some(monitor) = &mut self.bounds_monitor
                && let proved = findings.proved()
                && proved != reported.0
            {
                let bounds = narrowed_bounds(game, &root, proved);
                if reported.1.as_ref() != Some(&bounds) {
                    monitor(&bounds);
                }
                reported = (proved, Some(bounds));
            }
            self.limits.check(positions)
        };
        match self.engine.best(&mut check, &root, &findings, true) {
            Ok((best, worth)) => {
                let bounds = Bounds::exact(game, root.leftmost(best), worth.into());
                Evaluation { bounds, stopped: None }
            }
            Err(stopped) => {
                let bounds = narrowed_bounds(game, &root, findings.proved());
                Evaluation { bounds, stopped: Some(stopped) }
            }
        }
    }

    /// The final margin under best play.
    ///
    /// # Errors
    /// When the position is past the size limit, or the search is stopped. What was found so far
    /// is kept for the next question. For bounds instead, use [`evaluate`](Self::evaluate).
    pub fn margin(&mut self, game: &Game) -> Result<Score, Stopped> {
        if !self.prepare(game) {
            return self.evaluate(game).margin().cloned().ok_or(Stopped::Size);
        }
        let (_, worth) = self.best(&Root::new(game), false)?;
        Ok(margin_from_worth(game, worth.into()))
    }

    /// The best move, or `None` when the game is over.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_move(&mut self, game: &Game) -> Result<Option<Move>, Stopped> {
        if game.is_over() {
            return Ok(None);
        } else if !self.prepare(game) {
            return formulas::best_move(game).map(Some).ok_or(Stopped::Size);
        }
        let root = Root::new(game);
        Ok(Some(root.leftmost(self.best(&root, true)?.0)))
    }

    /// The best moves of both sides, from here to the end.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_line(&mut self, game: &Game) -> Result<Vec<Move>, Stopped> {
        // Past the limit this line may be very long, and a move at a time would be slow.
        if !self.prepare(game) && formulas::is_single_boxes(game.board()) {
            return Ok(game.legal_moves().collect());
        }
        let mut ahead = game.clone();
        while let Some(best) = self.best_move(&ahead)? {
            ahead.play(best).expect("the best move is legal");
        }
        Ok(ahead.moves()[game.moves().len()..].to_vec())
    }

    /// Every legal move with the margin after it, the best for the mover first.
    ///
    /// # Errors
    /// When the position is past the size limit, whatever its shape, or the search is stopped.
    pub fn move_margins(&mut self, game: &Game) -> Result<Vec<(Move, Score)>, Stopped> {
        if game.is_over() {
            return Ok(Vec::new());
        } else if !self.prepare(game) {
            return Err(Stopped::Size);
        }
        let root = Root::new(game);
        let cuts = root.cuts();
        let check = &mut |positions| self.limits.check(positions);
        let worths = self.engine.worths(check, &root, &cuts)?;
        let worth = |cut| worths[cuts.binary_search(&cut).expect("every cut is listed")];
        let mut moves: Vec<_> = root.moves().map(|(chosen, cut)| (chosen, worth(cut))).collect();
        moves.sort_by_key(|&(chosen, worth)| (Reverse(worth), chosen.preference()));
        let margin = |worth: i128| margin_from_worth(game, worth.into());
        Ok(moves.into_iter().map(|(chosen, worth)| (chosen, margin(worth))).collect())
    }

    fn best(&mut self, root: &Root, breaks_ties: bool) -> Result<(Cut, i128), Stopped> {
        let check = &mut |positions| self.limits.check(positions);
        self.engine.best(check, root, &Findings::default(), breaks_ties)
    }

    /// Whether the search takes this game. If so, the words are now wide enough for it.
    fn prepare(&mut self, game: &Game) -> bool {
        let packed = (game.board().empty_boxes() + game.board().runs().len()).saturating_sub(1);
        let is_taken = (1..=Self::MOST_BOXES).contains(&packed);
        if is_taken {
            self.engine.widen_for(packed);
        }
        is_taken
    }
}

/// The bounds that need no search, narrowed by what a search has proved.
fn narrowed_bounds(game: &Game, root: &Root, proved: Proved) -> Bounds {
    let low = proved.low.map(|(cut, worth)| (root.leftmost(cut), worth.into()));
    game.narrowed_bounds(low, proved.high.map(Score::from))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("deadline", &self.limits.deadline).finish_non_exhaustive()
    }
}
