//! Moves written as a list, such as `3,1-2`.

use std::{error::Error, fmt};

use crate::{Game, IllegalMove, MoveError};

impl Game {
    /// Plays a list of moves with commas between them, such as `3,1-2`. It may be empty.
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
        for text in list.split(',').map(str::trim) {
            let turn = self.turn();
            let error = |fault| MoveListError { turn, text: text.into(), fault };
            let chosen = text.parse().map_err(|cause| error(Fault::Unreadable(cause)))?;
            self.play(chosen).map_err(|cause| error(Fault::Illegal(cause)))?;
        }
        Ok(())
    }
}

/// Why [`Game::play_list`] stopped. Its message names the move and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveListError {
    turn: usize,
    text: String,
    fault: Fault,
}

impl MoveListError {
    /// The turn, counted from 1, on which the move would have been played.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.turn
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Unreadable(MoveError),
    Illegal(IllegalMove),
}

impl fmt::Display for MoveListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}, {:?}, ", self.turn, self.text)?;
        match self.fault {
            Fault::Unreadable(cause) => write!(f, "is no move: {cause}"),
            Fault::Illegal(cause) => write!(f, "is illegal: {cause}"),
        }
    }
}

impl Error for MoveListError {}
