//! What only long searches do, forced on small games that the rules-only minimax can judge: wide
//! roots, closing in by turns, and several threads from the first position on.

#[allow(dead_code)]
#[path = "../../../tests/support/minimax.rs"]
mod minimax;

use std::{cell::RefCell, cmp::Reverse, num::NonZero};

use minimax::Minimax;
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::*;
use crate::{
    Board, Game, Move,
    search::{pool::Threads, root_search::Proved},
};

/// An opening, or the same runs in the middle of a game. Half of them have nim-sum zero.
fn games(most_boxes: usize) -> impl Strategy<Value = Game> {
    let game = |(mut runs, is_zero, is_opening): (Vec<usize>, bool, bool)| {
        let nim_sum = runs.iter().fold(0, |sum, run| sum ^ run);
        runs.extend(Some(nim_sum).filter(|&run| is_zero && run > 0));
        runs.extend(Some(1).filter(|_| !is_opening));
        let mut game = Game::new(Board::from_runs(runs).unwrap());
        if !is_opening {
            game.play(game.board().runs().last().unwrap().into()).unwrap();
        }
        game
    };
    let runs = prop_oneof![vec(1..24usize, 1..4), vec(1..12usize, 3..8)];
    let games = (runs, any::<bool>(), any::<bool>()).prop_map(game);
    games.prop_filter("too long", move |game| game.board().boxes() <= most_boxes)
}

fn plain_worth(minimax: &mut Minimax, game: &Game, chosen: Move) -> Worth {
    let reply = minimax.gain(&game.board().after(chosen).unwrap().sorted_lengths());
    Worth::from(if game.turn() == 1 { -reply } else { chosen.length() as i128 - 2 * reply })
}

fn compare_with_minimax<W: Word>(minimax: &RefCell<Minimax>, most_boxes: usize, cases: u32) {
    let rng_seed = RngSeed::Fixed(7);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let settings = (1..=4usize, prop_oneof![Just(2 << 10), Just(1 << 20)], 1..6u32);
    let result = TestRunner::new(config).run(&(games(most_boxes), settings), |(game, settings)| {
        let (threads, memory, checks_between_stops) = settings;
        let worth = |chosen| plain_worth(&mut minimax.borrow_mut(), &game, chosen);
        let rank = |&chosen: &Move| (Reverse(worth(chosen)), chosen.preference());
        let expected = game.legal_moves().min_by_key(rank).unwrap();

        let (mut pool, threads) = (Pool::new(memory), NonZero::new(threads).unwrap());
        pool.threads = Threads { wanted: threads, cores: Some(threads), positions_alone: 0 };
        let mut root = Root::new(game.board(), game.turn() == 1, W::MOST_BOXES).unwrap();
        root.is_quick = false;
        let (findings, mut checks) = (Findings::default(), 0);
        let mut check = |_| {
            checks += 1;
            let stops = checks < 20 && checks % (checks_between_stops + 1) == 0;
            if stops { Err(Stopped::Cancelled) } else { Ok(()) }
        };
        loop {
            let found = best_in::<W>(&mut pool, &mut check, &root, &findings, true);
            let Proved { low, high } = findings.proved();
            prop_assert!(low.is_none_or(|(cut, low)| worth(root.leftmost(cut)) >= low));
            prop_assert!(high.is_none_or(|high| worth(expected) <= high));
            if let Ok((cut, found)) = found {
                prop_assert_eq!((root.leftmost(cut), found), (expected, worth(expected)));
                return Ok(());
            }
        }
    });
    result.unwrap();
}

fn compare_every_word(most_boxes: usize, cases: u32) {
    let minimax = RefCell::new(Minimax::new(most_boxes));
    compare_with_minimax::<i64>(&minimax, most_boxes, cases);
    compare_with_minimax::<i128>(&minimax, most_boxes, cases);
    compare_with_minimax::<I256>(&minimax, most_boxes, cases);
}

#[test]
fn every_word_agrees_with_the_minimax_at_every_stop() {
    compare_every_word(36, 64);
}

#[test]
#[ignore = "slow"]
fn every_word_agrees_with_the_minimax_at_every_stop_in_many_games() {
    compare_every_word(52, 256);
}
