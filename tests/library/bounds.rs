use std::{ops::ControlFlow, sync::mpsc};

use fastrand::Rng;
use xgame::{Board, Bounds, Game, Score, Solver, Stopped};

use crate::{
    CONTEST_SHAPES, SMALL_SHAPES, SolvedShape,
    margins::{by_minimax, game, games_in_progress, solvers},
    support::{boards, minimax::Minimax},
};

fn compare_bounds(shapes: &[SolvedShape]) {
    for shape in shapes {
        let bounds = game(&shape.board).bounds().margin;
        assert!(bounds.contains(&shape.margin.into()), "{}", shape.board);
        for end in [bounds.start(), bounds.end()] {
            assert_eq!(end.cmp(&Score::ZERO), shape.margin.cmp(&0), "{}", shape.board);
        }
    }
}

#[test]
#[ignore = "slow"]
fn bounds_hold_and_settle_the_outcome_on_every_contest_shape() {
    compare_bounds(&CONTEST_SHAPES);
}

#[test]
fn bounds_hold_and_settle_the_outcome_before_the_opening() {
    compare_bounds(&SMALL_SHAPES);
    for (board, margin) in boards::known_margins().chain(boards::wide_margins()) {
        assert!(game(board).bounds().margin.contains(&margin.into()), "{board}");
    }
}

#[test]
fn the_sound_move_keeps_the_margin_within_the_bounds() {
    compare_sound_moves(34);
}

#[test]
#[ignore = "slow"]
fn the_sound_move_keeps_the_margin_within_the_bounds_in_games_of_up_to_48_boxes() {
    compare_sound_moves(48);
}

fn compare_sound_moves(most_boxes: usize) {
    let mut minimax = Minimax::new(most_boxes);
    for mut game in games_in_progress(most_boxes, 3000) {
        let bounds = game.bounds();
        assert!(game.turn() == 1 || bounds.margin.contains(&by_minimax(&mut minimax, &game)));
        assert_eq!(bounds.sound_move.is_none(), game.is_over());
        if let Some(sound) = bounds.sound_move {
            game.play(sound).unwrap();
            assert!(bounds.margin.contains(&by_minimax(&mut minimax, &game)), "{game:?}");
        }
    }
}

#[test]
fn the_bounds_of_three_simple_shapes_are_what_the_search_finds() {
    let mut solver = Solver::new();
    let shapes =
        (1..=119).flat_map(|size| [vec![size], vec![2 * size], vec![size; 2], vec![1; size]]);
    for runs in shapes {
        let opening = Game::new(Board::from_runs(runs.clone()).unwrap());
        let mut later = Game::new(Board::from_runs([vec![1], runs].concat()).unwrap());
        later.play("1".parse().unwrap()).unwrap();
        for game in [opening, later] {
            assert_eq!(game.bounds(), solver.evaluate(&game).bounds, "{game:?}");
        }
    }
}

#[test]
fn the_sound_move_is_proved_at_least_as_good_as_the_shortest_winning_opening() {
    for runs in [vec![2, 300], vec![1, 1000], vec![5, 12, 900], vec![700, 700, 5]] {
        let game = Game::new(Board::from_runs(runs).unwrap());
        let mut opened = game.clone();
        opened.play(game.board().shortest_winning_opening().unwrap()).unwrap();
        assert!(game.bounds().margin.start() >= opened.bounds().margin.start(), "{game:?}");
    }
    let game = Game::new(Board::from_runs([2, 300]).unwrap());
    assert_eq!(*game.bounds().margin.start(), 150.into());
}

#[test]
fn an_opening_that_leaves_single_boxes_counts_at_its_exact_worth() {
    for (singles, long) in [(600, 2), (600, 3), (600, 5), (601, 2), (601, 3)] {
        let game = game(&("-X".repeat(singles) + &"-".repeat(long)));
        let exact = game.legal_moves().skip(singles).filter_map(|chosen| {
            Solver::new().value(&game.board().after(chosen).unwrap()).ok().map(|value| -value)
        });
        assert!(*game.bounds().margin.start() >= exact.max().unwrap(), "{singles} {long}");
    }
}

fn is_within(inner: &Bounds, outer: &Bounds) -> bool {
    outer.margin.contains(inner.margin.start()) && outer.margin.contains(inner.margin.end())
}

fn assert_proved(bounds: &Bounds, game: &Game, judge: &mut Solver) {
    assert!(is_within(bounds, &game.bounds()), "{game:?}");
    assert!(bounds.margin.contains(&judge.margin(game).unwrap()), "{game:?}");
    let mut next = game.clone();
    next.play(bounds.sound_move.unwrap()).unwrap();
    assert!(bounds.margin.contains(&judge.margin(&next).unwrap()), "{game:?}");
}

/// Boards of up to 160 boxes with known margins: as openings, after the best move, and after a
/// random move.
fn long_games(random: &mut Rng) -> Vec<Game> {
    let (mut games, mut solver) = (Vec::new(), Solver::new());
    for (board, margin) in boards::wide_margins().filter(|(board, _)| board.len() <= 160) {
        let opening = game(board);
        assert_eq!(solver.margin(&opening), Ok(margin.into()));
        let any = random.choice(opening.legal_moves().collect::<Vec<_>>());
        for first in [None, solver.best_move(&opening).unwrap(), any] {
            games.push(opening.clone());
            first.inspect(|&first| games.last_mut().unwrap().play(first).unwrap());
        }
    }
    games
}

#[test]
#[ignore = "slow"]
fn a_search_stopped_at_any_point_has_proved_its_bounds_and_its_move() {
    let (mut random, mut judge) = (Rng::with_seed(5), Solver::new());
    let (mut stops, mut narrower) = (0, 0);
    for game in long_games(&mut random) {
        for mut solver in solvers() {
            // The same solver goes on after each stop, with what the last left in its table.
            for _ in 0..3 {
                let mut checks_left = 1 << random.u32(..7);
                checks_left += random.u32(..checks_left);
                solver.set_monitor(move |_| {
                    checks_left = checks_left.saturating_sub(1);
                    if checks_left == 0 {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                });
                let evaluation = solver.evaluate(&game);
                assert_proved(&evaluation.bounds, &game, &mut judge);
                if evaluation.stopped == Some(Stopped::Cancelled) {
                    stops += 1;
                    narrower += usize::from(evaluation.bounds.margin != game.bounds().margin);
                }
            }
        }
    }
    assert!(stops > 100 && narrower > 30, "{stops} stops, {narrower} of them narrower");
}

#[test]
fn the_bounds_monitor_hears_the_bounds_close_in() {
    let (board, margin) = boards::wide_margins().nth(4).unwrap();
    let (game, mut solver, (sender, heard)) = (game(board), Solver::new(), mpsc::channel());
    solver.set_threads(1.try_into().unwrap());
    solver.set_bounds_monitor(move |bounds| sender.send(bounds.clone()).unwrap());
    assert_eq!(solver.evaluate(&game).margin(), Some(&margin.into()));
    let heard: Vec<Bounds> = heard.try_iter().collect();
    assert!(heard.len() >= 2);
    assert!(heard.windows(2).all(|pair| pair[0] != pair[1] && is_within(&pair[1], &pair[0])));
    heard.iter().for_each(|bounds| assert_proved(bounds, &game, &mut Solver::new()));
    let last = &heard[heard.len() - 1].margin;
    assert!(last.start() * Score::from(5) > *last.end());
}
