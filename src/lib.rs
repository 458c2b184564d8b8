//! Perfect play for the X Game (TopCoder's TheXGame): who wins, by how much, and why.
//!
//! A board is a row of boxes, each marked (`X`) or empty (`-`). Two players take turns, Player 1
//! first, to mark one or more adjacent empty boxes, until none is left. A move scores its length
//! times the turn's multiplier: 0 on turn 1, then 1, 2, 4, 8 and so on. The higher total wins; a
//! tie is no win.
//!
//! The **margin** is Player 1's final total minus Player 2's, when each side plays to make its own
//! lead largest. A **run** is a stretch of empty boxes with a mark or an end on both sides.
//!
//! ```
//! use xgame::{Game, Player, Score, Solver};
//!
//! let mut game = Game::new("X---X-X-".parse()?);
//! let mut solver = Solver::new();
//! assert_eq!(solver.evaluate(&game).margin(), Some(&Score::from(5)));
//!
//! while let Some(best) = solver.best_move(&game)? {
//!     game.play(best)?;
//! }
//! assert_eq!((game.winner(), game.lead()), (Some(Player::One), Score::from(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Answer the contest's question | [`first_move`], or [`Scanner`] for a stream of boards |
//! | Make a board | [`str::parse`], [`read_boards`], [`BoardReader`], [`Board::from_runs`], [`study::random_board`] |
//! | Play by the rules | [`Game`], [`Move`], [`Score`] |
//! | Find the margin and the best move | [`Solver::evaluate`], or [`Game::bounds`] with no search |
//! | Judge moves, give reasons, or get an opponent | [`study`] |
//! | Set puzzles and grade the answers | [`study::puzzle`] |
//! | Try a claim on every board up to some size | [`study::shapes`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli` (default) | The `xgame` program, and both features below. For the library alone, set `default-features = false` |
//! | `encoding` | `TextReader`, which reads UTF-8 and UTF-16 as they arrive |
//! | `serde` | `Serialize` and `Deserialize`. Boards, moves and scores are strings, a player is 1 or 2, and a game is its starting `board` and its `moves` |
#![deny(missing_docs)]

mod board;
mod game;
mod moves;
mod nim;
// Public only so that the program and the crate in wasm/ can share it. It may change at any time.
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
mod score;
mod search;
#[cfg(feature = "serde")]
mod serialize;
#[cfg(test)]
mod simd_levels;
pub mod study;
mod text;

pub use board::{Board, Run, RunsError};
pub use game::{Game, Player, Turn};
pub use moves::{IllegalMove, Move, MoveError};
pub use score::{Score, ScoreError};
pub use search::{Bounds, Evaluation, Progress, Solver, Stopped};
#[cfg(feature = "encoding")]
pub use text::TextReader;
pub use text::{BoardError, BoardErrorKind, BoardReader, MoveListError, Scanner, read_boards};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

/// The contest's question: the length of the shortest opening with which Player 1 can force a
/// win, or `None` if there is none.
///
/// Takes time linear in the board, which may have any length.
///
/// ```
/// assert_eq!(xgame::first_move("----"), Ok(Some(2)));
/// assert_eq!(xgame::first_move("--XXX"), Ok(None));
/// assert!(xgame::first_move("--o--").is_err());
/// ```
///
/// # Errors
/// When the text is not a [`Board`].
pub fn first_move(board: &str) -> Result<Option<usize>, BoardError> {
    Ok(board.parse::<Board>()?.first_move())
}

/// The problem with the class name and signature that the contest gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TheXGame;

impl TheXGame {
    /// [`first_move`] with -1 for "no winning opening".
    ///
    /// ```
    /// assert_eq!(xgame::TheXGame::first_move("X---X-X-"), 1);
    /// assert_eq!(xgame::TheXGame::first_move("--XXX"), -1);
    /// ```
    ///
    /// # Panics
    /// The contest's signature has no room for an error, so this panics when the text is not a
    /// [`Board`] or the answer is past `i32::MAX`. Give unchecked input to [`first_move`].
    #[must_use]
    pub fn first_move(board: &str) -> i32 {
        match first_move(board) {
            Ok(Some(length)) => i32::try_from(length).expect("the answer fits an i32"),
            Ok(None) => -1,
            Err(error) => panic!("not a board: {error}"),
        }
    }
}
