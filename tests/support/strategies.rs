//! Random boards and games that shrink when a test fails on one.

use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use xgame::{Game, Move};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A board of up to `most_boxes`, about a fifth of them marked.
pub fn board_text(most_boxes: usize) -> impl Strategy<Value = String> {
    let symbol = proptest::bool::weighted(0.2).prop_map(|marked| if marked { 'X' } else { '-' });
    vec(symbol, 1..=most_boxes)
        .prop_map(String::from_iter)
        .prop_filter("a board has an empty box", |text| text.contains('-'))
}

/// A game on such a board, at any stage from its start to its end.
pub fn any_game(most_boxes: usize) -> impl Strategy<Value = Game> {
    (board_text(most_boxes), vec(any::<Index>(), ..=most_boxes / 2)).prop_map(|(text, choices)| {
        let mut game = Game::new(text.parse().unwrap());
        for choice in choices {
            let legal: Vec<Move> = game.legal_moves().collect();
            if !legal.is_empty() {
                game.play(*choice.get(&legal)).unwrap();
            }
        }
        game
    })
}
