//! What is kept of the review of a game. Its numbers gain a digit every three turns, so to keep
//! them all would take memory in the square of its length.

use std::sync::LazyLock;

use xgame::{
    Evaluation, Game, Move, Player, Score, Solver, Stopped,
    study::{self, Outcome},
};

use super::words::is_shown;

/// JSON has longer numbers only for the latest moves: as many as the search can reach.
const MOST_DIGITS: usize = 1000;

/// Where the review is going, which decides how its numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Json,
}

impl Form {
    /// A number about the move at `index` among `count`, unless it is to be left out.
    fn write(self, number: &Score, index: usize, count: usize) -> Option<String> {
        static LONGEST: LazyLock<Score> =
            LazyLock::new(|| "9".repeat(MOST_DIGITS).parse().expect("it is all digits"));
        match self {
            Self::Text => is_shown(index, count).then(|| number.abbreviated()),
            Self::Json => (count - index <= Solver::MOST_BOXES || number.abs() <= *LONGEST)
                .then(|| number.to_string()),
        }
    }
}

/// What is known of a move that was played.
#[derive(Clone, Default)]
pub struct Judgement {
    pub best: Option<Move>,
    /// The mover's own, before it and after.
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
pub struct Review {
    /// One for each move, from the opening on.
    pub moves: Vec<Judgement>,
    /// The index of the latest move known to have thrown the game, and who made it.
    pub turning_point: Option<(usize, Player)>,
    /// Why some number is missing.
    pub stopped: Option<Stopped>,
    /// Why the earliest moves were not looked at.
    pub cut_short: Option<Stopped>,
}

impl Review {
    /// `latest` is what was proved of `game`. `go_on` is asked before each move.
    pub fn of(
        game: &Game,
        latest: &Evaluation,
        form: Form,
        solver: &mut Solver,
        mut go_on: impl FnMut() -> Result<(), Stopped>,
    ) -> Self {
        let count = game.moves().len();
        let mut review = Self { moves: vec![Judgement::default(); count], ..Self::default() };
        let mut steps = study::review(game, solver);
        for index in (0..count).rev() {
            if let Err(reason) = go_on() {
                review.cut_short = Some(reason);
                break;
            }
            let mut step = steps.next().expect("there is a step for each move");
            if index + 1 == count {
                // A search that has had its time proved more than one that starts after it.
                step.after = latest.clone();
            }
            review.stopped = review.stopped.or(step.before.stopped);
            // Writing a huge number is slow, so it is done here, within the limits.
            let mut write = |number: Option<&Score>| {
                let text = form.write(number?, index, count);
                if text.is_none() && form == Form::Json {
                    review.stopped.get_or_insert(Stopped::Size);
                }
                text
            };
            let (margin, cost) = (write(step.after.margin()), write(step.cost().as_ref()));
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
            Review::of(&game, &latest, Form::Json, &mut solver, || answers.next().unwrap());
        let costs: Vec<_> = review.moves.iter().map(|judged| judged.cost.as_deref()).collect();
        assert_eq!(costs, [None, None, Some("12"), Some("12")]);
        assert_eq!(review.cut_short, Some(Stopped::Time));
        assert_eq!(review.turning_point, Some((3, Player::Two)));
    }

    #[test]
    fn json_leaves_out_only_long_numbers_of_early_moves() {
        let is_kept = |digits, index| {
            let number = -"9".repeat(digits).parse::<Score>().unwrap();
            Form::Json.write(&number, index, Solver::MOST_BOXES + 1).is_some()
        };
        assert_eq!([is_kept(1000, 0), is_kept(1001, 0), is_kept(1001, 1)], [true, false, true]);
    }
}
