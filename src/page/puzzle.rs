//! A board as a puzzle: what is its shortest winning opening?

use std::collections::BTreeMap;

use serde::Serialize;

use super::position::BoxRange;
use crate::{Game, Move, study::puzzle::Grade};

/// It grades every possible answer, so the page need not ask again when a person gives one.
#[derive(Serialize)]
pub struct PuzzleAnswer {
    board: String,
    runs: Vec<BoxRange>,
    /// Every shortest winning opening, from the left.
    shortest: Vec<BoxRange>,
    /// By the opening's name. The answer that no opening wins is called `none`.
    grades: BTreeMap<String, Grade>,
}

impl PuzzleAnswer {
    /// For the board that `game` started on.
    pub fn of(game: &Game) -> Self {
        let board = game.starting_board();
        let start = Game::new(board.clone());
        let grades = start.legal_moves().map(Some).chain([None]).map(|answer| {
            let name = answer.map_or_else(|| "none".into(), |opening| opening.to_string());
            (name, Grade::of(board, answer).expect("the opening is legal"))
        });
        Self {
            board: board.to_string(),
            runs: board.runs().map(|run| Move::from(run).into()).collect(),
            shortest: board.shortest_winning_openings().map(BoxRange::from).collect(),
            grades: grades.collect(),
        }
    }
}
