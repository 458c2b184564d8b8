//! The line on which long work shows how it is going.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use console::Term;
use indicatif::HumanCount;
use xgame::Bounds;

use super::words::signed;

const QUIET_FOR: Duration = Duration::from_secs(1);
const BETWEEN_DRAWS: Duration = Duration::from_millis(100);

/// Draws on standard error, if that is a terminal, until its last clone is dropped.
#[derive(Clone)]
pub struct ProgressLine(Option<Arc<Mutex<State>>>);

struct State {
    status: Status,
    started: Instant,
    next_draw: Instant,
    drawn: Option<Drawn>,
}

#[derive(Default)]
struct Status {
    /// The number of the board being worked on, counted from 1.
    board: u64,
    positions: u64,
    bounds: Option<Bounds>,
    /// Bounds that come from now on are about other positions of the game.
    is_settled: bool,
}

impl Status {
    /// The most telling parts come first, as a narrow terminal cuts off the end.
    fn words(&self, elapsed: Duration) -> String {
        let board = match self.board {
            ..=1 => "Searching".into(),
            number => format!("Board {}", HumanCount(number)),
        };
        let margin = self.bounds.as_ref().map_or(String::new(), |bounds| {
            match (bounds.margin.start(), bounds.margin.end()) {
                (low, high) if low == high => format!("margin {}, ", signed(low)),
                (low, high) => format!("margin {} to {}, ", signed(low), signed(high)),
            }
        });
        let (positions, seconds) = (HumanCount(self.positions), elapsed.as_secs());
        format!("{board}: {margin}{positions} positions in {seconds} s. Ctrl-C stops.")
    }
}

impl ProgressLine {
    pub fn new() -> Self {
        let started = Instant::now();
        let state = State {
            status: Status::default(),
            started,
            next_draw: started + QUIET_FOR,
            drawn: None,
        };
        let can_draw = Term::stderr().is_term() && !console::is_dumb();
        Self(can_draw.then(|| Arc::new(Mutex::new(state))))
    }

    pub fn is_drawn(&self) -> bool {
        self.0.is_some()
    }

    pub fn start_board(&self) {
        self.update(|status| {
            (status.board, status.bounds, status.is_settled) = (status.board + 1, None, false);
        });
    }

    pub fn set_positions(&self, positions: u64) {
        self.update(|status| status.positions = positions);
    }

    pub fn set_bounds(&self, bounds: &Bounds) {
        self.update(|status| {
            if !status.is_settled {
                status.bounds = Some(bounds.clone());
            }
        });
    }

    /// Shows these bounds until the next board.
    pub fn settle_bounds(&self, bounds: &Bounds) {
        self.update(|status| (status.bounds, status.is_settled) = (Some(bounds.clone()), true));
    }

    pub fn draw(&self) {
        self.update(|_| {});
    }

    /// Makes way for other text, and keeps quiet for a while.
    pub fn hide(&self) {
        self.with_state(|state| {
            (state.drawn, state.next_draw) = (None, Instant::now() + QUIET_FOR)
        });
    }

    fn update(&self, change: impl FnOnce(&mut Status)) {
        self.with_state(|state| {
            change(&mut state.status);
            let now = Instant::now();
            if now >= state.next_draw {
                state.next_draw = now + BETWEEN_DRAWS;
                let words = state.status.words(now - state.started);
                state.drawn.get_or_insert_with(|| Drawn(Term::buffered_stderr())).set(words);
            }
        });
    }

    fn with_state(&self, act: impl FnOnce(&mut State)) {
        if let Some(state) = &self.0 {
            act(&mut state.lock().expect("nothing panics with the lock"));
        }
    }
}

/// The terminal's last line, which is wiped when this is dropped.
struct Drawn(Term);

impl Drawn {
    fn set(&self, mut ascii: String) {
        // Were the line full, the echo of Ctrl-C would move the cursor off it.
        let (_, columns) = self.0.size();
        ascii.truncate(usize::from(columns).saturating_sub("^C ".len()));
        _ = self.0.clear_line().and(self.0.write_str(&ascii)).and(self.0.flush());
    }
}

impl Drop for Drawn {
    fn drop(&mut self) {
        self.set(String::new());
    }
}

#[cfg(test)]
mod tests {
    use xgame::{Game, Solver};

    use super::*;

    #[test]
    fn the_line_names_the_board_of_a_batch_and_what_is_proved() {
        let mut bounds = Solver::new().evaluate(&Game::new("----".parse().unwrap())).bounds;
        let words = |board, bounds: Option<&Bounds>| {
            let status =
                Status { board, positions: 5000, bounds: bounds.cloned(), is_settled: false };
            status.words(Duration::from_secs(3))
        };
        assert!(words(1, None).starts_with("Searching: 5,000 positions in 3 s."));
        assert!(words(1200, Some(&bounds)).starts_with("Board 1,200: margin +1, 5,000"));
        bounds.margin = (-9).into()..=0.into();
        assert!(words(1, Some(&bounds)).starts_with("Searching: margin -9 to 0, 5,000"));
    }
}
