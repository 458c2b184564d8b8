//! Moves written as a list, such as `3,1-2`.

use std::{error::Error, fmt};

use crate::{Game, IllegalMove, Move, MoveError};

impl Game {
    /// Plays a list of moves with commas between them, such as `3,1-2`. It may be empty.
    ///
    /// It goes over the board's runs once, however many moves there are.
    ///
    /// ```
    /// let mut game = xgame::Game::new("----".parse()?);
    /// game.play_list("3, 1-2")?;
    /// assert_eq!(game.board().to_string(), "XXX-");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first move that cannot be read or played. Those before it stay played.
    pub fn play_list(&mut self, list: &str) -> Result<(), MoveListError> {
        let list = list.trim().trim_end_matches(',');
        if list.is_empty() {
            return Ok(());
        }
        let texts: Vec<&str> = list.split(',').map(str::trim).collect();
        let readable: Vec<Move> = texts.iter().map_while(|text| text.parse().ok()).collect();
        let first_turn = self.turn();
        let illegal = self.play_all(&readable).err();

        let Some(&text) = texts.get(self.turn() - first_turn) else {
            return Ok(());
        };
        let cause = match text.parse::<Move>() {
            Err(error) => Cause::Unreadable(error),
            Ok(_) => Cause::Illegal(illegal.expect("only an illegal move is left unplayed")),
        };
        Err(MoveListError { turn: self.turn(), text: text.into(), cause })
    }
}

/// Why [`Game::play_list`] stopped. Its message names the move and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveListError {
    turn: usize,
    text: String,
    cause: Cause,
}

impl MoveListError {
    /// The turn, counted from 1, on which the move would have been played.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.turn
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Unreadable(MoveError),
    Illegal(IllegalMove),
}

impl fmt::Display for MoveListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}, {:?}, ", self.turn, self.text)?;
        match self.cause {
            Cause::Unreadable(cause) => write!(f, "is no move: {cause}"),
            Cause::Illegal(cause) => write!(f, "is illegal: {cause}"),
        }
    }
}

impl Error for MoveListError {}
