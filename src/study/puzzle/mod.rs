//! Puzzles that ask the contest's question: mark the shortest winning opening, or say that there
//! is none.
//!
//! There are five levels, and each needs one idea that the levels before it do not. They have
//! numbers and no names, since a name would give the idea away.
//!
//! | Level | Boards |
//! | --- | --- |
//! | 1 | One run |
//! | 2 | Two runs |
//! | 3 | Three to five runs |
//! | 4 | Two to four runs, where the win that is easiest to find is not the shortest |
//! | 5 | The contest's full 50 boxes |
//!
//! The same level and seed give the same boards on any machine. A later release may choose other
//! boards, so to keep a set, store its boards and not its seed.
//!
//! ```
//! use xgame::study::puzzle::{self, Grade};
//!
//! for board in puzzle::set(3, 7).unwrap() {
//!     let answer = board.shortest_winning_opening();
//!     assert!(Grade::of(&board, answer)?.is_right());
//! }
//! # Ok::<(), xgame::IllegalMove>(())
//! ```

mod grade;
mod lesson;

use fastrand::Rng;
pub use grade::Grade;
use lesson::{Example, Lesson};

use crate::Board;

/// How many levels there are. They are numbered from 1.
pub const LEVELS: u8 = Lesson::ALL.len() as u8;

const SET_SIZE: usize = 10;

/// One puzzle of a level, or `None` if there is no such level. Some have no winning opening.
///
/// ```
/// use xgame::study::puzzle;
/// assert_eq!(puzzle::board(2, 7).unwrap().runs().len(), 2);
/// assert_eq!(puzzle::board(0, 7), None);
/// ```
#[must_use]
pub fn board(level: u8, seed: u64) -> Option<Board> {
    let mut random = Rng::with_seed(seed);
    let mut set = set_of(Lesson::of_level(level)?, &mut random);
    Some(set.swap_remove(random.u8(..SET_SIZE as u8).into()))
}

/// Ten puzzles of a level, or `None` if there is no such level. No two have the same
/// [shape](super::shapes), and the easier ones come first.
///
/// Two or three have no winning opening; at level 1, one has none. At levels 2 to 4, each of these
/// is a clue to the puzzle after it.
#[must_use]
pub fn set(level: u8, seed: u64) -> Option<Vec<Board>> {
    Some(set_of(Lesson::of_level(level)?, &mut Rng::with_seed(seed)))
}

/// Ten puzzles that climb through the levels, two of each. No two have the same
/// [shape](super::shapes), and two have no winning opening.
#[must_use]
pub fn mixed_set(seed: u64) -> Vec<Board> {
    let mut random = Rng::with_seed(seed);
    // Levels 3 and 4 draw on the same few boards without a win, so only one of them gives one.
    let levels_with_none = if random.bool() { [2, 4] } else { [3, 5] };
    let mut boards = Vec::new();
    for (level, lesson) in (1..).zip(Lesson::ALL) {
        let set = set_of(lesson, &mut random).into_iter();
        let has_win = |board: &Board| board.first_move().is_some();
        if levels_with_none.contains(&level) {
            boards.extend(set.skip_while(has_win).take(2));
        } else {
            // An easy one, and one of middling size.
            boards.extend(set.filter(has_win).step_by(3).take(2));
        }
    }
    boards
}

fn set_of(lesson: Lesson, random: &mut Rng) -> Vec<Board> {
    let mut examples = graded_examples(lesson, random);
    let places_without_win = places_without_win(lesson, random);
    let mut set = Vec::new();
    for place in 0..SET_SIZE as u8 {
        let lengths = match lesson {
            _ if !places_without_win.contains(&place) => examples.remove(0).lengths,
            // Of single runs, only those of one or two boxes have no winning opening.
            Lesson::Halve => vec![2],
            // The last level is a test, so it gives no clue: this example is not used again.
            Lesson::CompareRuns => examples.pop().expect("there is one for each place").left,
            // To win the next puzzle is to leave this board to the other side.
            _ => examples[0].left.clone(),
        };
        set.push(lesson.lay_out(&lengths, random));
    }
    set
}

/// An example for each place in a set, each leaving another shape. Those that leave least come
/// first, since a learner checks an opening by playing out what it leaves.
fn graded_examples(lesson: Lesson, random: &mut Rng) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    while examples.len() < SET_SIZE {
        // This ends, because each step allows more shapes than there are steps before it.
        let drawn = lesson.try_example(examples.len() as u8, random);
        let is_new = |new: &Example| examples.iter().all(|old| !old.leaves_same_shape_as(new));
        examples.extend(drawn.filter(is_new));
    }
    examples.sort_by_key(|example| example.left.iter().sum::<usize>());
    examples
}

/// Where a set has its boards without a winning opening, counted from 0. They are never
/// neighbours and never last, and they vary so that nobody can answer by counting.
fn places_without_win(lesson: Lesson, random: &mut Rng) -> Vec<u8> {
    let [early, middle, late] = [0..=1, 3..=5, 7..=8].map(|places| random.u8(places));
    match lesson {
        Lesson::Halve => vec![middle],
        _ if random.bool() => vec![early, middle],
        _ => vec![early, middle, late],
    }
}
