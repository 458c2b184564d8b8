use std::cmp::Reverse;

use fastrand::Rng;
use xgame::{Game, Move, Score, Solver};

use crate::{
    CONTEST_CLASSES,
    support::{boards, minimax::Minimax},
};

pub fn game(board: &str) -> Game {
    Game::new(board.parse().unwrap())
}

/// A roomy table and a tiny one, each with one thread and with several.
fn solvers() -> [Solver; 4] {
    [(64 << 20, 1), (64 << 20, 4), (16 << 10, 1), (16 << 10, 3)].map(|(bytes, threads)| {
        let mut solver = Solver::with_memory(bytes);
        solver.set_threads(threads.try_into().unwrap());
        solver
    })
}

fn replayed(game: &Game, line: &[Move]) -> Score {
    let mut game = game.clone();
    line.iter().for_each(|&chosen| game.play(chosen).unwrap());
    assert!(game.is_over());
    game.lead()
}

/// The margin of a game past its opening.
fn by_minimax(minimax: &mut Minimax, game: &Game) -> Score {
    let gain = minimax.gain(&boards::runs_of(&game.board().to_string()));
    game.lead() + game.mover().view(game.multiplier() * gain.into())
}

fn games_in_progress(count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(3);
    (0..count).map(move |_| {
        let (boxes, percent_marked) = (random.usize(1..=48), random.u32(..30));
        let mut game = game(&boards::random_board(&mut random, boxes, percent_marked));
        for _ in 0..random.usize(..6) {
            if let Some(chosen) = random.choice(game.legal_moves().collect::<Vec<_>>()) {
                game.play(chosen).unwrap();
            }
        }
        game
    })
}

fn compare_classes(solver: &mut Solver, step: usize) {
    for class in CONTEST_CLASSES.iter().step_by(step) {
        assert_eq!(solver.margin(&game(&class.board)), Ok(class.margin.into()), "{}", class.board);
    }
}

#[test]
fn every_class_has_the_minimax_margin() {
    compare_classes(&mut Solver::new(), 1);
    solvers().iter_mut().for_each(|solver| compare_classes(solver, 101));
}

#[test]
#[ignore = "takes minutes"]
fn every_class_has_the_minimax_margin_whatever_the_solver() {
    solvers().iter_mut().for_each(|solver| compare_classes(solver, 1));
}

#[test]
fn every_move_has_the_minimax_margin_and_ties_go_to_the_shortest_then_leftmost() {
    let (mut minimax, mut solvers) = (Minimax::new(48), solvers());
    for mut game in games_in_progress(400) {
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

#[test]
fn the_position_where_only_a_split_is_best() {
    let mut game = game(&boards::layout(&[15, 11, 7, 5, 4, 2, 2, 2, 2, 2, 1]));
    game.play("63".parse().unwrap()).unwrap();
    for mut solver in solvers() {
        assert_eq!(solver.margin(&game), Ok(87_728.into()));
        assert_eq!(solver.best_move(&game).unwrap().unwrap().to_string(), "3-10");
    }
}

#[test]
fn the_largest_margins_do_not_overflow() {
    // Single boxes leave no choice, and no position within the limit lasts longer.
    let singles = game(&"-X".repeat(60));
    let forced: Vec<Move> = singles.legal_moves().collect();
    assert_eq!(Solver::new().margin(&singles).unwrap(), replayed(&singles, &forced));
    for long in 2..9 {
        let game = game(&("-X".repeat((120 - long) / 2) + &"-".repeat(long)));
        let mut solver = Solver::new();
        let moves = solver.move_margins(&game).unwrap();
        assert_eq!(replayed(&game, &solver.best_line(&game).unwrap()), moves[0].1);
    }
}

#[test]
fn bounds_hold_and_settle_the_outcome_before_the_opening() {
    for class in CONTEST_CLASSES.iter() {
        let bounds = game(&class.board).bounds().margin;
        assert!(bounds.contains(&class.margin.into()), "{}", class.board);
        for end in [bounds.start(), bounds.end()] {
            assert_eq!(end.cmp(&Score::ZERO), class.margin.cmp(&0), "{}", class.board);
        }
    }
    for (board, margin) in boards::known_margins() {
        assert!(game(board).bounds().margin.contains(&margin.into()), "{board}");
    }
}

#[test]
fn the_sound_move_keeps_the_margin_within_the_bounds() {
    let mut minimax = Minimax::new(48);
    for mut game in games_in_progress(3000) {
        let bounds = game.bounds();
        assert!(game.turn() == 1 || bounds.margin.contains(&by_minimax(&mut minimax, &game)));
        assert_eq!(bounds.sound_move.is_none(), game.is_over());
        if let Some(sound) = bounds.sound_move {
            game.play(sound).unwrap();
            assert!(bounds.margin.contains(&by_minimax(&mut minimax, &game)), "{game:?}");
        }
    }
}
