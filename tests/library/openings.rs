use fastrand::Rng;
use xgame::{Board, Game, Move, TheXGame, first_move};

use crate::{
    CONTEST_SHAPES, SMALL_SHAPES, SolvedShape,
    support::{
        boards::{openings_by_trial, random_board, runs_of},
        minimax::{Minimax, literal_gains, literal_moves},
    },
};

fn ends(chosen: Move) -> (usize, usize) {
    (chosen.first(), chosen.last())
}

fn assert_answers(shapes: &[SolvedShape], count: usize) {
    assert_eq!(shapes.len(), count);
    for shape in shapes {
        assert_eq!(first_move(&shape.board), Ok(shape.first_move), "{}", shape.board);
    }
}

#[test]
fn every_small_shape_agrees_with_the_minimax() {
    assert_answers(&SMALL_SHAPES, 21_636);
}

#[test]
#[ignore = "slow"]
fn every_contest_shape_agrees_with_the_minimax() {
    assert_answers(&CONTEST_SHAPES, 239_942);
}

#[test]
fn every_literal_board_up_to_14_boxes_agrees_with_the_minimax() {
    let gains = literal_gains(14);
    for (boxes, empty) in (1..=14).flat_map(|boxes| (1..1 << boxes).map(move |e| (boxes, e))) {
        let text: String =
            (0..boxes).map(|i| if empty >> i & 1 == 1 { '-' } else { 'X' }).collect();
        let mut winning: Vec<_> = literal_moves(empty).filter(|m| gains[empty ^ m] < 0).collect();
        let shortest = winning.iter().map(|m| m.count_ones() as usize).min();
        assert_eq!(first_move(&text), Ok(shortest), "{text}");

        let board: Board = text.parse().unwrap();
        let as_bits = |m: Move| ((1 << m.length()) - 1) << (m.first() - 1);
        let mut listed: Vec<usize> = board.winning_openings().map(as_bits).collect();
        listed.sort_unstable();
        winning.sort_unstable();
        assert_eq!(listed, winning, "{text}");
    }
}

#[test]
fn order_of_runs_and_extra_marks_do_not_matter() {
    let mut random = Rng::with_seed(2);
    for _ in 0..2000 {
        let boxes = random.usize(1..300);
        let board = random_board(&mut random, boxes, 15);
        let mut runs = runs_of(&board);
        random.shuffle(&mut runs);
        let mut other = "X".repeat(random.usize(..3));
        for run in runs {
            other += &("-".repeat(run) + &"X".repeat(random.usize(1..4)));
        }
        assert_eq!(first_move(&board).unwrap(), first_move(&other).unwrap(), "{board} {other}");
    }
}

#[test]
fn every_reported_opening_is_legal_and_wins() {
    let (mut random, mut minimax) = (Rng::with_seed(3), Minimax::new(36));
    let mut openings = 0;
    for _ in 0..500 {
        let board: Board = random_board(&mut random, 36, 15).parse().unwrap();
        for opening in board.winning_openings() {
            let mut game = Game::new(board.clone());
            game.play(opening).unwrap();
            assert!(minimax.gain(&runs_of(&game.board().to_string())) < 0, "{board} {opening}");
            openings += 1;
        }
    }
    assert!(openings > 500);
}

#[test]
fn long_boards_agree_with_trying_every_move() {
    compare_long_boards(40);
}

#[test]
#[ignore = "slow"]
fn many_long_boards_agree_with_trying_every_move() {
    compare_long_boards(400);
}

fn compare_long_boards(count: u32) {
    let mut random = Rng::with_seed(4);
    for round in 0..count {
        let boxes = random.usize(51..1500);
        let text = random_board(&mut random, boxes, round % 8);
        let (board, expected): (Board, _) = (text.parse().unwrap(), openings_by_trial(&text));
        assert_eq!(board.shortest_winning_opening().map(ends), expected.first().copied());
        let mut listed: Vec<_> = board.winning_openings().map(ends).collect();
        listed.sort_by_key(|&(first, last)| (last - first, first));
        assert_eq!(listed, expected, "{text}");
    }
}

#[test]
fn the_contests_signature_gives_minus_one_when_no_opening_wins() {
    let answers = ["-", "--", "---", "-X-", "--------X-----X----X"].map(TheXGame::first_move);
    assert_eq!(answers, [-1, -1, 1, -1, 3]);
}
