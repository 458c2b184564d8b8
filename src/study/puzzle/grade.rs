//! Whether an answer to a puzzle is right, and if not, how it is wrong.

use crate::{Board, IllegalMove, Move};

/// The verdict on an answer to the contest's question. An answer is an opening, or the claim that
/// no opening wins.
///
/// ```
/// use xgame::study::puzzle::Grade;
///
/// let board: xgame::Board = "-----".parse()?;
/// assert_eq!(Grade::of(&board, Some("3".parse()?))?, Grade::ShortestWin);
/// assert_eq!(Grade::of(&board, Some("2-4".parse()?))?, Grade::LongerWin);
/// assert_eq!(Grade::of(&board, None)?, Grade::WronglyNone);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Grade {
    /// Right: the opening wins, and no shorter one does.
    ShortestWin,
    /// The opening wins, but a shorter one does too.
    LongerWin,
    /// The opening marks every empty box, so the game ends 0 to 0.
    Tie,
    /// After the opening, Player 2 can force a win.
    Loss,
    /// Right: the answer is that no opening wins, and none does.
    RightlyNone,
    /// The answer is that no opening wins, but one does.
    WronglyNone,
}

impl Grade {
    /// Grades an opening on `board`, or with `None` the claim that no opening wins. The board may
    /// be any board, of any size. Linear in the runs.
    ///
    /// For a key, [`Board::shortest_winning_openings`] lists every right opening.
    ///
    /// # Errors
    /// When the opening leaves the board or covers a marked box.
    pub fn of(board: &Board, answer: Option<Move>) -> Result<Self, IllegalMove> {
        let shortest = board.first_move();
        let Some(opening) = answer else {
            return Ok(if shortest.is_none() { Self::RightlyNone } else { Self::WronglyNone });
        };
        let left = board.after(opening)?;
        Ok(if left.empty_boxes() == 0 {
            Self::Tie
        } else if left.nim_sum() != 0 {
            Self::Loss
        } else if Some(opening.length()) == shortest {
            Self::ShortestWin
        } else {
            Self::LongerWin
        })
    }

    /// Whether the answer solves the puzzle.
    #[must_use]
    pub fn is_right(self) -> bool {
        matches!(self, Self::ShortestWin | Self::RightlyNone)
    }
}
