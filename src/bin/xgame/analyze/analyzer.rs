//! Runs one solver on board after board, and stops it at the time limit or on Ctrl-C.

use std::{
    num::NonZero,
    ops::{ControlFlow, RangeInclusive},
    time::Instant,
};

use xgame::{Board, Game, Score, Solver, Stopped, study};

use super::{Options, analysis::GameAnalysis, progress::ProgressLine, review::Format};
use crate::common::interrupt;

/// How much a review may still do, by bounds alone, once time is up or Ctrl-C is pressed. A move
/// costs one for each run and each turn of its game. This finishes an ordinary game, and takes a
/// fraction of a second on any.
const WORK_AFTER_STOP: usize = 1_000_000;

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
        solver.set_size_limit(Solver::LARGEST_SIZE_LIMIT);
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

    #[cfg(test)]
    pub fn use_up_time(&mut self) {
        self.solver.set_deadline(Some(Instant::now()));
    }

    /// Bounds on the margin, which meet if it is known.
    pub fn margin(&mut self, game: &Game) -> RangeInclusive<Score> {
        // `margin` is quicker than `evaluate`, as it need not choose among equally good moves. But
        // it proves nothing if it is stopped, so it is only for boards that will not be.
        if is_quick(game.board())
            && let Ok(margin) = self.solver.margin(game)
        {
            return margin.clone()..=margin;
        }
        self.solver.evaluate(game).bounds.margin
    }

    pub fn analyze(&mut self, game: Game) -> GameAnalysis {
        let (evaluation, reason) = study::explain(&game, &mut self.solver);
        self.progress.settle_bounds(&evaluation.bounds);
        let format = if self.options.json { Format::Json } else { Format::Text };
        let may_go_on = review_limit(&game, self.deadline, &self.progress);
        GameAnalysis::of(
            game,
            (evaluation, reason),
            self.options.all_moves,
            format,
            &mut self.solver,
            may_go_on,
        )
    }
}

/// Says before each step of a review whether it may go on. The solver's own deadline is not enough,
/// since a review goes on with bounds when a search is stopped, and many bounds take long too.
fn review_limit<'a>(
    game: &Game,
    deadline: Instant,
    progress: &'a ProgressLine,
) -> impl FnMut() -> Result<(), Stopped> + use<'a> {
    let mut spare_steps = WORK_AFTER_STOP / (game.starting_board().runs().len() + game.turn());
    move || {
        progress.draw();
        let reason = if interrupt::happened() {
            Stopped::Cancelled
        } else if Instant::now() >= deadline {
            Stopped::Time
        } else {
            return Ok(());
        };
        spare_steps = spare_steps.checked_sub(1).ok_or(reason)?;
        Ok(())
    }
}
