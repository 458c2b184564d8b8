use fastrand::Rng;
use xgame::{Game, IllegalMove, Move, MoveError, Player, Score};

use crate::support::boards::random_board;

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

#[test]
fn random_games_match_a_plain_string_and_undo_to_the_start() {
    let mut random = Rng::with_seed(5);
    for _ in 0..300 {
        let mut text = random_board(&mut random, 24, 20);
        let (mut game, mut earlier) = (game(&text), Vec::new());
        while !game.is_over() {
            let spans = (1..=24).flat_map(|first| (first..=24).map(move |last| (first, last)));
            let legal: Vec<Move> = spans
                .filter(|&(first, last)| !text[first - 1..last].contains('X'))
                .map(|(first, last)| Move::new(first, last).unwrap())
                .collect();
            assert_eq!(game.legal_moves().collect::<Vec<_>>(), legal);
            let chosen = random.choice(legal).unwrap();
            earlier.push((game.clone(), chosen));
            game.play(chosen).unwrap();
            text.replace_range(chosen.first() - 1..chosen.last(), &"X".repeat(chosen.length()));
            assert_eq!(game.board().to_string(), text);
        }
        for (before, chosen) in earlier.into_iter().rev() {
            assert_eq!(game.undo(), Some(chosen));
            assert_eq!(game, before);
        }
        assert_eq!(game.undo(), None);
    }
}

#[test]
fn move_notation() {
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
