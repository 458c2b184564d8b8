//! The game that a question is about.

use crate::{Board, Game};
use serde::Deserialize;

use super::{Refusal, check_size, fields};

#[derive(Deserialize)]
struct Fields {
    board: String,
    #[serde(default)]
    moves: String,
    at: Option<usize>,
}

/// A game, and the point in it that the page shows.
pub struct Line {
    pub whole: Game,
    pub shown: Game,
}

impl Line {
    pub fn read(query: &str) -> Result<Self, Refusal> {
        let Fields { board, moves, at } = fields(query)?;
        let board: Board = board.parse().map_err(Refusal::bad_request)?;
        check_size(&board).map_err(Refusal::bad_request)?;
        let mut whole = Game::new(board);
        whole.play_list(&moves).map_err(|reason| Refusal::bad_move(reason, whole.moves().len()))?;
        let at = at.unwrap_or(whole.moves().len());
        if at > whole.moves().len() {
            return Err(Refusal::bad_request(format!("the game has no move {at}")));
        }
        let mut shown = whole.clone();
        while shown.moves().len() > at {
            shown.undo();
        }
        Ok(Self { whole, shown })
    }
}
