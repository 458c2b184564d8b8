//! What can be proved of the margin without a search, at any size (docs/search.md).

use std::ops::RangeInclusive;

use super::{margin_from_worth, pairs::Pairs};
use crate::{Board, Game, Move, Player, Score, nim};

/// Proved limits on the margin of a game under best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The margin, which is Player 1's, lies within this.
    pub margin: RangeInclusive<Score>,
    /// A move with which the mover does no worse than her own worse end of that range. It need not
    /// be the best. `None` when the game is over.
    pub sound_move: Option<Move>,
}

impl Game {
    /// Bounds on the margin under best play, for a board of any size. It sorts the runs and does
    /// no search. Before the opening the bounds always settle who wins.
    ///
    /// ```
    /// let game = xgame::Game::new("-".repeat(1000).parse()?);
    /// assert!(*game.bounds().margin.start() > xgame::Score::ZERO);
    /// # Ok::<(), xgame::BoardError>(())
    /// ```
    #[must_use]
    pub fn bounds(&self) -> Bounds {
        let board = self.board();
        let Some(longest) = board.runs().min_by_key(|run| std::cmp::Reverse(run.length)) else {
            return Bounds { margin: self.lead()..=self.lead(), sound_move: None };
        };
        let zeroing = nim::shortest_cut(board.runs(), board.nim_sum());
        let sound_move = zeroing.unwrap_or(longest.into());
        let mut next = board.clone();
        next.mark(sound_move).expect("the move lies in a run");

        let opponent_gain = most_gain(&next);
        let (least, most) = if self.turn() > 1 {
            let scored = Score::doubled(sound_move.length(), 0);
            (scored - opponent_gain * Score::from(2), most_gain(board))
        } else if zeroing.is_some() {
            // No opening can leave more than all boxes but one.
            (-opponent_gain, Score::doubled((board.empty_boxes() - 1) / 2, 2 * most_rounds(board)))
        } else {
            let left = Score::doubled(board.empty_boxes() - longest.length, 0);
            (-opponent_gain, -(left + thrice_least_excess(pairs(board).after_round(0)) * 2.into()))
        };
        let (least, most) = (margin_from_worth(self, least), margin_from_worth(self, most));
        let margin = if self.mover() == Player::One { least..=most } else { most..=least };
        Bounds { margin, sound_move: Some(sound_move) }
    }
}

/// An upper bound on what the mover gains from here on at multiplier 1.
fn most_gain(board: &Board) -> Score {
    let boxes = board.empty_boxes();
    if board.nim_sum() != 0 {
        return Score::doubled(boxes, 2 * most_rounds(board));
    }
    let (pairs, longest) = (pairs(board), board.runs().map(|run| run.length).max().unwrap_or(0));
    let round_by_round = Score::doubled(boxes / 2 - longest, 0) * 3.into()
        + thrice_least_excess(pairs.after_round(0)) * 4.into();
    -(Score::doubled(boxes / 2, 0) + thrice_least_excess(pairs).max(round_by_round))
}

fn pairs(board: &Board) -> Pairs {
    Pairs::of(board.sorted_lengths().into_iter())
}

/// Three times [`Pairs::least_excess`], at any size.
fn thrice_least_excess(pairs: Pairs) -> Score {
    let top = pairs.digits.saturating_sub(1);
    Score::doubled(1, 2 * pairs.spare() + top) - Score::doubled(1, top)
}

/// How many rounds can follow the mover's move, if the opponent always takes the longest run.
fn most_rounds(board: &Board) -> usize {
    let runs = board.sorted_lengths();
    let reaching = |bit| runs.len() - runs.partition_point(|&run| run >> bit == 0);
    let by_bits: usize = (0..usize::BITS).map(|bit| reaching(bit).div_ceil(2)).sum();
    by_bits.min((board.empty_boxes() + runs.len()) / 4)
}
