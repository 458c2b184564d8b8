//! The game that a request is about. Every request carries all of it.

use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use serde::{Deserialize, de::DeserializeOwned};
use xgame::{Board, Game};

use super::refusal::Refusal;

pub const MOST_BOXES: usize = 64;

pub fn check_size(boxes: usize) -> Result<(), String> {
    if boxes <= MOST_BOXES {
        return Ok(());
    }
    Err(format!(
        "the page takes up to {MOST_BOXES} boxes, and this board has more; \
         for larger boards, use xgame analyze"
    ))
}

/// The query string, with a [`Refusal`] if it is bad.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Fields<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = Query::try_from_uri(&parts.uri);
        query
            .map(|Query(fields)| Self(fields))
            .map_err(|error| Refusal::bad_request(error.body_text()))
    }
}

#[derive(Deserialize)]
struct LineFields {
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

impl<S: Sync> FromRequestParts<S> for Line {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let Fields::<LineFields>(fields) = Fields::from_request_parts(parts, state).await?;
        let board: Board = fields.board.parse().map_err(Refusal::bad_request)?;
        check_size(board.boxes()).map_err(Refusal::bad_request)?;
        let mut whole = Game::new(board);
        whole.play_list(&fields.moves).map_err(|reason| {
            let mut refusal = Refusal::bad_request(reason);
            refusal.playable = Some(whole.moves().len());
            refusal
        })?;
        let at = fields.at.unwrap_or(whole.moves().len());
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
