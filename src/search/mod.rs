//! Exact margins. docs/search.md defines the terms and proves that the pruning is safe.
//!
//! Apart from its tests, each file uses only the files in the rows below its own.
//!
//! | file | job |
//! | --- | --- |
//! | `solver` | the public questions, and the limits that a caller sets |
//! | `bounds` | what is proved with no search, at any size |
//! | `formulas` | the three shapes whose value has a formula |
//! | `engine` | picks the width of integer for the root, and starts the search |
//! | `steps` | the order of the searches that close in on the best move |
//! | `root_search` | one search over the moves of a real board |
//! | `worth` | what a move is worth, given the excess that it leads to |
//! | `root` | the moves of a real board, as cuts |
//! | `tree` | alpha-beta over positions with nim-sum zero; `tree/replies` is the winner's half |
//! | `node` | the window of one position, and the moves that are refuted with no search |
//! | `order` | which reply to try first |
//! | `pool` | starts the threads, and halts them when their tables must grow |
//! | `thread` | how one thread keeps in step with the others |
//! | `tables` | a table for each width of integer, within one limit on memory |
//! | `table` | the bounds found so far, by position |
//! | `position` | makes moves with a few bit operations |
//! | `sieve` | refutes most moves in bulk, with vector instructions |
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
mod order;
mod pairs;
#[cfg(test)]
mod plain;
mod pool;
mod position;
mod root;
mod root_search;
mod sieve;
mod solver;
mod steps;
mod table;
mod tables;
mod thread;
mod tree;
mod word;
mod worth;

pub use evaluation::{Bounds, Evaluation, Progress, Stopped};
pub use solver::Solver;
