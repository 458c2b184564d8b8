use std::ops::ControlFlow;

use proptest::prelude::*;
use xgame::{
    Board, Game, IllegalMove, Move, Player, Score, Solver, Stopped,
    study::{self, Caveat, Exception, Level, Outcome, Reason},
};

use crate::{
    margins::by_minimax,
    support::{
        boards::{layout, runs_of},
        minimax::Minimax,
        strategies::{any_game, seeded},
    },
};

const BOXES: usize = 16;

fn game(board: &str, moves: &str) -> Game {
    let mut game = Game::new(board.parse().unwrap());
    game.play_list(moves).unwrap();
    game
}

fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    next.play(chosen).unwrap();
    next
}

fn stopped_solver() -> Solver {
    let mut solver = Solver::new();
    solver.set_monitor(|_| ControlFlow::Break(()));
    solver
}

/// The margin by the rules alone.
fn margin(game: &Game, minimax: &mut Minimax) -> Score {
    if game.turn() == 1 {
        return minimax.solve(&runs_of(&game.board().to_string())).1.into();
    }
    by_minimax(minimax, game)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_review_agrees_with_the_minimax(game in any_game(BOXES)) {
        let (mut minimax, mut solver, mut earlier) = (Minimax::new(BOXES), Solver::new(), game.clone());
        let review = study::review(&game, &mut solver);
        prop_assert_eq!(review.len(), game.moves().len());
        for reviewed in review {
            let player = reviewed.turn.player;
            let mut lead = |game: &Game| player.view(margin(game, &mut minimax));
            let is = lead(&earlier);
            prop_assert_eq!(earlier.undo(), Some(reviewed.turn.played));
            let was = lead(&earlier);
            prop_assert_eq!(reviewed.cost(), Some(&was - &is));
            prop_assert_eq!(reviewed.outcomes(), Some((Outcome::of(&was), Outcome::of(&is))));
            prop_assert_eq!(reviewed.threw_game(), Some(Outcome::of(&is) < Outcome::of(&was)));
            prop_assert_eq!(lead(&after(&earlier, reviewed.best().unwrap())), was);
        }
    }

    #[test]
    fn a_review_with_no_search_says_what_the_bounds_prove_and_only_what_is_true(game in any_game(BOXES)) {
        let (mut solver, mut stopped, mut earlier) = (Solver::new(), stopped_solver(), game.clone());
        let parts: Vec<_> = study::review(&game, &mut stopped).collect();
        prop_assert_eq!(parts.len(), game.moves().len());
        for (part, full) in parts.into_iter().zip(study::review(&game, &mut solver)) {
            let later = earlier.clone();
            earlier.undo();
            let bounds = [earlier.bounds(), later.bounds()];
            let are_exact = bounds.iter().all(|it| it.margin.start() == it.margin.end());
            let settle_outcomes = bounds.iter().all(|it| it.outcome().is_some());
            prop_assert_eq!(part.cost(), full.cost().filter(|_| are_exact));
            prop_assert_eq!(part.outcomes(), full.outcomes().filter(|_| settle_outcomes));
            prop_assert_eq!(part.best(), full.best().filter(|_| part.before.stopped.is_none()));
        }
    }

    #[test]
    fn the_nim_sum_misleads_exactly_when_its_side_does_not_win(game in any_game(BOXES)) {
        let (mut minimax, mut solver) = (Minimax::new(BOXES), Solver::new());
        let favoured = |game: &Game| match game.board().nim_sum() {
            0 => !game.mover(),
            _ => game.mover(),
        };
        let outcome = Outcome::of(&margin(&game, &mut minimax));
        let misleads = !game.is_over() && outcome.winner() != Some(favoured(&game));
        let reason = Reason::find(&game, &mut solver);
        prop_assert_eq!(reason.nim_sum_misleads(), misleads);
        prop_assert_eq!(study::explain(&game, &mut solver), (solver.evaluate(&game), reason));
        for chosen in game.legal_moves() {
            let next = after(&game, chosen);
            let outcome = Outcome::of(&margin(&next, &mut minimax));
            let exception = Exception::find(&game, chosen, &mut solver).unwrap();
            prop_assert_eq!(exception.is_none(), outcome.winner() == Some(favoured(&next)));
        }
    }

    #[test]
    fn a_random_board_has_its_size_and_can_be_won(boxes in 3..80usize, seed: u64) {
        let board = study::random_board(boxes, seed).unwrap();
        prop_assert!(board.boxes() == boxes && board.first_move().is_some());
    }
}

#[test]
fn each_kind_of_reason_has_its_words() {
    let reason = |board, moves| Reason::find(&game(board, moves), &mut Solver::new());
    for (board, moves, words) in [
        ("-", "1", "the game is over"),
        ("X--", "", "ends 0 to 0"),
        ("---", "", "leaves no box and only ties"),
        ("-X--", "", "not zero, so Player 1 can make it zero"),
        ("-X-", "", "Every move by Player 1 breaks that"),
        ("---", "1,2", "enough to overturn Player 2's lead of 1"),
        ("----", "1,2-3", "only just makes up Player 2's lead of 2"),
        ("-----", "1,2-4", "Player 2's lead of 3 is already too large"),
    ] {
        let text = reason(board, moves).to_string();
        assert!(text.contains(words), "{board} {moves}: {text}");
    }
}

#[test]
fn what_a_stopped_search_leaves_open_is_said_to_be_unknown() {
    let before = game(&layout(&[100, 9, 10, 12]), "1");
    let trim = "2-100".parse().unwrap();
    let game = after(&before, trim);
    let unsure = Reason::find(&game, &mut stopped_solver());
    let caveat = Some(Caveat::Behind { by: 99.into(), outcome: None });
    assert_eq!(unsure, Reason::LastMove { mover: Player::One, favoured: Player::One, caveat });
    assert!(!unsure.nim_sum_misleads() && unsure.to_string().ends_with("is not known."));
    assert_eq!(Exception::find(&before, trim, &mut stopped_solver()), Ok(None));
    assert_ne!(Reason::find(&game, &mut Solver::new()), unsure);
}

#[test]
fn an_exception_tells_a_tie_from_a_loss() {
    for (board, moves, chosen, exception) in [
        ("----", "", "1-4", Ok(Some(Exception::OpeningLeavesNoBox))),
        ("-----", "", "1", Ok(None)),
        ("----", "1", "2-3", Ok(Some(Exception::LeadIsMatched))),
        ("-----", "1", "2-4", Ok(Some(Exception::LeadIsTooLarge))),
        ("----", "1", "1", Err(IllegalMove::AlreadyMarked { number: 1 })),
    ] {
        let found =
            Exception::find(&game(board, moves), chosen.parse().unwrap(), &mut Solver::new());
        assert_eq!(found, exception, "{board} {moves} {chosen}");
    }
}

#[test]
fn the_perfect_level_never_errs_and_the_easy_one_on_two_turns_in_five() {
    let (game, mut solver) = (game("--------X-----X----X", ""), Solver::new());
    let best = solver.margin(&game).unwrap();
    let mut mistakes = |level: Level| {
        let errs = |&seed: &u64| {
            let chosen = level.choose(&game, &mut solver, seed).unwrap().unwrap();
            solver.margin(&after(&game, chosen)).unwrap() < best
        };
        (0..1000).filter(errs).count()
    };
    assert_eq!(mistakes(Level::Perfect), 0);
    assert!((350..450).contains(&mistakes(Level::Easy)));
}

#[test]
fn the_easy_level_plays_the_best_move_if_none_is_worse_and_none_if_the_game_is_over() {
    let mut solver = Solver::new();
    for seed in 0..20 {
        assert_eq!(Level::Easy.choose(&game("-X-", ""), &mut solver, seed), Ok("1".parse().ok()));
        assert_eq!(Level::Easy.choose(&game("-", "1"), &mut solver, seed), Ok(None));
    }
}

#[test]
fn past_the_size_limit_the_easy_level_answers_wherever_the_perfect_one_does() {
    let mut solver = Solver::new();
    for (runs, moves, has_worse_move) in [
        (vec![300], "", true),
        (vec![1, 300], "1", true),
        (vec![300, 300], "", true),
        (vec![1; 300], "", false),
    ] {
        let game = game(&layout(&runs), moves);
        let best = solver.best_move(&game).unwrap().unwrap();
        let mut mistakes = 0;
        for seed in 0..200 {
            let chosen = Level::Easy.choose(&game, &mut solver, seed).unwrap().unwrap();
            if chosen != best {
                mistakes += 1;
                let (low, high) = after(&game, chosen).bounds().margin.into_inner();
                let lead = |margin| game.mover().view(margin);
                assert!(lead(low).max(lead(high)) < lead(solver.margin(&game).unwrap()));
            }
        }
        let expected = if has_worse_move { 60..100 } else { 0..1 };
        assert!(expected.contains(&mistakes), "{mistakes} on {runs:?}");
    }
    let too_large = Game::new(Board::from_runs([300, 200, 50]).unwrap());
    for seed in 0..10 {
        assert_eq!(Level::Easy.choose(&too_large, &mut solver, seed), Err(Stopped::Size));
    }
}

/// Users keep seeds, so a new version of the generator must not change what they give.
#[test]
fn a_seed_gives_the_same_board_and_game_everywhere() {
    assert_eq!([0, 1, 2].map(|boxes| study::random_board(boxes, 7)), [None, None, None]);
    let (mut game, mut solver) = (Game::new(study::random_board(20, 7).unwrap()), Solver::new());
    while let Some(chosen) = Level::Easy.choose(&game, &mut solver, 7).unwrap() {
        game.play(chosen).unwrap();
    }
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    assert_eq!(
        format!("{} {}", game.starting_board(), moves.join(",")),
        "------X----X-X-X-X-- 13,10,3,4-6,1,15,2,17,19,8-9,11,20"
    );
}
