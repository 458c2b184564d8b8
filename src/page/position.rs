//! What the rules say of a position, for the page to draw. It needs no search.

use crate::{Game, Move, Player, Score, study::Outcome};
use serde::Serialize;

use super::asked_game::AskedGame;

#[derive(Serialize)]
pub struct PositionAnswer {
    board: String,
    turn: usize,
    mover: u8,
    multiplier: Score,
    totals: [Score; 2],
    /// Once the game is over.
    result: Option<Ending>,
    /// Whether it is over after all the moves, those that were undone too.
    line_is_over: bool,
    /// The whole line, with the turns that were undone.
    turns: Vec<PlayedTurn>,
    runs: Vec<BoxRange>,
    nim_sum: usize,
    legal: Vec<LegalMove>,
}

/// A margin as the page words it.
#[derive(Serialize)]
pub struct Ending {
    winner: Option<u8>,
    by: Score,
}

impl From<&Score> for Ending {
    fn from(margin: &Score) -> Self {
        Self { winner: Outcome::of(margin).winner().map(Player::number), by: margin.abs() }
    }
}

#[derive(Serialize)]
pub struct BoxRange {
    name: Move,
    first: usize,
    last: usize,
    length: usize,
}

impl From<Move> for BoxRange {
    fn from(boxes: Move) -> Self {
        Self { name: boxes, first: boxes.first(), last: boxes.last(), length: boxes.length() }
    }
}

#[derive(Serialize)]
struct PlayedTurn {
    #[serde(flatten)]
    span: BoxRange,
    player: u8,
    points: Score,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    span: BoxRange,
    points: Score,
    nim_sum: usize,
}

impl From<&AskedGame> for PositionAnswer {
    fn from(AskedGame { whole, shown }: &AskedGame) -> Self {
        let turns = whole.history().map(|turn| PlayedTurn {
            span: turn.played.into(),
            player: turn.player.number(),
            points: turn.points,
        });
        let legal = shown.legal_moves().map(|chosen| LegalMove {
            span: chosen.into(),
            points: shown.points_for(chosen),
            nim_sum: nim_sum_after(shown, chosen),
        });
        Self {
            board: shown.starting_board().to_string(),
            turn: shown.turn(),
            mover: shown.mover().number(),
            multiplier: shown.multiplier(),
            totals: [Player::One, Player::Two].map(|player| shown.score(player).clone()),
            result: shown.is_over().then(|| (&shown.lead()).into()),
            line_is_over: whole.is_over(),
            turns: turns.collect(),
            runs: shown.board().runs().map(|run| Move::from(run).into()).collect(),
            nim_sum: shown.board().nim_sum(),
            legal: legal.collect(),
        }
    }
}

fn nim_sum_after(game: &Game, legal: Move) -> usize {
    game.board().after(legal).expect("the move is legal").nim_sum()
}
