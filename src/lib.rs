#![doc = include_str!("../README.md")]
#![deny(missing_docs)]

mod board;
mod game;
mod moves;
mod nim;
mod score;
mod search;
mod text;

pub use board::{Board, Run};
pub use game::{Game, IllegalMove, Player, Turn};
pub use moves::{Move, MoveError};
pub use score::Score;
pub use search::{Bounds, Evaluation, Progress, Solver, Stopped};
pub use text::{BoardError, BoardErrorKind, Scanner, read_boards};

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

/// The problem in the shape the contest gives it.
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
    /// The contest's shape has no room for an error, so this panics when the text is not a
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
