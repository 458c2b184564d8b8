//! The puzzles, met by pupils who each know one idea more than the last.

use std::{collections::HashSet, sync::LazyLock};

use xgame::{
    Board, Game, IllegalMove, Move, Run,
    study::puzzle::{self, Grade, LEVELS},
};

use crate::support::minimax::{literal_gains, literal_moves};

const SEEDS: u64 = 15;

fn sets(level: u8) -> &'static [Vec<Board>] {
    static SETS: LazyLock<Vec<Vec<Vec<Board>>>> = LazyLock::new(|| {
        let sets = |level| (0..SEEDS).map(|seed| puzzle::set(level, seed).unwrap()).collect();
        (1..=LEVELS).map(sets).collect()
    });
    &SETS[usize::from(level) - 1]
}

fn shape(board: &Board) -> Vec<usize> {
    let mut lengths: Vec<usize> = board.runs().map(Run::length).collect();
    lengths.sort_unstable();
    lengths
}

fn has_win(board: &Board) -> bool {
    board.first_move().is_some()
}

fn is_right(board: &Board, answer: Option<Move>) -> bool {
    Grade::of(board, answer).is_ok_and(Grade::is_right)
}

fn run_of(board: &Board, opening: Move) -> Run {
    board.runs().find(|run| (run.first()..=run.last()).contains(&opening.first())).unwrap()
}

/// The answer of a pupil who knows the ideas of the first `ideas` levels, and tries every move.
fn pupil(ideas: u8, board: &Board) -> Option<Move> {
    let moves: Vec<Move> = Game::new(board.clone()).legal_moves().collect();
    let left = |opening| shape(&board.after(opening).unwrap());
    let wins = |&opening: &Move| {
        !left(opening).is_empty() && left(opening).iter().fold(0, |sum, run| sum ^ run) == 0
    };
    let winning: Vec<Move> = moves.into_iter().filter(wins).collect();
    let longest = winning.iter().map(|&opening| run_of(board, opening).length()).max();
    let is_seen = |&opening: &Move| {
        let run = run_of(board, opening);
        let is_trim = opening.first() == run.first() || opening.last() == run.last();
        let leaves_pairs = left(opening).chunks(2).all(|two| two.len() == 2 && two[0] == two[1]);
        let is_in_longest = Some(run.length()) == longest;
        let by_idea =
            [leaves_pairs && !is_trim, leaves_pairs, is_in_longest && is_trim, is_in_longest, true];
        by_idea[..ideas.into()].contains(&true)
    };
    winning.into_iter().filter(is_seen).min_by_key(|opening| opening.length())
}

#[test]
fn each_level_is_solved_with_its_idea_and_no_opening_is_found_without_it() {
    for level in 1..=LEVELS {
        for board in sets(level).iter().flatten() {
            assert!(is_right(board, pupil(level, board)), "level {level}: {board}");
            let is_solved_without = is_right(board, pupil(level - 1, board));
            assert_eq!(is_solved_without, !has_win(board), "level {level}: {board}");
        }
    }
}

#[test]
fn at_level_4_a_trim_always_wins_but_is_never_shortest() {
    for board in sets(4).iter().flatten().filter(|board| has_win(board)) {
        assert_eq!(Grade::of(board, pupil(3, board)), Ok(Grade::LongerWin), "{board}");
    }
}

#[test]
fn no_fixed_habit_solves_four_in_ten_puzzles_of_a_later_level() {
    fn longest(board: &Board) -> Run {
        board.runs().max_by_key(|run| run.length()).unwrap()
    }
    fn single(number: usize) -> Option<Move> {
        Move::new(number, number).ok()
    }
    type Habit = fn(&Board) -> Option<Move>;
    let habits: [(&str, Habit); 8] = [
        ("always none", |_| None),
        ("the middle box", |board| single(board.boxes().div_ceil(2))),
        ("the first empty box", |board| single(board.runs().next()?.first())),
        ("the last empty box", |board| single(board.runs().last()?.last())),
        ("the whole longest run", |board| Some(longest(board).into())),
        ("the whole shortest run", |board| Some(board.runs().min_by_key(|r| r.length())?.into())),
        ("one end of the longest run", |board| single(longest(board).first())),
        ("the middle of the longest run", |board| {
            let ends = longest(board).first() + longest(board).last();
            Move::new(ends / 2, ends.div_ceil(2)).ok()
        }),
    ];
    for level in 2..=LEVELS {
        let boards = sets(level).concat();
        for (name, habit) in habits {
            let solved = boards.iter().filter(|board| is_right(board, habit(board))).count();
            assert!(10 * solved < 4 * boards.len(), "level {level}: {name} solves {solved}");
        }
    }
}

#[test]
fn a_set_has_ten_shapes_of_its_levels_size_and_a_few_without_a_win() {
    for (level, runs, boxes, without_win) in [
        (1, 1..=1, 2..=22, 1..=1),
        (2, 2..=2, 3..=32, 2..=3),
        (3, 3..=5, 8..=32, 2..=3),
        (4, 2..=4, 8..=32, 2..=3),
        (5, 3..=7, 50..=50, 2..=3),
    ] {
        for set in sets(level) {
            assert_eq!((set.len(), set.iter().map(shape).collect::<HashSet<_>>().len()), (10, 10));
            assert!(without_win.contains(&set.iter().filter(|board| !has_win(board)).count()));
            for board in set {
                assert!(boxes.contains(&board.boxes()), "level {level}: {board}");
                assert!(!has_win(board) || runs.contains(&board.runs().len()), "{board}");
            }
        }
        assert!(sets(level).iter().collect::<HashSet<_>>().len() == SEEDS as usize);
    }
}

#[test]
fn a_board_without_a_win_is_what_the_next_puzzle_should_leave_except_at_the_last_level() {
    for level in 2..=LEVELS {
        for set in sets(level) {
            assert!(has_win(&set[9]));
            for pair in set.windows(2).filter(|pair| !has_win(&pair[0])) {
                let leaves_it =
                    |opening| shape(&pair[1].after(opening).unwrap()) == shape(&pair[0]);
                let is_clue = pair[1].shortest_winning_openings().any(leaves_it);
                assert_eq!(is_clue, level < LEVELS, "{} then {}", pair[0], pair[1]);
            }
        }
    }
}

#[test]
fn each_puzzle_of_a_set_leaves_at_least_as_much_to_play_out_as_the_one_before() {
    for set in (1..=LEVELS).flat_map(sets) {
        let left = set.iter().filter_map(|board| Some(board.empty_boxes() - board.first_move()?));
        assert!(left.is_sorted(), "{set:?}");
    }
}

#[test]
fn a_mixed_set_has_ten_shapes_and_needs_each_idea_in_turn() {
    for seed in 0..SEEDS {
        let set = puzzle::mixed_set(seed);
        assert_eq!((set.len(), set.iter().map(shape).collect::<HashSet<_>>().len()), (10, 10));
        assert_eq!(set.iter().filter(|board| !has_win(board)).count(), 2);
        for (place, board) in (0..).zip(&set).filter(|(_, board)| has_win(board)) {
            let needed = (0..=LEVELS).find(|&ideas| is_right(board, pupil(ideas, board)));
            assert_eq!(needed, Some(place / 2 + 1), "{board}");
        }
    }
}

#[test]
fn a_single_puzzle_is_one_of_its_set_and_only_five_levels_exist() {
    for (level, seed) in (1..=LEVELS).flat_map(|level| (0..3).map(move |seed| (level, seed))) {
        assert!(sets(level)[seed as usize].contains(&puzzle::board(level, seed).unwrap()));
    }
    for level in [0, 6, u8::MAX] {
        assert_eq!((puzzle::board(level, 1), puzzle::set(level, 1)), (None, None));
    }
}

#[test]
fn every_answer_on_every_board_up_to_10_boxes_is_graded_as_the_minimax_would() {
    let gains = literal_gains(10);
    for empty in 1..1 << 10 {
        let text: String = (0..10).map(|i| if empty >> i & 1 == 1 { '-' } else { 'X' }).collect();
        let board: Board = text.parse().unwrap();
        let winning = literal_moves(empty).filter(|bits| gains[empty ^ bits] < 0);
        let shortest = winning.map(usize::count_ones).min();
        let mut right = Vec::new();
        for bits in literal_moves(empty) {
            let opening = Move::new(bits.trailing_zeros() as usize + 1, bits.ilog2() as usize + 1);
            let expected = match gains[empty ^ bits] {
                1.. => Grade::Loss,
                0 => Grade::Tie,
                _ if Some(bits.count_ones()) == shortest => Grade::ShortestWin,
                _ => Grade::LongerWin,
            };
            assert_eq!(Grade::of(&board, opening.ok()), Ok(expected), "{text} {opening:?}");
            right.extend(opening.ok().filter(|_| expected.is_right()));
        }
        assert_eq!(board.shortest_winning_openings().collect::<Vec<_>>(), right, "{text}");
        let none = if right.is_empty() { Grade::RightlyNone } else { Grade::WronglyNone };
        assert_eq!(Grade::of(&board, None), Ok(none), "{text}");
    }
}

#[test]
fn an_illegal_opening_gets_no_grade() {
    let grade = |opening: &str| Grade::of(&"--X-".parse().unwrap(), opening.parse().ok());
    assert_eq!(grade("2-3"), Err(IllegalMove::AlreadyMarked { number: 3 }));
    assert_eq!(grade("5"), Err(IllegalMove::OffBoard { boxes: 4 }));
}

#[test]
fn a_set_of_level_1_has_both_answers_about_equally_often() {
    for seed in 0..100 {
        let set = puzzle::set(1, seed).unwrap();
        for answer in [1, 2] {
            assert!(set.iter().filter(|board| board.first_move() == Some(answer)).count() >= 4);
        }
    }
}
