//! What can be proved of the margin without a search, at any size (docs/search.md).

use std::cmp::Reverse;

use super::{cut::richest_shared, evaluation::Bounds, formulas, height::height, pairs::Pairs};
use crate::{Board, Game, Move, Player, Run, Score, nim};

impl Bounds {
    /// `sound` is worth `least` or more, and no move is worth more than `most`.
    fn from_worths(game: &Game, sound: Move, least: Score, most: Score) -> Self {
        let (least, most) = (margin_from_worth(game, least), margin_from_worth(game, most));
        let margin = if game.mover() == Player::One { least..=most } else { most..=least };
        Self { margin, sound_move: Some(sound) }
    }

    pub(super) fn exact(game: &Game, best: Move, worth: Score) -> Self {
        let margin = margin_from_worth(game, worth);
        Self { margin: margin.clone()..=margin, sound_move: Some(best) }
    }
}

/// The margin of `game` if the rest of it has this [worth](super::worth) to the mover.
pub fn margin_from_worth(game: &Game, worth: Score) -> Score {
    if game.turn() == 1 {
        worth
    } else {
        game.lead() + game.mover().view(worth * game.multiplier())
    }
}

impl Game {
    /// Bounds on the margin under best play, for a board of any size. It sorts the runs and does
    /// no search. Before the opening the bounds always settle who wins. They meet for one run, for
    /// two equal runs, and for a board whose runs are all one box long.
    ///
    /// ```
    /// let game = xgame::Game::new("-".repeat(1000).parse()?);
    /// assert_eq!(game.bounds().margin, 499.into()..=499.into());
    /// # Ok::<(), xgame::BoardError>(())
    /// ```
    #[must_use]
    pub fn bounds(&self) -> Bounds {
        self.narrowed_bounds(None, None)
    }

    /// [`Self::bounds`], given also a move with its least worth, and a limit on every move's worth.
    pub(super) fn narrowed_bounds(
        &self,
        low: Option<(Move, Score)>,
        high: Option<Score>,
    ) -> Bounds {
        if let Some(best) = formulas::best_move(self.board()) {
            return Bounds::exact(self, best, least_worth(self, best));
        }
        let proved = likely_moves(self.board()).map(|likely| (likely, least_worth(self, likely)));
        let Some((likely, least)) = proved.min_by_key(|(_, least)| Reverse(least.clone())) else {
            return Bounds { margin: self.lead()..=self.lead(), sound_move: None };
        };
        let most = most_worth(self);
        let (sound, least) = low.filter(|(_, low)| *low >= least).unwrap_or((likely, least));
        Bounds::from_worths(self, sound, least, high.filter(|high| *high < most).unwrap_or(most))
    }
}

/// The few moves that are likely to have the best proved worth. Proving one takes a sort of all
/// runs, so a long board cannot afford to try every move.
fn likely_moves(board: &Board) -> impl Iterator<Item = Move> {
    let (nim_sum, longest) = (board.nim_sum(), board.runs().min_by_key(|run| Reverse(run.length)));
    let moves = if nim_sum == 0 {
        [longest.map(Move::from), None, None]
    } else {
        // This one leaves a single box or two of the longest run, and perhaps only single boxes.
        let to_singles = longest.and_then(|Run { offset, length }| match length ^ nim_sum {
            0 if length > 2 => Some(Move::at(offset + 1, length - 2)),
            1 if length > 1 => Some(Move::at(offset, length - 1)),
            _ => None,
        });
        [
            richest_move(board, nim_sum),
            nim::shortest_zeroing_move(board.runs(), nim_sum),
            to_singles,
        ]
    };
    moves.into_iter().flatten()
}

/// The move that makes `nim_sum` zero and adds the most set bits.
fn richest_move(board: &Board, nim_sum: usize) -> Option<Move> {
    let richest_cut = |Run { offset, length }| {
        let differing = length ^ nim_sum;
        let shared = (differing < length).then(|| richest_shared(length, differing))?;
        let cut = Move::at(offset + shared, length - differing - 2 * shared);
        let added = differing.count_ones() + 2 * shared.count_ones() + length.count_zeros();
        Some((Reverse(added), cut.preference(), cut))
    };
    board.runs().filter_map(richest_cut).min().map(|(.., cut)| cut)
}

/// A lower bound on the worth of `chosen`, which is exact if it leaves a shape with a formula.
fn least_worth(game: &Game, chosen: Move) -> Score {
    let opponent_gain = most_gain(&game.board().after(chosen).expect("the move lies in a run"));
    if game.turn() == 1 {
        -opponent_gain
    } else {
        count(chosen.length()) - opponent_gain * 2.into()
    }
}

fn most_worth(game: &Game) -> Score {
    let board = game.board();
    if game.turn() > 1 {
        return most_gain(board);
    }
    let runs = board.sorted_lengths();
    if board.nim_sum() != 0 {
        // No opening can leave more than all boxes but one.
        return count((board.empty_boxes() - 1) / 2) + thrice_most_excess(&runs);
    }
    let after = Pairs::of(runs.iter().copied()).after_round();
    -(count(board.empty_boxes() - runs[runs.len() - 1]) + after.thrice_least_excess() * 2.into())
}

/// An upper bound on what the mover gains from here on at multiplier 1.
fn most_gain(board: &Board) -> Score {
    if let Some(value) = formulas::value(board) {
        return value;
    }
    let (boxes, runs) = (board.empty_boxes(), board.sorted_lengths());
    if board.nim_sum() != 0 {
        return count(boxes) + thrice_most_excess(&runs) * 2.into();
    }
    let (pairs, longest) = (Pairs::of(runs.iter().copied()), runs.last().unwrap_or(&0));
    let round_by_round = count(boxes / 2 - longest) * 3.into()
        + pairs.after_round().thrice_least_excess() * 4.into();
    -(count(boxes / 2) + pairs.thrice_least_excess().max(round_by_round))
}

/// Three times an upper bound on the excess after any move that makes the nim-sum of `runs` zero.
/// `runs` are shortest first, and there are two or more.
fn thrice_most_excess(runs: &[usize]) -> Score {
    // The move may turn one run into two, each as high as the longest run at most.
    let heights = runs.iter().chain(runs.last()).map(|&run| height(run)).sum::<usize>();
    let by_width = (runs.iter().sum::<usize>() + runs.len()) / 4;
    let by_digits: usize = runs.iter().rev().step_by(2).map(|run| run.ilog2() as usize + 1).sum();
    Score::doubled(1, 2 * (heights / 2).min(by_width).min(by_digits))
}

fn count(boxes: usize) -> Score {
    Score::doubled(boxes, 0)
}
