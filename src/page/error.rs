//! Why a question is not answered.

use serde::Serialize;

use crate::{BoardError, Stopped};

#[derive(Debug, Serialize)]
pub struct QuestionError {
    /// As in HTTP.
    #[serde(skip)]
    pub status: u16,
    /// It leaves out the place in a board, which the page words itself.
    reason: String,
    /// When the board is at fault: where, counted from 1.
    column: Option<usize>,
    /// When a move is at fault: how many moves before it can be played.
    playable: Option<usize>,
}

impl QuestionError {
    pub fn new(status: impl Into<u16>, reason: impl ToString) -> Self {
        Self { status: status.into(), reason: reason.to_string(), column: None, playable: None }
    }

    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new(400_u16, reason)
    }

    pub(super) fn bad_move(reason: impl ToString, playable: usize) -> Self {
        Self { playable: Some(playable), ..Self::bad_request(reason) }
    }

    pub fn not_found() -> Self {
        Self::new(404_u16, "there is no such page")
    }
}

impl From<BoardError> for QuestionError {
    fn from(error: BoardError) -> Self {
        Self { column: Some(error.column()), ..Self::bad_request(error.reason()) }
    }
}

impl From<Stopped> for QuestionError {
    fn from(stopped: Stopped) -> Self {
        Self::new(503_u16, stopped)
    }
}
