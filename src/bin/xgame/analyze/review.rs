//! The review of the moves of `--moves`, keeping only what will be printed.
//!
//! Scores gain a digit every three turns, so to keep every number of a long game would take memory
//! in the square of its length.

use std::sync::LazyLock;

use xgame::{
    Evaluation, Game, Move, Player, Score, Solver, Stopped,
    study::{self, Outcome},
};

use super::words::{NumberWriter, is_shown, largest_of_digits};

/// JSON leaves out a number with more digits than this, unless it is about one of the last moves.
const MOST_DIGITS_IN_JSON: usize = 1000;
/// How many of the last moves keep their numbers in JSON, however long those are.
const MOVES_KEPT_WHOLE: usize = 240;

/// How the review will be printed, which decides how its numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

/// Whether JSON has this number, which is about the move at `index` among `count`.
fn is_kept_in_json(number: &Score, index: usize, count: usize) -> bool {
    static LONGEST: LazyLock<Score> = LazyLock::new(|| largest_of_digits(MOST_DIGITS_IN_JSON));
    count - index <= MOVES_KEPT_WHOLE || number.abs() <= *LONGEST
}

/// What is known of a move that was played.
#[derive(Clone, Default)]
pub struct Judgement {
    pub best: Option<Move>,
    /// The outcome for the player who made it, before the move and after it.
    pub outcomes: Option<(Outcome, Outcome)>,
    pub margin: Option<String>,
    pub cost: Option<String>,
}

impl Judgement {
    pub fn threw_game(&self) -> Option<bool> {
        self.outcomes.map(|(before, after)| after < before)
    }

    /// The outcomes, if it is known to have thrown the game.
    pub fn throw(&self) -> Option<(Outcome, Outcome)> {
        self.outcomes.filter(|_| self.threw_game() == Some(true))
    }
}

#[derive(Default)]
pub struct GameReview {
    /// One for each move, from the opening on.
    pub moves: Vec<Judgement>,
    /// The index of the latest move known to have thrown the game, and who made it.
    pub turning_point: Option<(usize, Player)>,
    /// Why some number is missing.
    pub stopped: Option<Stopped>,
    /// Why the earliest moves were not looked at.
    pub cut_short: Option<Stopped>,
    /// What wrote the margins and costs, if they are for text.
    pub numbers: NumberWriter,
}

impl GameReview {
    /// `latest` is what was proved of `game`. `may_go_on` is asked before each move.
    pub fn of(
        game: &Game,
        latest: &Evaluation,
        format: Format,
        solver: &mut Solver,
        mut may_go_on: impl FnMut() -> Result<(), Stopped>,
    ) -> Self {
        let count = game.moves().len();
        let mut review = Self { moves: vec![Judgement::default(); count], ..Self::default() };
        let mut steps = study::review(game, solver);
        for index in (0..count).rev() {
            if let Err(reason) = may_go_on() {
                review.cut_short = Some(reason);
                break;
            }
            let mut step = steps.next().expect("there is a step for each move");
            if index + 1 == count {
                // If time has run out, the search behind `latest` proved more than this step's did.
                step.after = latest.clone();
            }
            review.stopped = review.stopped.or(step.before.stopped);
            // Writing a huge number is slow, so it is done here, within the limits.
            let (margin, cost) = (step.after.margin(), step.cost());
            let (margin, cost) = match format {
                Format::Text if is_shown(index, count) => (
                    margin.map(|margin| review.numbers.signed(margin)),
                    cost.map(|cost| review.numbers.plain(&cost)),
                ),
                Format::Text => (None, None),
                Format::Json => {
                    let mut write = |number: &Score| {
                        let is_kept = is_kept_in_json(number, index, count);
                        if !is_kept {
                            review.stopped.get_or_insert(Stopped::Size);
                        }
                        is_kept.then(|| number.to_string())
                    };
                    (margin.and_then(&mut write), cost.as_ref().and_then(&mut write))
                }
            };
            review.moves[index] =
                Judgement { best: step.best(), outcomes: step.outcomes(), margin, cost };
            if step.threw_game() == Some(true) {
                review.turning_point.get_or_insert((index, step.turn.player));
            }
        }
        review
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_review_that_is_cut_short_keeps_the_latest_moves() {
        let mut game = Game::new("-----".parse().unwrap());
        game.play_list("1,2,3,4").unwrap();
        let mut solver = Solver::new();
        let latest = solver.evaluate(&game);
        let mut answers = [Ok(()), Ok(()), Err(Stopped::Time)].into_iter();
        let review =
            GameReview::of(&game, &latest, Format::Json, &mut solver, || answers.next().unwrap());
        let costs: Vec<_> = review.moves.iter().map(|judged| judged.cost.as_deref()).collect();
        assert_eq!(costs, [None, None, Some("12"), Some("12")]);
        assert_eq!(review.cut_short, Some(Stopped::Time));
        assert_eq!(review.turning_point, Some((3, Player::Two)));
    }

    #[test]
    fn json_leaves_out_only_long_numbers_of_early_moves() {
        let is_kept = |digits, index| {
            let number = -"9".repeat(digits).parse::<Score>().unwrap();
            is_kept_in_json(&number, index, MOVES_KEPT_WHOLE + 1)
        };
        assert_eq!([is_kept(1000, 0), is_kept(1001, 0), is_kept(1001, 1)], [true, false, true]);
    }
}
