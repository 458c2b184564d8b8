//! A board to play on.

use fastrand::Rng;

use crate::Board;

/// A random board that Player 1 can win, with about one box in six marked. `None` below three
/// boxes, where there is no such board.
///
/// The same size and seed give the same board, on any machine.
///
/// ```
/// let board = xgame::study::random_board(20, 7).unwrap();
/// assert!(board.boxes() == 20 && board.first_move().is_some());
/// ```
#[must_use]
pub fn random_board(boxes: usize, seed: u64) -> Option<Board> {
    if boxes < 3 {
        return None;
    }
    let mut random = Rng::with_seed(seed);
    loop {
        let text: String =
            (0..boxes).map(|_| if random.u8(..6) == 0 { 'X' } else { '-' }).collect();
        match text.parse::<Board>() {
            Ok(board) if board.first_move().is_some() => return Some(board),
            _ => {}
        }
    }
}
