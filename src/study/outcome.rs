//! Who wins.

use std::{cmp::Ordering, fmt};

use crate::{Bounds, Evaluation, Game, Player, Score};

/// How a game ends for Player 1, unless [`seen_by`](Self::seen_by) says otherwise.
///
/// Outcomes are ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Outcome {
    /// The lower total.
    Loss,
    /// Equal totals.
    Tie,
    /// The higher total.
    Win,
}

impl Outcome {
    /// The outcome of a game that ends with this margin.
    #[must_use]
    pub fn of(margin: &Score) -> Self {
        match margin.cmp(&Score::ZERO) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Tie,
            Ordering::Greater => Self::Win,
        }
    }

    /// Who wins, given Player 1's outcome. `None` for a tie.
    #[must_use]
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Loss => Some(Player::Two),
            Self::Tie => None,
            Self::Win => Some(Player::One),
        }
    }

    /// Turns Player 1's outcome into that of `player`.
    #[must_use]
    pub fn seen_by(self, player: Player) -> Self {
        match self.winner() {
            Some(winner) if winner == player => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Tie,
        }
    }
}

/// `loss`, `tie` or `win`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Tie => "tie",
            Self::Win => "win",
        })
    }
}

impl Game {
    /// How the game ended for Player 1, or `None` while it goes on.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::of(&self.lead()))
    }

    /// Who won, or `None` for a tie and while the game goes on.
    #[must_use]
    pub fn winner(&self) -> Option<Player> {
        self.outcome()?.winner()
    }
}

impl Bounds {
    /// Player 1's outcome under best play, if both bounds give the same one.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let worst = Outcome::of(self.margin.start());
        (worst == Outcome::of(self.margin.end())).then_some(worst)
    }
}

impl Evaluation {
    /// Player 1's outcome under best play, if it is proved. It often is when the margin is not.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.bounds.outcome()
    }
}
