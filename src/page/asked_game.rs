//! The game that a question is about.

use crate::{Board, Game};
use serde::Deserialize;

use super::{QuestionError, check_size, fields};

#[derive(Deserialize)]
struct GameFields {
    board: String,
    #[serde(default)]
    moves: String,
    at: Option<usize>,
}

/// A game, and the point in it that the page shows.
pub struct AskedGame {
    pub whole: Game,
    pub shown: Game,
}

impl AskedGame {
    pub fn read(query: &str) -> Result<Self, QuestionError> {
        let GameFields { board, moves, at } = fields(query)?;
        let board: Board = board.parse()?;
        check_size(&board).map_err(QuestionError::bad_request)?;
        let mut whole = Game::new(board);
        whole
            .play_list(&moves)
            .map_err(|reason| QuestionError::bad_move(reason, whole.moves().len()))?;
        let at = at.unwrap_or(whole.moves().len());
        if at > whole.moves().len() {
            return Err(QuestionError::bad_request(format!("the game has no move {at}")));
        }
        let mut shown = whole.clone();
        while shown.moves().len() > at {
            shown.undo();
        }
        Ok(Self { whole, shown })
    }
}
