//! The moves of a real board, whose runs lie somewhere and may be too long for a key.
//!
//! The **worth** of a move is what it and all later play add to the mover's lead, in units of this
//! turn's multiplier, or of 1 for an opening.

use std::{cmp::Reverse, collections::HashMap, sync::OnceLock};

use super::{
    Excess, UNBOUNDED,
    crew::Halted,
    key::Key,
    pairs::Pairs,
    tree::{Search, promise},
};
use crate::{Game, Move, nim::Cuts};

/// The leftmost of the moves that leave the same runs.
pub struct Choice {
    pub leftmost: Move,
    /// The runs it leaves, shortest first.
    runs: Vec<usize>,
    is_opening: bool,
}

/// `runs` with one of length `run` replaced by two pieces, shortest first.
fn after_cut(runs: &[usize], run: usize, (short, long): (usize, usize)) -> Vec<usize> {
    let mut after = Vec::with_capacity(runs.len() + 1);
    after.extend(runs);
    after.remove(runs.partition_point(|&other| other < run));
    for piece in [short, long].into_iter().filter(|&piece| piece > 0) {
        after.insert(after.partition_point(|&other| other < piece), piece);
    }
    after
}

fn promise_of(runs: &[usize]) -> u32 {
    promise(Pairs::of(runs.iter().copied()), runs.iter().copied())
}

/// The moves whose change to the nim-sum is `wanted`, each with the index of its choice.
pub fn choices(game: &Game, wanted: impl Fn(usize) -> bool) -> (Vec<Choice>, Vec<(Move, usize)>) {
    let runs = game.board().sorted_lengths();
    let (mut choices, mut moves, mut indices) = (Vec::new(), Vec::new(), HashMap::new());
    for run in game.board().runs() {
        for chosen in run.moves() {
            let (left, right) = (chosen.first() - run.first(), run.last() - chosen.last());
            if !wanted(run.length ^ left ^ right) {
                continue;
            }
            let pieces = (left.min(right), left.max(right));
            let index = *indices.entry((run.length, pieces)).or_insert_with(|| {
                let runs = after_cut(&runs, run.length, pieces);
                choices.push(Choice { leftmost: chosen, runs, is_opening: game.turn() == 1 });
                choices.len() - 1
            });
            moves.push((chosen, index));
        }
    }
    (choices, moves)
}

/// The choices that may be best, the likeliest first.
pub fn contenders(game: &Game) -> Vec<Choice> {
    let sum = game.board().nim_sum();
    let mut choices = choices(game, |change| sum == 0 || change == sum).0;
    if sum == 0 {
        choices.sort_by_key(|choice| (choice.runs.len(), Reverse(choice.leftmost.length())));
    } else {
        choices.sort_by_cached_key(|choice| Reverse(promise_of(&choice.runs)));
    }
    choices
}

impl Search<'_> {
    /// The best of `contenders`, of which there is one at least, and its worth.
    pub fn best(&mut self, contenders: &[Choice]) -> Result<(Move, i128), Halted> {
        let mut best = (contenders[0].leftmost, self.worth(&contenders[0], None)?);
        for choice in &contenders[1..] {
            let wins_ties = choice.leftmost.preference() < best.0.preference();
            let needed = best.1 + i128::from(!wins_ties);
            let worth = self.worth(choice, Some(needed))?;
            if worth >= needed {
                best = (choice.leftmost, worth);
            }
        }
        Ok(best)
    }

    /// Fills in the worth of every choice. Each thread starts at a place of its own.
    pub fn appraise(
        &mut self,
        choices: &[Choice],
        worths: &[OnceLock<i128>],
    ) -> Result<(), Halted> {
        let (index, threads) = self.seat.place;
        let start = choices.len() * index / threads;
        for index in (start..choices.len()).chain(0..start) {
            if worths[index].get().is_none() {
                _ = worths[index].set(self.worth(&choices[index], None)?);
            }
        }
        Ok(())
    }

    /// The worth of a choice. One below `needed` is only an upper bound.
    fn worth(&mut self, choice: &Choice, needed: Option<i128>) -> Result<i128, Halted> {
        self.seat.count_position()?;
        let runs = &choice.runs;
        let boxes = runs.iter().sum::<usize>() as i128;
        let (scored, weight) =
            if choice.is_opening { (0, 1) } else { (choice.leftmost.length() as i128, 2) };
        let to_excess = |bound: i128| bound.clamp(-1, UNBOUNDED.into()) as Excess;
        let sum = runs.iter().fold(0, |sum, run| sum ^ run);
        if sum == 0 {
            let (base, step) = (scored + weight * boxes / 2, 3 * weight);
            let alpha = needed.map_or(-1, |needed| to_excess((needed - 1 - base).div_euclid(step)));
            return Ok(base + step * i128::from(self.excess(Key::of(runs), alpha, UNBOUNDED)?));
        }
        let (base, step) = (scored - weight * boxes, 6 * weight);
        let beta =
            needed.map_or(UNBOUNDED, |needed| to_excess((base - needed).div_euclid(step) + 1));
        if beta <= 0 {
            return Ok(base);
        }
        let replies = runs.chunk_by(usize::eq).flat_map(|equal| {
            let pieces = Cuts::new(equal[0], sum).into_iter().flat_map(Cuts::unordered_pieces);
            pieces.map(|pieces| after_cut(runs, equal[0], pieces))
        });
        let replies = replies.map(|runs| (promise_of(&runs), Key::of(&runs)));
        Ok(base - step * i128::from(self.most_excess(replies, (-1, beta))?))
    }
}
