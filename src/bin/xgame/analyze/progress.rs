//! The line on which long work shows how it is going.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use xgame::Bounds;

use super::words::NumberWriter;

/// The line appears only after this long, so that quick work shows none.
const QUIET_FOR: Duration = Duration::from_secs(1);

/// Draws on standard error, if that is a terminal, until its last clone is dropped.
#[derive(Clone)]
pub struct ProgressLine(Option<Arc<Mutex<LineState>>>);

struct LineState {
    status: Status,
    started: Instant,
    quiet_until: Instant,
    /// `None` while the line is hidden. Dropping the bar wipes the line.
    bar: Option<ProgressBar>,
}

#[derive(Default)]
struct Status {
    /// The number of the board being worked on, counted from 1.
    board: u64,
    positions: u64,
    /// What is proved of the margin, in words. Empty while nothing is.
    margin: String,
    /// The game's own search is over, so any further bounds are about its earlier positions.
    is_settled: bool,
}

impl Status {
    fn set_bounds(&mut self, bounds: &Bounds) {
        let (low, high) = (bounds.margin.start(), bounds.margin.end());
        let mut numbers = NumberWriter::default();
        self.margin = if low == high {
            format!("margin {}, ", numbers.signed(low))
        } else {
            format!("margin {} to {}, ", numbers.signed(low), numbers.signed(high))
        };
    }

    /// The most telling parts come first, as a narrow terminal cuts off the end.
    fn words(&self, elapsed: Duration) -> String {
        let board = match self.board {
            ..=1 => "Searching".into(),
            number => format!("Board {}", HumanCount(number)),
        };
        let (positions, seconds) = (HumanCount(self.positions), elapsed.as_secs());
        format!("{board}: {}{positions} positions in {seconds} s. Ctrl-C stops.", self.margin)
    }
}

impl ProgressLine {
    pub fn new() -> Self {
        let started = Instant::now();
        let quiet_until = started + QUIET_FOR;
        let state = LineState { status: Status::default(), started, quiet_until, bar: None };
        let can_draw = !ProgressDrawTarget::stderr().is_hidden();
        Self(can_draw.then(|| Arc::new(Mutex::new(state))))
    }

    pub fn is_drawn(&self) -> bool {
        self.0.is_some()
    }

    pub fn start_board(&self) {
        self.update(|status| {
            let (board, positions) = (status.board + 1, status.positions);
            *status = Status { board, positions, ..Status::default() };
        });
    }

    pub fn set_positions(&self, positions: u64) {
        self.update(|status| status.positions = positions);
    }

    pub fn set_bounds(&self, bounds: &Bounds) {
        self.update(|status| {
            if !status.is_settled {
                status.set_bounds(bounds);
            }
        });
    }

    /// Shows these bounds until the next board.
    pub fn settle_bounds(&self, bounds: &Bounds) {
        self.update(|status| {
            status.set_bounds(bounds);
            status.is_settled = true;
        });
    }

    pub fn draw(&self) {
        self.update(|_| {});
    }

    /// Makes way for other text, and keeps quiet for a while.
    pub fn hide(&self) {
        self.with_state(|state| {
            state.bar = None;
            state.quiet_until = Instant::now() + QUIET_FOR;
        });
    }

    fn update(&self, change: impl FnOnce(&mut Status)) {
        self.with_state(|state| {
            change(&mut state.status);
            if Instant::now() >= state.quiet_until {
                let words = state.status.words(state.started.elapsed());
                state.bar.get_or_insert_with(one_line_bar).set_message(words);
            }
        });
    }

    fn with_state(&self, act: impl FnOnce(&mut LineState)) {
        if let Some(state) = &self.0 {
            act(&mut state.lock().expect("nothing panics with the lock"));
        }
    }
}

fn one_line_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style)
}

#[cfg(test)]
mod tests {
    use xgame::Game;

    use super::*;

    #[test]
    fn the_line_names_the_board_of_a_batch_and_what_is_proved() {
        let mut bounds = Game::new("----".parse().unwrap()).bounds();
        let words = |board, bounds: Option<&Bounds>| {
            let mut status = Status { board, positions: 5000, ..Status::default() };
            bounds.into_iter().for_each(|bounds| status.set_bounds(bounds));
            status.words(Duration::from_secs(3))
        };
        assert!(words(1, None).starts_with("Searching: 5,000 positions in 3 s."));
        assert!(words(1200, Some(&bounds)).starts_with("Board 1,200: margin +1, 5,000"));
        bounds.margin = (-9).into()..=0.into();
        assert!(words(1, Some(&bounds)).starts_with("Searching: margin -9 to 0, 5,000"));
    }
}
