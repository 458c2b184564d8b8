//! Exact margins. docs/search.md defines the terms and proves every bound that prunes.
//!
//! Apart from its tests, each file uses only the files in the rows below its own.
//!
//! | file | job |
//! | --- | --- |
//! | `solver` | the public questions, and the limits that a caller sets |
//! | `bounds` | what is proved with no search, at any size |
//! | `formulas` | the three shapes whose value has a formula |
//! | `engine` | picks the width of integer, and starts the search |
//! | `root_search` | closes in on the worth of the best move, and breaks ties |
//! | `root` | the moves of a real board, as cuts |
//! | `tree` | alpha-beta over positions with nim-sum zero |
//! | `node` | the window of one position, and the moves that are refuted with no search |
//! | `pool` | starts the threads, and grows their table |
//! | `thread` | how one thread keeps in step with the others |
//! | `table` | the bounds found so far, by position |
//! | `position` | makes moves with a few bit operations |
//! | `firm` | tells the positions in which a higher pair bound holds |
//! | `key` | a position as one integer |
//! | `lookup` | tables of facts about run lengths |
//! | `pairs`, `height` | the lower bound and the upper bound that prune |
//! | `cut`, `word`, `evaluation` | a move without its place; the integers; the public answers |

mod bounds;
mod cut;
mod engine;
mod evaluation;
mod firm;
mod formulas;
mod height;
mod key;
mod lookup;
mod node;
mod pairs;
#[cfg(test)]
mod plain;
mod pool;
mod position;
mod root;
mod root_search;
mod solver;
mod table;
mod thread;
mod tree;
mod word;

pub use evaluation::{Bounds, Evaluation, Progress, Stopped};
pub use solver::Solver;
