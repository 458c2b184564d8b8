//! The `serde` forms that cannot be derived. Reading one checks it, just as parsing text does.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Game, Move, Player, Score};

macro_rules! as_string {
    ($name:ident, $parse:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

as_string!(Board, board_of_any_game);
as_string!(Move, Move::from_str);
as_string!(Score, Score::from_str);

/// Also reads the board of a finished game, which parsing refuses because it has no empty box.
fn board_of_any_game(text: &str) -> Result<Board, impl Display + use<>> {
    if !text.is_empty() && text.bytes().all(|symbol| symbol == b'X') {
        return Ok(Board::new(text.len(), Vec::new()));
    }
    text.parse()
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            other => Err(D::Error::custom(format_args!("a player is 1 or 2, not {other}"))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Record {
    board: Board,
    moves: Vec<Move>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record { board: self.starting_board().clone(), moves: self.moves().to_vec() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record { board, moves } = Record::deserialize(deserializer)?;
        let mut game = Self::new(board);
        game.play_all(&moves).map_err(|cause| {
            let (turn, chosen) = (game.turn(), moves[game.moves().len()]);
            D::Error::custom(format_args!("move {turn}, \"{chosen}\", is illegal: {cause}"))
        })?;
        Ok(game)
    }
}
