//! A game in progress: whose turn it is, and the scoring.

use std::{fmt, ops::Not};

use crate::{Board, IllegalMove, Move, Run, Score};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves on odd turns, and so makes the opening.
    One,
    /// Moves on even turns.
    Two,
}

impl Player {
    /// The other side, which `!player` also gives.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 1 or 2.
    #[must_use]
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// A margin as this side sees it: unchanged for Player 1, and negated for Player 2. So it also
    /// turns this side's lead into a margin.
    #[must_use]
    pub fn view(self, margin: Score) -> Score {
        match self {
            Self::One => margin,
            Self::Two => -margin,
        }
    }

    fn on_turn(turn: usize) -> Self {
        if turn % 2 == 1 { Self::One } else { Self::Two }
    }
}

impl Not for Player {
    type Output = Self;
    fn not(self) -> Self {
        self.opponent()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One => "Player 1",
            Self::Two => "Player 2",
        })
    }
}

/// A move that was played, and what it scored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// Which turn it was, counted from 1.
    pub number: usize,
    /// Who moved.
    pub player: Player,
    /// The boxes marked.
    pub played: Move,
    /// What each box was worth.
    pub multiplier: Score,
    /// The move's length times the multiplier.
    pub points: Score,
}

impl Turn {
    fn new(number: usize, played: Move) -> Self {
        Self {
            number,
            player: Player::on_turn(number),
            played,
            multiplier: points(number, 1),
            points: points(number, played.length()),
        }
    }
}

/// What `length` boxes score on `turn`, where the multipliers go 0, 1, 2, 4, 8 and so on.
fn points(turn: usize, length: usize) -> Score {
    turn.checked_sub(2).map_or(Score::ZERO, |doublings| Score::doubled(length, doublings))
}

/// What `player` has scored in a game of these moves.
fn total(moves: &[Move], player: Player) -> Score {
    let own_length = |(played, turn): (&Move, usize)| {
        if Player::on_turn(turn) == player { played.length() } else { 0 }
    };
    let after_opening: Vec<usize> = moves.iter().zip(1..).skip(1).map(own_length).collect();
    Score::doubling_sum(&after_opening)
}

/// A board and the moves played on it so far.
///
/// Playing or undoing one move takes time linear in the runs and the turns so far. For many moves
/// on a very large board, [`play_list`](Self::play_list) is far quicker. Two games are equal, and
/// hash alike, when they have the same starting board and the same moves.
///
/// ```
/// use xgame::{Game, Player, Score};
/// let mut game = Game::new("----".parse()?);
/// game.play("2-3".parse()?)?;
/// game.play("1".parse()?)?;
/// assert!(game.play("2".parse()?).is_err());
/// game.play("4".parse()?)?;
/// assert!(game.is_over());
/// assert_eq!(game.score(Player::One), &Score::from(2));
/// assert_eq!(game.score(Player::Two), &Score::from(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    start: Board,
    board: Board,
    moves: Vec<Move>,
    scores: [Score; 2],
}

impl Game {
    /// A game on `board` with Player 1 about to open.
    #[must_use]
    pub fn new(board: Board) -> Self {
        Self { start: board.clone(), board, moves: Vec::new(), scores: Default::default() }
    }

    /// The board before the opening.
    #[must_use]
    pub fn starting_board(&self) -> &Board {
        &self.start
    }

    /// The board as it stands.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves played so far.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves played so far, with what each scored.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator + '_ {
        self.moves.iter().enumerate().map(|(index, &played)| Turn::new(index + 1, played))
    }

    /// The number of the turn about to be played, counted from 1.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.moves.len() + 1
    }

    /// The **mover**: the side that plays the next turn.
    #[must_use]
    pub fn mover(&self) -> Player {
        Player::on_turn(self.turn())
    }

    /// What a box is worth on the next turn: 0 on turn 1, then 1, 2, 4, 8 and so on.
    #[must_use]
    pub fn multiplier(&self) -> Score {
        points(self.turn(), 1)
    }

    /// What `chosen` would score on the next turn.
    #[must_use]
    pub fn points_for(&self, chosen: Move) -> Score {
        points(self.turn(), chosen.length())
    }

    /// A player's total so far.
    #[must_use]
    pub fn score(&self, player: Player) -> &Score {
        &self.scores[player as usize]
    }

    /// Player 1's total so far minus Player 2's. Once the game is over, this is the margin.
    #[must_use]
    pub fn lead(&self) -> Score {
        self.score(Player::One) - self.score(Player::Two)
    }

    /// Whether every box is marked.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.board.runs().len() == 0
    }

    /// Every legal move, lazily: by first box, then by length.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.board.runs().flat_map(Run::moves)
    }

    /// Whether [`play`](Self::play) would take this move.
    #[must_use]
    pub fn is_legal(&self, chosen: Move) -> bool {
        self.board.run_of(chosen).is_ok()
    }

    /// Plays a move for the mover.
    ///
    /// # Errors
    /// When the move is not legal. The game is then as it was.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.board.mark(chosen)?;
        let points = self.points_for(chosen);
        self.scores[self.mover() as usize] += points;
        self.moves.push(chosen);
        Ok(())
    }

    /// Does what [`play`](Self::play) would with each of `moves`, up to the first illegal one, but
    /// goes over the runs and the totals only once.
    pub(crate) fn play_all(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        if moves.is_empty() {
            return Ok(());
        }
        let (legal, rest) = moves.split_at(self.board.mark_while_legal(moves));
        self.moves.extend(legal);
        self.scores = [Player::One, Player::Two].map(|player| total(&self.moves, player));
        // The next move is illegal, and `play` says why.
        rest.first().map_or(Ok(()), |&illegal| self.play(illegal))
    }

    /// Takes back the latest move and returns it, or returns `None` before the opening.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.board.unmark(undone);
        let points = self.points_for(undone);
        self.scores[self.mover() as usize] -= points;
        Some(undone)
    }
}
