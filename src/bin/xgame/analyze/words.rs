//! How margins, outcomes and long lists are shown to a person.

use std::sync::LazyLock;

use anstyle::Style;
use xgame::{Score, Solver, Stopped, study::Outcome};

use crate::common::picture::{BAD, GOOD, UNSURE};

/// [`Score::abbreviated`] shortens a number with more digits than this.
pub const MOST_DIGITS_IN_TEXT: usize = 40;
/// A table of up to this many rows is shown whole.
const MOST_ROWS: usize = 240;
/// Of a longer table, this many rows are shown at each end.
pub const ROWS_AT_EACH_END: usize = 15;

/// Whether the row at `index` among `count` is shown.
pub fn is_shown(index: usize, count: usize) -> bool {
    count <= MOST_ROWS || index < ROWS_AT_EACH_END || count - index <= ROWS_AT_EACH_END
}

/// Why the search stopped, with the size limit that `analyze` asks for.
pub fn why_stopped(reason: Stopped) -> String {
    match reason {
        Stopped::Size => format!(
            "the search takes only runs that fit in {} boxes when set one mark apart",
            Solver::LARGEST_SIZE_LIMIT
        ),
        _ => reason.to_string(),
    }
}

pub fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Win => GOOD,
        Outcome::Tie => UNSURE,
        Outcome::Loss => BAD,
    }
}

/// Writes the numbers of a report, and remembers whether it had to shorten one.
#[derive(Clone, Default)]
pub struct NumberWriter {
    pub has_shortened: bool,
}

impl NumberWriter {
    pub fn plain(&mut self, number: &Score) -> String {
        self.note(number);
        number.abbreviated()
    }

    /// With a plus sign if it is positive, as margins are shown.
    pub fn signed(&mut self, margin: &Score) -> String {
        let sign = if *margin > Score::ZERO { "+" } else { "" };
        format!("{sign}{}", self.plain(margin))
    }

    /// Takes note of a number that the report shows, whoever writes it.
    pub fn note(&mut self, number: &Score) {
        static LONGEST: LazyLock<Score> = LazyLock::new(|| largest_of_digits(MOST_DIGITS_IN_TEXT));
        self.has_shortened |= number.abs() > *LONGEST;
    }
}

pub fn largest_of_digits(digits: usize) -> Score {
    "9".repeat(digits).parse().expect("it is all digits")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_knows_exactly_when_it_has_shortened_a_number() {
        for whole in
            ["9".repeat(40), format!("-{}", "9".repeat(40)), format!("-1{}", "0".repeat(40))]
        {
            let mut numbers = NumberWriter::default();
            let written = numbers.plain(&whole.parse().unwrap());
            numbers.plain(&Score::ZERO);
            assert_eq!(numbers.has_shortened, written != whole, "{whole}");
        }
    }
}
