//! Exact margins. docs/search.md defines the terms and proves every bound that prunes.

mod bounds;
mod crew;
mod evaluation;
mod key;
mod lookup;
mod pairs;
mod position;
mod root;
mod solver;
mod table;
mod tree;

pub use bounds::Bounds;
pub use evaluation::Evaluation;
pub use solver::{Progress, Solver, Stopped};

use crate::{Game, Score};

/// With nim-sum zero and n empty boxes, the mover loses n/2 + 3 * excess at multiplier 1.
type Excess = i64;

/// More than the excess of any position within the size limit.
const UNBOUNDED: Excess = 1 << 61;

/// The margin of `game` if the rest of it is worth `worth` to the mover (see [`root`]).
fn margin_from_worth(game: &Game, worth: Score) -> Score {
    game.lead() + game.mover().view(worth * game.multiplier().max(1.into()))
}
