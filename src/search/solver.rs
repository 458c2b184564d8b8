//! The questions that the search answers.

use std::{cmp::Reverse, fmt, num::NonZero, ops::ControlFlow, time::Instant};

use i256::I256;

use super::{
    bounds::margin_from_worth,
    cut::Cut,
    engine,
    evaluation::{Bounds, Evaluation, Progress, Stopped},
    formulas,
    pool::Pool,
    root::Root,
    root_search::{Findings, Proved},
    word::Word,
    worth::Worth,
};
use crate::{Board, Game, Move, Score};

type Monitor = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;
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
    pool: Pool,
    size_limit: usize,
    stop_conditions: StopConditions,
    bounds_monitor: Option<BoundsMonitor>,
}

impl Solver {
    /// The [size limit](Self::set_size_limit) of a new solver: 240 boxes. A new solver has no
    /// deadline. Within this limit, the slowest board that we know takes half a minute on one core.
    pub const MOST_BOXES: usize = i128::MOST_BOXES;

    /// The highest [size limit](Self::set_size_limit) that can be set: 500 boxes.
    pub const LARGEST_SIZE_LIMIT: usize = I256::MOST_BOXES;

    /// A solver that may use every core, and up to 256 MB.
    #[must_use]
    pub fn new() -> Self {
        Self::with_memory(256 << 20)
    }

    /// A solver whose table of positions stays within `bytes`. The table starts small and grows
    /// when a search fills it. A small limit makes searches slower, never wrong.
    #[must_use]
    pub fn with_memory(bytes: usize) -> Self {
        Self {
            pool: Pool::new(bytes),
            size_limit: Self::MOST_BOXES,
            stop_conditions: StopConditions::default(),
            bounds_monitor: None,
        }
    }

    /// Sets the size limit: a position is searched only if its runs, set one mark apart, fit in
    /// `boxes` boxes. A number above [`LARGEST_SIZE_LIMIT`](Self::LARGEST_SIZE_LIMIT) counts as
    /// that. Past the limit, three shapes are still solved by formula: one run, two equal runs, and
    /// a board whose runs are all one box long.
    ///
    /// A search of more than [`MOST_BOXES`](Self::MOST_BOXES) may take hours, so set a deadline too.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use xgame::{Board, Game, Solver, Stopped};
    /// let game = Game::new(Board::from_runs([3, 400])?);
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.margin(&game), Err(Stopped::Size));
    ///
    /// solver.set_size_limit(500);
    /// solver.set_deadline(Some(Instant::now() + Duration::from_secs(3600)));
    /// assert_eq!(solver.margin(&game), Ok(790.into()));
    /// # Ok::<(), xgame::RunsError>(())
    /// ```
    pub fn set_size_limit(&mut self, boxes: usize) {
        self.size_limit = boxes.min(Self::LARGEST_SIZE_LIMIT);
    }

    /// Sets how many threads a search may use. It never uses more than there are cores, and a short
    /// search uses only the caller's.
    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        self.pool.threads.wanted = threads;
    }

    /// Sets the time from which every search ends in [`Stopped::Time`], or lifts it.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.stop_conditions.deadline = deadline;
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
        self.stop_conditions.monitor = Some(Box::new(monitor));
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
        let Some(root) = self.root_of(game) else {
            let stopped = (!game.is_over() && formulas::best_move(game.board()).is_none())
                .then_some(Stopped::Size);
            return Evaluation { bounds: game.bounds(), stopped };
        };
        let findings = Findings::default();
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
            self.stop_conditions.check(positions)
        };
        match engine::best(&mut self.pool, &mut check, &root, &findings, true) {
            Ok((best, worth)) => {
                let bounds = Bounds::exact(game, root.leftmost(best), score(worth));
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
        let Some(root) = self.root_of(game) else {
            return self.evaluate(game).margin().cloned().ok_or(Stopped::Size);
        };
        let (_, worth) = self.best(&root, false)?;
        Ok(margin_from_worth(game, score(worth)))
    }

    /// The value V of a position: what the player to move gains over the other from here to the
    /// end under best play, if this turn's multiplier is 1. So V is 0 with no empty box, and
    /// otherwise the largest `length - 2 * V(next)` of any move. The margin after an opening is
    /// `-V(next)`.
    ///
    /// ```
    /// let mut solver = xgame::Solver::new();
    /// // The mover scores 1, and then the other player scores 2.
    /// assert_eq!(solver.value(&"-XX-".parse()?)?, (-1).into());
    /// assert_eq!(solver.value(&"----".parse()?)?, 4.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn value(&mut self, board: &Board) -> Result<Score, Stopped> {
        let Some(root) = Root::new(board, false, self.size_limit) else {
            return formulas::value(board).ok_or(Stopped::Size);
        };
        Ok(score(self.best(&root, false)?.1))
    }

    /// The best move, or `None` when the game is over.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_move(&mut self, game: &Game) -> Result<Option<Move>, Stopped> {
        if game.is_over() {
            return Ok(None);
        }
        let Some(root) = self.root_of(game) else {
            return formulas::best_move(game.board()).map(Some).ok_or(Stopped::Size);
        };
        Ok(Some(root.leftmost(self.best(&root, true)?.0)))
    }

    /// The best moves of both sides, from here to the end.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_line(&mut self, game: &Game) -> Result<Vec<Move>, Stopped> {
        // Past the limit this line may be very long, and a move at a time would be slow.
        if self.root_of(game).is_none() && formulas::is_single_boxes(game.board()) {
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
        }
        let root = self.root_of(game).ok_or(Stopped::Size)?;
        let cuts = root.cuts();
        let check = &mut |positions| self.stop_conditions.check(positions);
        let worths = engine::worths(&mut self.pool, check, &root, &cuts)?;
        let worth = |cut| worths[cuts.binary_search(&cut).expect("every cut is listed")];
        let mut moves: Vec<_> = root.moves().map(|(chosen, cut)| (chosen, worth(cut))).collect();
        moves.sort_by_key(|&(chosen, worth)| (Reverse(worth), chosen.preference()));
        let margin = |worth| margin_from_worth(game, score(worth));
        Ok(moves.into_iter().map(|(chosen, worth)| (chosen, margin(worth))).collect())
    }

    fn best(&mut self, root: &Root, breaks_ties: bool) -> Result<(Cut, Worth), Stopped> {
        let check = &mut |positions| self.stop_conditions.check(positions);
        engine::best(&mut self.pool, check, root, &Findings::default(), breaks_ties)
    }

    /// `None` if the game is over, or past the size limit.
    fn root_of<'a>(&self, game: &'a Game) -> Option<Root<'a>> {
        Root::new(game.board(), game.turn() == 1, self.size_limit)
    }
}

/// What may stop a search: a deadline, or the caller's monitor.
#[derive(Default)]
struct StopConditions {
    deadline: Option<Instant>,
    monitor: Option<Monitor>,
}

impl StopConditions {
    fn check(&mut self, positions: u64) -> Result<(), Stopped> {
        if self.monitor.as_mut().is_some_and(|monitor| monitor(Progress { positions }).is_break()) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }
}

fn score(worth: Worth) -> Score {
    if Worth::from(worth.as_i128()) == worth {
        worth.as_i128().into()
    } else {
        worth.to_string().parse().expect("an integer is a score")
    }
}

/// The bounds that need no search, narrowed by what a search has proved.
fn narrowed_bounds(game: &Game, root: &Root, proved: Proved) -> Bounds {
    let low = proved.low.map(|(cut, worth)| (root.leftmost(cut), score(worth)));
    game.narrowed_bounds(low, proved.high.map(score))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("deadline", &self.stop_conditions.deadline)
            .finish_non_exhaustive()
    }
}
