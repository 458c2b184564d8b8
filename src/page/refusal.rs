//! A question that is not answered, and why.

use crate::Stopped;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Refusal {
    /// As in HTTP.
    #[serde(skip)]
    pub status: u16,
    error: String,
    /// When only a move is at fault: how many before it can be played.
    playable: Option<usize>,
}

impl Refusal {
    pub fn new(status: impl Into<u16>, reason: impl ToString) -> Self {
        Self { status: status.into(), error: reason.to_string(), playable: None }
    }

    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new(400_u16, reason)
    }

    pub fn bad_move(reason: impl ToString, playable: usize) -> Self {
        Self { playable: Some(playable), ..Self::bad_request(reason) }
    }

    pub fn not_found() -> Self {
        Self::new(404_u16, "there is no such page")
    }
}

impl From<Stopped> for Refusal {
    fn from(stopped: Stopped) -> Self {
        Self::new(503_u16, stopped)
    }
}
