use std::{ops::ControlFlow, sync::mpsc, time::Instant};

use xgame::{Board, Game, Move, Solver, Stopped};

use crate::{
    margins::{far_solver, game, replayed},
    support::boards,
};

#[test]
fn the_size_limit_counts_runs_one_mark_apart() {
    let mut solver = Solver::new();
    assert!(solver.move_margins(&game(&"-".repeat(240))).is_ok());
    assert!(solver.move_margins(&game(&"XXX-XXX".repeat(120))).is_ok());
    let mut too_large = game(&("-X".repeat(119) + "---"));
    assert_eq!(solver.margin(&too_large), Err(Stopped::Size));
    assert_eq!(solver.best_line(&too_large), Err(Stopped::Size));
    assert_eq!(solver.evaluate(&too_large).stopped, Some(Stopped::Size));
    assert_eq!(solver.move_margins(&too_large), Err(Stopped::Size));
    too_large.play("1".parse().unwrap()).unwrap();
    assert!(solver.margin(&too_large).is_ok());
}

#[test]
fn the_size_limit_can_be_raised_to_500_boxes_and_no_further() {
    let runs = |runs: [usize; 2]| Game::new(Board::from_runs(runs).unwrap());
    assert_eq!(Solver::new().margin(&runs([470, 29])), Err(Stopped::Size));
    let mut solver = far_solver();
    assert_eq!(solver.margin(&runs([470, 29])), Ok(1666.into()));
    solver.set_size_limit(usize::MAX);
    assert_eq!(solver.margin(&runs([471, 29])), Err(Stopped::Size));
    assert_eq!(solver.value(runs([471, 29]).board()), Err(Stopped::Size));
    solver.set_size_limit(10);
    assert_eq!(solver.margin(&runs([7, 3])), Err(Stopped::Size));
}

#[test]
fn the_size_error_names_the_limits_and_how_to_raise_one() {
    let message = Solver::new().margin(&game(&"--X".repeat(81))).unwrap_err().to_string();
    for part in ["240 boxes by default", "`Solver::set_size_limit`", "500 at most"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn three_simple_shapes_are_solved_at_any_size() {
    let mut solver = Solver::new();
    for (runs, margin) in
        [(vec![241], 120), (vec![1_000_000_000], 499_999_999), (vec![700, 700], -700)]
    {
        let game = Game::new(Board::from_runs(runs).unwrap());
        assert_eq!(solver.margin(&game), Ok(margin.into()));
        assert_eq!(solver.evaluate(&game).stopped, None);
        assert_eq!(replayed(&game, &solver.best_line(&game).unwrap()), margin.into());
    }
    for singles in [121, 122, 5000] {
        let game = game(&"-X".repeat(singles));
        let forced: Vec<Move> = game.legal_moves().collect();
        assert_eq!(solver.margin(&game), Ok(replayed(&game, &forced)));
        assert_eq!(solver.best_line(&game), Ok(forced));
    }
}

#[test]
fn a_passed_deadline_stops_every_search_until_it_is_lifted() {
    let mut solver = Solver::new();
    solver.set_deadline(Some(Instant::now()));
    assert_eq!(solver.margin(&game("----")), Err(Stopped::Time));
    solver.set_deadline(None);
    assert_eq!(solver.margin(&game("----")), Ok(1.into()));
}

#[test]
fn a_search_cancelled_again_and_again_reports_progress_and_ends_right() {
    let (board, margin) = boards::known_margins().nth(21).unwrap();
    let (mut solver, (sender, heard)) = (Solver::new(), mpsc::channel());
    let mut calls = 0;
    solver.set_threads(3.try_into().unwrap());
    solver.set_monitor(move |progress| {
        sender.send(progress.positions).unwrap();
        calls += 1;
        if calls < 40 && calls % 4 == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let game = game(board);
    assert_eq!(solver.margin(&game), Err(Stopped::Cancelled));
    let found = (0..10).find_map(|_| solver.margin(&game).ok());
    assert_eq!(found, Some(margin.into()));
    let heard: Vec<u64> = heard.try_iter().collect();
    assert!(heard.is_sorted() && heard.last() > heard.first());
}
