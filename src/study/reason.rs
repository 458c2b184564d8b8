//! Why a game ends as it does, as data that also displays as sentences.

use std::fmt;

use super::Outcome;
use crate::{Evaluation, Game, IllegalMove, Move, Player, Score, Solver};

/// Why a game ends as it does under best play. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// No box is empty.
    GameOver,
    /// The only opening to nim-sum zero leaves no box, so the game ends 0 to 0.
    OpeningOnlyTies,
    /// One side can keep making the nim-sum zero. That gives her the last move, and the larger
    /// share of the points still to come.
    LastMove {
        /// Who is to move.
        mover: Player,
        /// Who gets the last move: the mover, unless the nim-sum is zero.
        favoured: Player,
        /// What else must be said, if anything.
        caveat: Option<Caveat>,
    },
}

/// Why getting the last move may not be enough to win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Caveat {
    /// The board is one run. An opening that marks all of it makes the nim-sum zero, but only ties.
    WholeRunTies,
    /// The side that gets the last move is behind on the points scored so far.
    Behind {
        /// By how many points.
        by: Score,
        /// Her own outcome under best play, if it is known.
        outcome: Option<Outcome>,
    },
}

impl Reason {
    /// Why `game` ends as it does under best play.
    ///
    /// It searches only if [`Game::bounds`] leaves open who wins. If that search is stopped, the
    /// reason says what is not known.
    ///
    /// ```
    /// use xgame::{Game, Solver, study::Reason};
    /// let mut game = Game::new("-----".parse()?);
    /// game.play_list("1,2-4")?;
    /// let reason = Reason::find(&game, &mut Solver::new());
    /// assert!(reason.to_string().ends_with("Player 2's lead of 3 is already too large to catch."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(game: &Game, solver: &mut Solver) -> Self {
        Self::given(game, proved_outcome(game, solver))
    }

    /// `outcome` is Player 1's under best play, or `None` if that is not known.
    fn given(game: &Game, outcome: Option<Outcome>) -> Self {
        let (mover, board) = (game.mover(), game.board());
        if game.is_over() {
            return Self::GameOver;
        }
        let opens_only_run = game.turn() == 1 && board.runs().len() == 1;
        if opens_only_run && board.first_move().is_none() {
            return Self::OpeningOnlyTies;
        }
        let favoured = if board.nim_sum() == 0 { !mover } else { mover };
        let by = (!favoured).view(game.lead());
        let caveat = if opens_only_run {
            Some(Caveat::WholeRunTies)
        } else {
            let outcome = outcome.map(|outcome| outcome.seen_by(favoured));
            (by > Score::ZERO).then_some(Caveat::Behind { by, outcome })
        };
        Self::LastMove { mover, favoured, caveat }
    }

    /// Whether the side that the nim-sum favours is known not to win.
    #[must_use]
    pub fn nim_sum_misleads(&self) -> bool {
        match self {
            Self::OpeningOnlyTies => true,
            Self::LastMove { caveat: Some(Caveat::Behind { outcome, .. }), .. } => {
                outcome.is_some_and(|outcome| outcome != Outcome::Win)
            }
            _ => false,
        }
    }
}

/// [`Solver::evaluate`] and [`Reason::find`] from one search. If that search is stopped, the reason
/// still rests on all that it proved.
///
/// ```
/// use xgame::{Game, Solver, study};
/// let (found, reason) = study::explain(&Game::new("--".parse()?), &mut Solver::new());
/// assert_eq!((found.margin(), reason), (Some(&0.into()), study::Reason::OpeningOnlyTies));
/// # Ok::<(), xgame::BoardError>(())
/// ```
pub fn explain(game: &Game, solver: &mut Solver) -> (Evaluation, Reason) {
    let evaluation = solver.evaluate(game);
    let reason = Reason::given(game, evaluation.outcome());
    (evaluation, reason)
}

/// Player 1's outcome under best play, if it can be proved. Bounds mostly settle it with no search.
fn proved_outcome(game: &Game, solver: &mut Solver) -> Option<Outcome> {
    game.bounds().outcome().or_else(|| solver.evaluate(game).outcome())
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => write!(f, "No box is empty, so the game is over."),
            Self::OpeningOnlyTies => write!(
                f,
                "The nim-sum is not zero, but the only opening that makes it zero leaves no box. \
                 An opening scores nothing, so the game ends 0 to 0: a tie."
            ),
            Self::LastMove { mover, favoured, caveat } => {
                write_last_move(f, *mover, *favoured)?;
                caveat.iter().try_for_each(|caveat| write_caveat(f, caveat, !*favoured))
            }
        }
    }
}

fn write_last_move(f: &mut fmt::Formatter<'_>, mover: Player, favoured: Player) -> fmt::Result {
    if mover == favoured {
        write!(
            f,
            "The nim-sum is not zero, so {mover} can make it zero, now and after every reply."
        )?;
    } else {
        write!(
            f,
            "The nim-sum is zero. Every move by {mover} breaks that, and {favoured} can always \
             make it zero again."
        )?;
    }
    write!(
        f,
        " With no box left it is zero too, so {favoured} gets the last move and, as points \
         double, the larger share of those still to come."
    )
}

fn write_caveat(f: &mut fmt::Formatter<'_>, caveat: &Caveat, leader: Player) -> fmt::Result {
    const BUT: &str = "But the nim-sum does not decide this game:";
    let Caveat::Behind { by, outcome } = caveat else {
        return write!(
            f,
            " Marking the whole run also makes it zero, but leaves no box and only ties."
        );
    };
    let lead = format!("{leader}'s lead of {}", by.abbreviated());
    match outcome {
        Some(Outcome::Win) => write!(f, " That is enough to overturn {lead}."),
        Some(Outcome::Tie) => write!(f, " {BUT} that only just makes up {lead}, so it is a tie."),
        Some(Outcome::Loss) => write!(f, " {BUT} {lead} is already too large to catch."),
        None => write!(f, " Whether that is enough to catch {lead} is not known."),
    }
}

/// As a rule, a move that leaves nim-sum zero wins, and any other move loses. This says why one
/// move is an exception to that rule. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Exception {
    /// It is an opening that leaves no box, so the game ends 0 to 0.
    OpeningLeavesNoBox,
    /// The side that gets the last move only draws level.
    LeadIsMatched,
    /// The side that gets the last move is too far behind.
    LeadIsTooLarge,
}

impl Exception {
    /// Why the nim-sum misleads about playing `chosen` in `game`, or `None` if it is not proved to.
    ///
    /// It searches only if [`Game::bounds`] leaves open who wins after the move. If that search is
    /// stopped before it settles who wins, the answer is `None`.
    ///
    /// ```
    /// use xgame::{Game, Solver, study::Exception};
    /// let (game, mut solver) = (Game::new("-----".parse()?), Solver::new());
    /// let whole_run = Exception::find(&game, "1-5".parse()?, &mut solver)?;
    /// assert_eq!(whole_run, Some(Exception::OpeningLeavesNoBox));
    /// assert_eq!(Exception::find(&game, "1".parse()?, &mut solver)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the move is not legal.
    pub fn find(
        game: &Game,
        chosen: Move,
        solver: &mut Solver,
    ) -> Result<Option<Self>, IllegalMove> {
        let mut next = game.clone();
        next.play(chosen)?;
        let outcome = proved_outcome(&next, solver);
        Ok(outcome.and_then(|outcome| Self::given(game, next.board().nim_sum(), outcome)))
    }

    /// For a move that leaves `nim_sum`, after which best play gives Player 1 `outcome`.
    fn given(game: &Game, nim_sum: usize, outcome: Outcome) -> Option<Self> {
        let favoured = if nim_sum == 0 { game.mover() } else { !game.mover() };
        match outcome.seen_by(favoured) {
            Outcome::Win => None,
            _ if game.turn() == 1 => Some(Self::OpeningLeavesNoBox),
            Outcome::Tie => Some(Self::LeadIsMatched),
            Outcome::Loss => Some(Self::LeadIsTooLarge),
        }
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::OpeningLeavesNoBox => "this opening leaves no box, and scores nothing",
            Self::LeadIsMatched => "the points still to come only make up the lead, so it is a tie",
            Self::LeadIsTooLarge => "the lead is then too large to overturn",
        };
        write!(f, "The nim-sum does not decide here: {cause}.")
    }
}
