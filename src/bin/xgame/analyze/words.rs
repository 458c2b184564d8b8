//! How margins, outcomes and long lists are shown to a person.

use anstyle::Style;
use xgame::{Score, Solver, study::Outcome};

use crate::common::picture::{BAD, GOOD, UNSURE};

/// Every game that is drawn, or that the search takes, has no more turns.
const MOST_ROWS: usize = Solver::MOST_BOXES;
/// Of a longer table, this many rows are shown at each end.
pub const ROWS_AT_EACH_END: usize = 15;

/// Whether the row at `index` among `count` is shown.
pub fn is_shown(index: usize, count: usize) -> bool {
    count <= MOST_ROWS || index < ROWS_AT_EACH_END || count - index <= ROWS_AT_EACH_END
}

pub fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Win => GOOD,
        Outcome::Tie => UNSURE,
        Outcome::Loss => BAD,
    }
}

/// A margin with its sign, shortened if it is too long to read.
pub fn signed(margin: &Score) -> String {
    with_plus(&margin.abbreviated())
}

pub fn with_plus(number: &str) -> String {
    if number.starts_with(['-', '0']) { number.into() } else { format!("+{number}") }
}
