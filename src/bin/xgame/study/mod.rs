//! What `analyze` and `play` both tell a person about a game.

mod explain;
mod review;

use std::cmp::Ordering;

pub use explain::{exception, explain};
pub use review::{Reviewed, review};
use serde::Serialize;
use xgame::{Game, Move, Player, Score, Solver, Stopped};

/// How a game ends, for Player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Loss,
    Tie,
    Win,
}

impl Outcome {
    pub fn of(margin: &Score) -> Self {
        match margin.cmp(&Score::ZERO) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Tie,
            Ordering::Greater => Self::Win,
        }
    }

    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Loss => Some(Player::Two),
            Self::Tie => None,
            Self::Win => Some(Player::One),
        }
    }

    /// The same outcome as `player` sees it.
    pub fn seen_by(self, player: Player) -> Self {
        match self.winner() {
            Some(winner) if winner == player => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Tie,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Tie => "tie",
            Self::Win => "win",
        }
    }
}

/// What is proved of the margin under best play: all of it, or bounds.
#[derive(Clone)]
pub struct Verdict {
    pub low: Score,
    pub high: Score,
}

impl Verdict {
    /// Searches, and falls back on bounds if the search stops, noting the first reason.
    pub fn of(game: &Game, solver: &mut Solver, stopped: &mut Option<Stopped>) -> Self {
        let (low, high) = match noting(solver.margin(game), stopped) {
            Some(margin) => (margin.clone(), margin),
            None => game.bounds().margin.into_inner(),
        };
        Self { low, high }
    }

    pub fn margin(&self) -> Option<&Score> {
        (self.low == self.high).then_some(&self.low)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::of(&self.low)).filter(|&worst| worst == Outcome::of(&self.high))
    }
}

/// The answer, if there is one. If not, `stopped` gets the reason, unless it has one already.
pub fn noting<T>(answer: Result<T, Stopped>, stopped: &mut Option<Stopped>) -> Option<T> {
    answer.inspect_err(|&reason| _ = stopped.get_or_insert(reason)).ok()
}

/// Plays a list such as `3,1-2`. The error names the first move that cannot be played, and why.
pub fn play_moves(game: &mut Game, list: &str) -> Result<(), String> {
    let list = list.trim().trim_end_matches(',');
    for text in list.split(',').filter(|_| !list.is_empty()).map(str::trim) {
        let turn = game.turn();
        let chosen: Move =
            text.parse().map_err(|error| format!("move {turn}, {text:?}, is no move: {error}"))?;
        game.play(chosen).map_err(|error| format!("move {turn}, {text:?}, is illegal: {error}"))?;
    }
    Ok(())
}
