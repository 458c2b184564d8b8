//! The questions that the search answers, and its limits.

use std::{
    cmp::Reverse, error::Error, fmt, num::NonZero, ops::ControlFlow, sync::OnceLock, time::Instant,
};

use super::{
    Bounds, Evaluation,
    crew::{Crew, Halted},
    margin_from_worth, root,
    tree::Search,
};
use crate::{Game, Move, Score};

type Monitor = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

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
    crew: Crew,
    deadline: Option<Instant>,
    monitor: Option<Monitor>,
}

impl Solver {
    /// The size limit: a position's runs, set one mark apart, must fit in this many boxes.
    pub const MOST_BOXES: usize = 120;

    /// A solver that may use every core, and up to 256 MB.
    #[must_use]
    pub fn new() -> Self {
        Self::with_memory(256 << 20)
    }

    /// A solver whose table of positions stays within `bytes`. The table starts small and grows
    /// when a search fills it. A small limit makes searches slower, never wrong.
    #[must_use]
    pub fn with_memory(bytes: usize) -> Self {
        Self { crew: Crew::new(bytes), deadline: None, monitor: None }
    }

    /// Sets how many threads a search may use. A short search uses only the caller's.
    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        self.crew.threads = Some(threads);
    }

    /// Sets the time from which every search ends in [`Stopped::Time`], or lifts it.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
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
        self.monitor = Some(Box::new(monitor));
    }

    /// The margin and the best move together or, if the search stops, what it has proved.
    pub fn evaluate(&mut self, game: &Game) -> Evaluation {
        match self.best(game) {
            Ok(best) => {
                let margin = margin_from_worth(game, best.map_or(0, |(_, worth)| worth).into());
                let sound_move = best.map(|(best, _)| best);
                let bounds = Bounds { margin: margin.clone()..=margin, sound_move };
                Evaluation { bounds, stopped: None }
            }
            Err(stopped) => Evaluation { bounds: game.bounds(), stopped: Some(stopped) },
        }
    }

    /// The final margin under best play.
    ///
    /// # Errors
    /// When the position is past the size limit, or the search is stopped. What was found so far
    /// is kept for the next question, and [`Game::bounds`] still applies.
    pub fn margin(&mut self, game: &Game) -> Result<Score, Stopped> {
        Ok(margin_from_worth(game, self.best(game)?.map_or(0, |(_, worth)| worth).into()))
    }

    /// The best move, or `None` when the game is over.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_move(&mut self, game: &Game) -> Result<Option<Move>, Stopped> {
        Ok(self.best(game)?.map(|(best, _)| best))
    }

    /// The best moves of both sides, from here to the end.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn best_line(&mut self, game: &Game) -> Result<Vec<Move>, Stopped> {
        let mut ahead = game.clone();
        while let Some(best) = self.best_move(&ahead)? {
            ahead.play(best).expect("the best move is legal");
        }
        Ok(ahead.moves()[game.moves().len()..].to_vec())
    }

    /// Every legal move with the margin after it, the best for the mover first.
    ///
    /// # Errors
    /// As for [`margin`](Self::margin).
    pub fn move_margins(&mut self, game: &Game) -> Result<Vec<(Move, Score)>, Stopped> {
        if game.is_over() {
            return Ok(Vec::new());
        }
        check_size(game)?;
        let (choices, mut moves) = root::choices(game, |_| true);
        let worths = vec![OnceLock::new(); choices.len()];
        self.answer(|search| search.appraise(&choices, &worths))?;
        let worth = |index: usize| *worths[index].get().expect("every choice was appraised");
        moves.sort_by_key(|&(chosen, index)| (Reverse(worth(index)), chosen.preference()));
        let margin = |index| margin_from_worth(game, worth(index).into());
        Ok(moves.into_iter().map(|(chosen, index)| (chosen, margin(index))).collect())
    }

    fn best(&mut self, game: &Game) -> Result<Option<(Move, i128)>, Stopped> {
        if game.is_over() {
            return Ok(None);
        }
        check_size(game)?;
        let contenders = root::contenders(game);
        self.answer(|search| search.best(&contenders)).map(Some)
    }

    fn answer<T: Send>(
        &mut self,
        question: impl Fn(&mut Search) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        let Self { crew, deadline, monitor } = self;
        let mut check = |positions| {
            if monitor.as_mut().is_some_and(|monitor| monitor(Progress { positions }).is_break()) {
                Err(Stopped::Cancelled)
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                Err(Stopped::Time)
            } else {
                Ok(())
            }
        };
        crew.answer(&mut check, question)
    }
}

fn check_size(game: &Game) -> Result<(), Stopped> {
    let packed = game.board().empty_boxes() + game.board().runs().len() - 1;
    if packed <= Solver::MOST_BOXES { Ok(()) } else { Err(Stopped::Size) }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}

/// How far a [`Solver`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions it has searched since it was made.
    pub positions: u64,
}

/// Why a [`Solver`] gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    Time,
    /// The monitor said to stop.
    Cancelled,
    /// The position is past [`Solver::MOST_BOXES`]. No search was begun.
    Size,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => write!(f, "the search ran out of time"),
            Self::Cancelled => write!(f, "the search was interrupted"),
            Self::Size => write!(
                f,
                "the search takes only runs that fit in {} boxes when set one mark apart",
                Solver::MOST_BOXES
            ),
        }
    }
}

impl Error for Stopped {}
