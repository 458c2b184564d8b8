use std::collections::HashSet;

use proptest::{collection::vec, prelude::*};
use xgame::{Board, Game, IllegalMove, Move, MoveError, Player, RunsError, Score};

use crate::support::{
    boards::layout,
    strategies::{any_game, seeded},
};

fn game(board: &str) -> Game {
    Game::new(board.parse().unwrap())
}

#[test]
fn multipliers_go_0_1_2_4_8() {
    let mut game = game("---------");
    for text in ["1-2", "3", "4-6", "9", "7-8"] {
        game.play(text.parse().unwrap()).unwrap();
    }
    let turns: Vec<_> = game
        .history()
        .map(|turn| format!("{} {} {} {}", turn.number, turn.player, turn.multiplier, turn.points))
        .collect();
    let expected =
        ["1 Player 1 0 0", "2 Player 2 1 1", "3 Player 1 2 6", "4 Player 2 4 4", "5 Player 1 8 16"];
    assert_eq!(turns, expected);
    assert_eq!(game.lead(), Score::from(17));
    assert_eq!(game.play(Move::new(1, 1).unwrap()), Err(IllegalMove::GameOver));
}

#[test]
fn scores_never_wrap() {
    let mut game = game(&"-".repeat(201));
    for number in 1..=201 {
        game.play(Move::new(number, number).unwrap()).unwrap();
    }
    let mut at_once = Game::new(game.starting_board().clone());
    at_once.play_list(&(1..=201).map(|number| format!("{number},")).collect::<String>()).unwrap();
    assert_eq!(at_once, game);
    // Player 2 has 1 + 4 + ... + 4^99 = (4^100 - 1) / 3, and Player 1 twice that.
    let third = "535646014752996758513987364113720867507400997927597611767125";
    assert_eq!(game.score(Player::Two).to_string(), third);
    assert_eq!(game.lead().to_string(), third);
    assert_eq!(game.lead().to_i128(), None);
}

#[test]
fn an_illegal_move_names_its_reason_and_changes_nothing() {
    let mut game = game("--X---");
    game.play("5".parse().unwrap()).unwrap();
    let before = game.clone();
    for (text, reason) in [
        ("3", IllegalMove::AlreadyMarked { number: 3 }),
        ("1-4", IllegalMove::AlreadyMarked { number: 3 }),
        ("4-6", IllegalMove::AlreadyMarked { number: 5 }),
        ("6-7", IllegalMove::OffBoard { boxes: 6 }),
    ] {
        assert_eq!(game.play(text.parse().unwrap()), Err(reason));
        assert_eq!(game, before);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_matches_a_plain_string_and_undoes_to_the_start(played in any_game(24)) {
        let mut text = played.starting_board().to_string();
        let (mut game, mut earlier) = (game(&text), Vec::new());
        for &chosen in played.moves() {
            let is_empty = |m: &Move| text.get(m.first() - 1..m.last()).is_some_and(|s| !s.contains('X'));
            let spans = (1..=25).flat_map(|first| (first..=25).flat_map(move |last| Move::new(first, last)));
            let legal: Vec<Move> = spans.clone().filter(is_empty).collect();
            prop_assert_eq!(&game.legal_moves().collect::<Vec<_>>(), &legal);
            prop_assert!(legal.is_sorted());
            for span in spans {
                prop_assert_eq!(game.is_legal(span), is_empty(&span));
                prop_assert_eq!(game.board().after(span).is_ok(), is_empty(&span));
            }

            let after = game.board().after(chosen).unwrap();
            earlier.push((game.clone(), chosen));
            game.play(chosen).unwrap();
            text.replace_range(chosen.first() - 1..chosen.last(), &"X".repeat(chosen.length()));
            prop_assert_eq!(&game.board().to_string(), &text);
            prop_assert_eq!(game.board(), &after);
            for number in 0..=25usize {
                let symbol = number.checked_sub(1).and_then(|index| text.chars().nth(index));
                prop_assert_eq!(after.is_marked(number), symbol == Some('X'));
            }
        }
        for (before, chosen) in earlier.into_iter().rev() {
            prop_assert_eq!(game.undo(), Some(chosen));
            prop_assert_eq!(&game, &before);
        }
        prop_assert_eq!(game.undo(), None);
    }

    #[test]
    fn a_list_plays_as_its_moves_do_one_by_one(
        played in any_game(40),
        already in 0..5usize,
        extra in vec((1..45usize, 0..3usize), ..3),
    ) {
        let (early, late) = played.moves().split_at(already.min(played.moves().len()));
        let mut one_by_one = Game::new(played.starting_board().clone());
        early.iter().for_each(|&chosen| one_by_one.play(chosen).unwrap());
        let mut at_once = one_by_one.clone();

        let maybe_illegal = extra.iter().map(|&(first, more)| Move::new(first, first + more).unwrap());
        let moves: Vec<Move> = late.iter().copied().chain(maybe_illegal).collect();
        let expected = moves.iter().try_for_each(|&chosen| {
            let turn = one_by_one.turn();
            one_by_one.play(chosen).map_err(|why| format!("move {turn}, \"{chosen}\", is illegal: {why}"))
        });
        let list: Vec<String> = moves.iter().map(Move::to_string).collect();
        prop_assert_eq!(at_once.play_list(&list.join(",")).map_err(|it| it.to_string()), expected);
        prop_assert_eq!(at_once, one_by_one);
    }

    #[test]
    fn a_board_from_runs_has_them_one_mark_apart(runs in vec(1..100usize, 1..10)) {
        prop_assert_eq!(Board::from_runs(runs.clone()).unwrap(), layout(&runs).parse().unwrap());
    }
}

#[test]
fn runs_make_a_board_unless_they_are_none_or_empty_or_too_long() {
    assert_eq!(Board::from_runs([]), Err(RunsError::NoRuns));
    assert_eq!(Board::from_runs([3, 0]), Err(RunsError::LengthZero));
    assert_eq!(Board::from_runs([1, usize::MAX]), Err(RunsError::TooLong));
    assert_eq!(Board::from_runs([usize::MAX / 2, 1]), Err(RunsError::TooLong));
    let longest = Board::from_runs([usize::MAX / 2]).unwrap();
    assert_eq!(longest.first_move(), Some(1));
    assert!(*Game::new(longest).bounds().margin.start() > Score::ZERO);
}

#[test]
fn only_a_finished_game_with_unequal_totals_has_a_winner() {
    for (moves, winner) in [
        ("2-3,1,4", Some(Player::One)),
        ("1,2-4", Some(Player::Two)),
        ("1,2-3,4", None),
        ("1,2-3", None),
    ] {
        let mut game = game("----");
        game.play_list(moves).unwrap();
        assert_eq!(game.winner(), winner, "{moves}");
    }
    assert_eq!([!Player::One, !Player::Two], [Player::Two, Player::One]);
}

#[test]
fn games_hash_alike_when_their_boards_and_moves_are_equal() {
    let played = |moves| {
        let mut game = game("----");
        game.play_list(moves).unwrap();
        game
    };
    let mut undone = played("1,2,3");
    undone.undo();
    assert_eq!(HashSet::from([played("1,2"), undone, played("2,1")]).len(), 2);
}

#[test]
fn a_list_of_moves_stops_at_the_first_bad_one() {
    let mut game = game("-----");
    for list in ["", " ", " 1, 2 ,"] {
        game.play_list(list).unwrap();
    }
    let error = game.play_list("3,3-4,5").unwrap_err();
    assert_eq!(error.to_string(), r#"move 4, "3-4", is illegal: box 3 is already marked"#);
    assert_eq!((error.turn(), game.turn()), (4, 4));
    let error = game.play_list("4,4 5,5").unwrap_err();
    assert!(error.to_string().starts_with(r#"move 5, "4 5", is no move"#), "{error}");
    assert_eq!(game.board().to_string(), "XXXX-");
}

#[test]
fn a_move_is_read_as_one_box_or_a_range_and_nothing_else() {
    for (text, shown) in [("3", "3"), ("3-5", "3-5"), (" 3 - 5 ", "3-5"), ("4-4", "4")] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), shown);
    }
    for text in ["", "-3", "3-", "a", "1-2-3", "+3", "3–5", "1.5"] {
        assert_eq!(text.parse::<Move>(), Err(MoveError::Notation), "{text}");
    }
    assert_eq!("0-2".parse::<Move>(), Err(MoveError::BoxZero));
    assert_eq!("5-3".parse::<Move>(), Err(MoveError::Backwards));
    assert_eq!("9".repeat(30).parse::<Move>(), Err(MoveError::TooLarge));
}
