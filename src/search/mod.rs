//! Exact margins. docs/search.md defines the terms and proves every bound that prunes.
//!
//! Each file uses only those below it in this list.
//!
//! | file | job |
//! | --- | --- |
//! | `solver` | the public questions |
//! | `engine` | picks the width of integer, and starts the search |
//! | `limits`, `evaluation`, `stopped` | when to stop, and the answers |
//! | `bounds`, `formulas` | what is known with no search, at any size |
//! | `root` | closes in on the worth of the best move, and breaks ties |
//! | `findings` | the bounds proved so far |
//! | `choices` | the moves of a real board, as cuts |
//! | `tree`, `node` | alpha-beta over positions with nim-sum zero |
//! | `workers`, `worker`, `table` | threads, and what they share |
//! | `position`, `key`, `lookup` | making moves with a few bit operations |
//! | `pairs` | the lower bound that prunes |
//! | `cut`, `word` | a move up to where it lies; the two widths of integer |

mod bounds;
mod choices;
mod cut;
mod engine;
mod evaluation;
mod findings;
mod formulas;
mod key;
mod limits;
mod lookup;
mod node;
mod pairs;
#[cfg(test)]
mod plain;
mod position;
mod root;
mod solver;
mod stopped;
mod table;
mod tree;
mod word;
mod worker;
mod workers;

pub use bounds::Bounds;
pub use evaluation::Evaluation;
pub use limits::Progress;
pub use solver::Solver;
pub use stopped::Stopped;
