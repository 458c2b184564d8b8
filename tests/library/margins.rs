use std::cmp::Reverse;

use fastrand::Rng;
use xgame::{Board, Game, Move, Score, Solver};

use crate::{
    CONTEST_SHAPES, SMALL_SHAPES, SolvedShape,
    support::{boards, minimax::Minimax},
};

pub fn game(board: &str) -> Game {
    Game::new(board.parse().unwrap())
}

/// A roomy table and a tiny one, each with one thread and with several. Only long searches start
/// the others; the search's own tests force them on short ones.
pub fn solvers() -> [Solver; 4] {
    [(64 << 20, 1), (64 << 20, 4), (16 << 10, 1), (16 << 10, 3)].map(|(bytes, threads)| {
        let mut solver = Solver::with_memory(bytes);
        solver.set_threads(threads.try_into().unwrap());
        solver
    })
}

pub fn replayed(game: &Game, line: &[Move]) -> Score {
    let mut game = game.clone();
    line.iter().for_each(|&chosen| game.play(chosen).unwrap());
    assert!(game.is_over());
    game.lead()
}

/// The margin of a game past its opening.
pub fn by_minimax(minimax: &mut Minimax, game: &Game) -> Score {
    let gain = minimax.gain(&boards::runs_of(&game.board().to_string()));
    game.lead() + game.mover().view(game.multiplier() * gain.into())
}

pub fn games_in_progress(most_boxes: usize, count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(3);
    (0..count).map(move |_| {
        let (boxes, percent_marked) = (random.usize(1..=most_boxes), random.u32(..30));
        let mut game = game(&boards::random_board(&mut random, boxes, percent_marked));
        for _ in 0..random.usize(..6) {
            if let Some(chosen) = random.choice(game.legal_moves().collect::<Vec<_>>()) {
                game.play(chosen).unwrap();
            }
        }
        game
    })
}

/// A solver that takes positions of up to 500 boxes.
pub fn far_solver() -> Solver {
    let mut solver = Solver::new();
    solver.set_size_limit(Solver::LARGEST_SIZE_LIMIT);
    solver
}

fn compare_shapes(solver: &mut Solver, shapes: &[SolvedShape], step: usize) {
    for shape in shapes.iter().step_by(step) {
        assert_eq!(solver.margin(&game(&shape.board)), Ok(shape.margin.into()), "{}", shape.board);
    }
}

#[test]
fn every_small_shape_has_the_minimax_margin() {
    compare_shapes(&mut Solver::new(), &SMALL_SHAPES, 1);
    solvers().iter_mut().for_each(|solver| compare_shapes(solver, &SMALL_SHAPES, 11));
}

#[test]
#[ignore = "slow"]
fn every_contest_shape_has_the_minimax_margin() {
    compare_shapes(&mut Solver::new(), &CONTEST_SHAPES, 1);
    solvers().iter_mut().for_each(|solver| compare_shapes(solver, &CONTEST_SHAPES, 23));
}

#[test]
fn the_value_of_a_position_is_the_minimax_gain() {
    let (mut minimax, mut solver) = (Minimax::new(24), Solver::new());
    for runs in boards::shapes(24) {
        let board = Board::from_runs(runs.clone()).unwrap();
        assert_eq!(solver.value(&board), Ok(minimax.gain(&runs).into()), "{board}");
    }
    let filled = game("-").board().after("1".parse().unwrap()).unwrap();
    assert_eq!(solver.value(&filled), Ok(Score::ZERO));
}

#[test]
fn every_move_has_the_minimax_margin_and_ties_go_to_the_shortest_then_leftmost() {
    compare_every_move(34, 200);
}

#[test]
#[ignore = "slow"]
fn every_move_has_the_minimax_margin_in_games_of_up_to_48_boxes() {
    compare_every_move(48, 400);
}

fn compare_every_move(most_boxes: usize, games: usize) {
    let (mut minimax, mut solvers) = (Minimax::new(most_boxes), solvers());
    for mut game in games_in_progress(most_boxes, games) {
        let mut expected = Vec::new();
        for chosen in game.legal_moves().collect::<Vec<_>>() {
            game.play(chosen).unwrap();
            expected.push((chosen, by_minimax(&mut minimax, &game)));
            game.undo();
        }
        expected.sort_by_key(|(chosen, margin)| {
            (Reverse(game.mover().view(margin.clone())), chosen.length(), chosen.first())
        });
        let margin = expected.first().map_or(game.lead(), |(_, margin)| margin.clone());
        for solver in &mut solvers {
            let line = solver.best_line(&game).unwrap();
            assert_eq!(line.first(), expected.first().map(|(best, _)| best), "{game:?}");
            assert_eq!(replayed(&game, &line), margin, "{game:?}");
            assert_eq!(solver.margin(&game).unwrap(), margin, "{game:?}");
            assert_eq!(solver.move_margins(&game).unwrap(), expected, "{game:?}");
        }
    }
}

#[test]
fn long_boards_have_their_known_margins_and_one_line_whatever_the_solver() {
    let mut solvers = solvers();
    for (board, margin) in boards::known_margins() {
        let game = game(board);
        let line = Solver::new().best_line(&game).unwrap();
        assert_eq!(replayed(&game, &line), margin.into(), "{board}");
        // The tiny tables are too slow for the longest.
        for solver in &mut solvers[..if board.len() < 100 { 4 } else { 2 }] {
            assert_eq!(solver.margin(&game), Ok(margin.into()), "{board}");
            assert_eq!(solver.best_line(&game).unwrap(), line, "{board}");
        }
    }
}

fn compare_wide_boards(most_boxes: usize) {
    let mut kept = Solver::new();
    for (board, margin) in boards::wide_margins().filter(|(board, _)| board.len() <= most_boxes) {
        let game = game(board);
        assert_eq!(Solver::with_memory(1 << 20).margin(&game), Ok(margin.into()), "{board}");
        assert_eq!(replayed(&game, &kept.best_line(&game).unwrap()), margin.into(), "{board}");
    }
    // It now has wide words, which must serve small boards too.
    compare_shapes(&mut kept, &SMALL_SHAPES, 11);
}

#[test]
fn boards_of_up_to_160_boxes_have_the_margins_that_the_baseline_found() {
    compare_wide_boards(160);
}

#[test]
#[ignore = "slow"]
fn boards_of_up_to_240_boxes_have_the_margins_that_the_baseline_found() {
    compare_wide_boards(240);
}

#[test]
fn boards_of_up_to_500_boxes_have_the_margins_that_the_baseline_found() {
    let mut kept = far_solver();
    for (board, margin) in boards::long_margins() {
        let game = game(&board);
        assert_eq!(kept.margin(&game), Ok(margin.into()), "{board}");
        assert_eq!(replayed(&game, &kept.best_line(&game).unwrap()), margin.into(), "{board}");
    }
    compare_shapes(&mut kept, &SMALL_SHAPES, 11);
}

#[test]
#[ignore = "slow"]
fn every_move_in_a_run_longer_than_255_has_the_margin_of_what_it_leaves() {
    let (game, mut solver) = (game(&"-".repeat(257)), far_solver());
    let moves = solver.move_margins(&game).unwrap();
    assert_eq!((moves.len(), &moves[0]), (257 * 258 / 2, &("129".parse().unwrap(), 128.into())));
    for (chosen, margin) in moves.iter().step_by(997) {
        let left = game.board().after(*chosen).unwrap();
        assert_eq!(-far_solver().value(&left).unwrap(), *margin, "{chosen}");
    }
}

#[test]
fn a_split_is_found_where_no_other_move_is_as_good() {
    let mut game = game(&boards::layout(&[15, 11, 7, 5, 4, 2, 2, 2, 2, 2, 1]));
    game.play("63".parse().unwrap()).unwrap();
    for mut solver in solvers() {
        assert_eq!(solver.margin(&game), Ok(87_728.into()));
        assert_eq!(solver.best_move(&game).unwrap().unwrap().to_string(), "3-10");
    }
}

/// The best opening leaves the position of the test above, so the split is met inside the search.
#[test]
fn a_split_is_found_below_the_root_too() {
    let game = game(&boards::layout(&[27, 7, 5, 4, 2, 2, 2, 2, 2]));
    for mut solver in solvers() {
        assert_eq!(solver.margin(&game), Ok(87_728.into()));
    }
}

#[test]
fn the_largest_margins_do_not_overflow() {
    // Single boxes leave no choice, and no position within the limit lasts longer.
    for boxes in [120, 240, 500] {
        let singles = game(&"-X".repeat(boxes / 2));
        let forced: Vec<Move> = singles.legal_moves().collect();
        assert_eq!(far_solver().margin(&singles).unwrap(), replayed(&singles, &forced));
        for long in 2..if boxes < 500 { 9 } else { 6 } {
            let game = game(&("-X".repeat((boxes - long) / 2) + &"-".repeat(long)));
            let mut solver = far_solver();
            let moves = solver.move_margins(&game).unwrap();
            assert_eq!(replayed(&game, &solver.best_line(&game).unwrap()), moves[0].1);
            assert!(game.bounds().margin.contains(&moves[0].1));
        }
    }
}
