//! What a person wants to know of a game: who wins and why, and what each move cost. Also an
//! opponent, a board to play on, [puzzles](puzzle), and every [shape](shapes) of board.
//!
//! Nothing here prints, reads a clock or asks the system for randomness.
//!
//! ```
//! use xgame::study::{self, Outcome, Reason};
//! use xgame::{Game, Solver};
//!
//! let mut game = Game::new("----".parse()?);
//! game.play_list("2")?;
//! let mut solver = Solver::new();
//!
//! let outcome = solver.evaluate(&game).outcome();
//! assert_eq!(outcome, Some(Outcome::Loss));
//! let reason = Reason::find(&game, &mut solver);
//! assert!(reason.to_string().contains("Player 2 gets the last move"));
//!
//! let opening = study::review(&game, &mut solver).next().unwrap();
//! assert_eq!(opening.threw_game(), Some(true));
//! assert_eq!(opening.best(), Some("2-3".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod level;
mod outcome;
pub mod puzzle;
mod random;
mod reason;
mod review;
mod shapes;

pub use level::Level;
pub use outcome::Outcome;
pub use random::random_board;
pub use reason::{Caveat, Exception, Reason, explain};
pub use review::{ReviewedMove, review};
pub use shapes::shapes;
