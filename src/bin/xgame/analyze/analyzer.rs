//! One solver for every board, kept within the limits.

use std::{
    num::NonZero,
    ops::{ControlFlow, RangeInclusive},
    time::{Duration, Instant},
};

use xgame::{Board, Game, Score, Solver, Stopped};

use super::{Options, analysis::Analysis, progress::ProgressLine, review::Form};
use crate::common::interrupt;

/// How long a review goes on, with bounds alone, once searching has been stopped.
const GRACE: Duration = Duration::from_millis(250);

/// With no more empty boxes than the contest's, a board takes milliseconds at most.
pub fn is_quick(board: &Board) -> bool {
    board.empty_boxes() <= 50
}

pub struct Analyzer<'a> {
    options: &'a Options,
    solver: Solver,
    deadline: Instant,
    pub progress: ProgressLine,
}

impl<'a> Analyzer<'a> {
    pub fn new(options: &'a Options) -> Self {
        let mut solver = Solver::with_memory((options.memory as usize).saturating_mul(1 << 20));
        if let Some(threads) = options.threads.and_then(|threads| NonZero::new(threads.into())) {
            solver.set_threads(threads);
        }
        let progress = ProgressLine::new();
        let line = progress.clone();
        solver.set_monitor(move |progress| {
            line.set_positions(progress.positions);
            if interrupt::happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if progress.is_drawn() {
            let line = progress.clone();
            solver.set_bounds_monitor(move |bounds| line.set_bounds(bounds));
        }
        Self { options, solver, deadline: Instant::now(), progress }
    }

    /// Starts the clock for the next board.
    pub fn start_board(&mut self) {
        self.deadline = Instant::now() + self.options.time_limit;
        self.solver.set_deadline(Some(self.deadline));
        self.progress.start_board();
    }

    /// Bounds on the margin, which meet if it is known.
    pub fn margin(&mut self, game: &Game) -> RangeInclusive<Score> {
        // This skips the choice among equally good moves, but proves nothing if it is stopped.
        if is_quick(game.board())
            && let Ok(margin) = self.solver.margin(game)
        {
            return margin.clone()..=margin;
        }
        self.solver.evaluate(game).bounds.margin
    }

    pub fn analyze(&mut self, game: Game) -> Analysis {
        let evaluation = self.solver.evaluate(&game);
        self.progress.settle_bounds(&evaluation.bounds);
        let form = if self.options.json { Form::Json } else { Form::Text };
        let go_on = review_limit(self.deadline, &self.progress);
        Analysis::of(game, evaluation, self.options.all_moves, form, &mut self.solver, go_on)
    }
}

/// The solver cannot end a review, whose steps past the size limit need no search.
fn review_limit(deadline: Instant, progress: &ProgressLine) -> impl FnMut() -> Result<(), Stopped> {
    let mut first_stopped = None;
    move || {
        progress.draw();
        let now = Instant::now();
        let reason = match (interrupt::happened(), now >= deadline) {
            (true, _) => Stopped::Cancelled,
            (_, true) => Stopped::Time,
            _ => return Ok(()),
        };
        if now < *first_stopped.get_or_insert(now) + GRACE { Ok(()) } else { Err(reason) }
    }
}
