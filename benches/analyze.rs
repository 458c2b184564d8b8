//! `cargo bench --bench analyze [-- [sizes] [contest] [BASELINE]]`
//!
//! BASELINE is a program that reads a board and prints its margin. With no words, both named
//! parts run. Every figure is of a whole process, with a cold table.

mod support;

use std::{
    fs::{self, File},
    process::Command,
    time::Instant,
};

use fastrand::Rng;
use serde_json::Value;
use support::{boards, measure, median, xgame};
use xgame::{Game, Solver};

fn main() {
    let mut parts = support::arguments();
    if parts.is_empty() {
        parts = vec!["sizes".into(), "contest".into()];
    }
    for part in parts {
        match part.as_str() {
            "sizes" => [50, 64, 80, 100, 120].into_iter().for_each(one_size),
            "contest" => slowest_contest_board(),
            baseline => against_baseline(baseline),
        }
    }
}

/// The margin in an analysis, once its best line is seen to end there. `None` if it stopped.
fn checked_margin(board: &str, analysis: &str) -> Option<i128> {
    let analysis: Value = serde_json::from_str(analysis).unwrap();
    let mut game = Game::new(board.parse().unwrap());
    for chosen in analysis["best_line"].as_array()? {
        game.play(chosen.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(game.is_over() && analysis["margin"] == game.lead().to_string(), "{board}");
    game.lead().to_i128()
}

fn hard_boards(seed: u64, boxes: usize, count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|index| boards::board_with_marks(&mut random, boxes, 3 + index % 6)).collect()
}

fn against_baseline(baseline: &str) {
    let known = boards::known_margins().filter(|(board, _)| board.len() == 100);
    let known: Vec<String> = known.map(|(board, _)| board.into()).collect();
    let input = tempfile::NamedTempFile::new().unwrap();
    for (name, boards) in [("known", known), ("fresh, 3 to 8 marks", hard_boards(7, 100, 12))] {
        let (mut theirs, mut ours) = (0.0, [0.0; 2]);
        for board in &boards {
            fs::write(&input, board).unwrap();
            let run = measure(Command::new(baseline).stdin(File::open(&input).unwrap()));
            theirs += run.seconds;
            for (total, flags) in ours.iter_mut().zip([&[][..], &["--threads=1"]]) {
                let analysis = measure(xgame(&["analyze", board, "--json"]).args(flags));
                let margin = checked_margin(board, &analysis.stdout).unwrap();
                assert_eq!(margin.to_string(), run.stdout.trim(), "{board}");
                *total += analysis.seconds;
            }
        }
        println!("{} boards of 100 boxes ({name}): baseline {theirs:.1} s", boards.len());
        for (seconds, threads) in ours.into_iter().zip(["every core", "one thread"]) {
            println!("  {threads}: {seconds:.3} s, ratio {:.0}", theirs / seconds);
        }
    }
}

fn one_size(boxes: usize) {
    let report = tempfile::NamedTempFile::new().unwrap();
    let (mut times, mut memories, mut stopped) = (Vec::new(), Vec::new(), 0);
    let known = boards::known_margins().filter(|(board, _)| board.len() == boxes);
    let known = known.map(|(board, margin)| (board.to_owned(), Some(margin)));
    let fresh = hard_boards(boxes as u64, boxes, 120).into_iter().map(|board| (board, None));
    for (board, expected) in known.chain(fresh) {
        let command = xgame(&["analyze", &board, "--json"]);
        let run = measure(&mut support::with_memory_report(&command, report.path()));
        let margin = checked_margin(&board, &run.stdout);
        assert!(expected.is_none() || margin == expected, "{board}");
        stopped += usize::from(margin.is_none());
        times.push(run.seconds * 1e3);
        memories.push(support::reported_megabytes(report.path()));
    }
    let summary = |values: &[f64]| {
        let worst = values.iter().copied().fold(0.0, f64::max);
        format!("median {:.1}, worst {worst:.1}", median(values.iter().copied()))
    };
    println!(
        "{boxes} boxes, {} boards: ms {}; MB {}; {stopped} hit the time limit",
        times.len(),
        summary(&times),
        summary(&memories)
    );
}

/// Times every class in this process, then the slowest of them as whole processes.
fn slowest_contest_board() {
    let in_process = |runs: &Vec<usize>| {
        let board = boards::layout(runs);
        let (game, start) = (Game::new(board.parse().unwrap()), Instant::now());
        let mut solver = Solver::new();
        let (margin, moves) = (solver.margin(&game).unwrap(), solver.move_margins(&game).unwrap());
        assert_eq!(moves[0].1, margin, "{board}");
        (start.elapsed(), board, margin.to_i128().unwrap())
    };
    let mut classes: Vec<_> = boards::shapes(50).iter().map(in_process).collect();
    assert_eq!(classes.iter().map(|class| class.2).sum::<i128>(), 15_429_505_733);
    classes.sort();
    let whole_process = |(_, board, margin): &(_, String, i128)| {
        let seconds = median((0..5).map(|_| {
            let run = measure(&mut xgame(&["analyze", board, "--json", "--all-moves"]));
            assert_eq!(checked_margin(board, &run.stdout), Some(*margin));
            run.seconds
        }));
        (seconds, board.clone())
    };
    let slowest = classes.iter().rev().take(500).map(whole_process);
    let (seconds, board) = slowest.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("Slowest contest board with --all-moves: {:.1} ms, {board}", seconds * 1e3);
}
