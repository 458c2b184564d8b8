//! `cargo bench --bench analyze [-- [BOXES]... [few-marks] [baseline] [contest]]`
//!
//! A number runs random boards of that size, for each share of boxes marked. With no words, every
//! part runs. Every figure is of a whole process, with a cold table.
//!
//! If `$OTHER_XGAME` names another build, the sizes and `few-marks` run beside it, and the two must
//! agree.

mod support;

use std::{fs, process::Command, time::Instant};

use support::{
    analysis::{self, Analysis, checked_margin},
    boards, few_marks_boards, measure, median, xgame,
};
use xgame::{Game, Solver};

const THREADS: [(&str, &[&str]); 2] = [("one thread", &["--threads=1"]), ("every core", &[])];

fn main() {
    let mut parts = support::arguments();
    if parts.is_empty() {
        let all = "50 120 180 240 270 300 400 500 few-marks baseline contest";
        parts = all.split(' ').map(String::from).collect();
    }
    let mut middling = Vec::new();
    for part in parts {
        match (part.parse(), part.as_str()) {
            (Ok(boxes), _) => middling.extend(one_size(boxes)),
            (_, "few-marks") => few_marks(),
            (_, "baseline") => against_baseline(),
            (_, "contest") => slowest_contest_board(),
            (_, other) => panic!("there is no part {other:?}"),
        }
    }
    if !middling.is_empty() {
        println!("The boards of 4 to 16% that take the other build 2 to 15 s:");
        analysis::print_summary(&middling);
    }
}

/// Returns the analyses of the hardest shares that took the other build a few seconds.
fn one_size(boxes: usize) -> Vec<Analysis> {
    let (count, time_limit) = match boxes {
        ..=180 => (12, "--time-limit=60"),
        181..=270 => (4, "--time-limit=60"),
        271..=300 => (3, "--time-limit=60"),
        _ => (2, "--time-limit=30"),
    };
    let mut middling = Vec::new();
    for percent in support::PERCENTS_MARKED {
        let boards = support::random_boards(boxes, percent, count);
        let analyses: Vec<_> =
            boards.iter().map(|board| Analysis::run(board, &[time_limit])).collect();
        println!("{boxes} boxes, {percent}% marked, {time_limit}:");
        analysis::print_summary(&analyses);
        middling.extend(analyses.into_iter().filter(|analysis| {
            let is_middling = |other: &analysis::Run| (2.0..=15.0).contains(&other.seconds);
            (4..=16).contains(&percent) && analysis.other.as_ref().is_some_and(is_middling)
        }));
    }
    middling
}

/// Boards of 3 to 8 marks, and the boards whose margins are in `tests/data`.
fn few_marks() {
    for (boxes, count) in [(50, 60), (120, 60), (240, 30), (400, 6)] {
        let boards = few_marks_boards(boxes, count);
        let analyses: Vec<_> = boards.iter().map(|board| Analysis::run(board, &[])).collect();
        println!("{boxes} boxes, 3 to 8 marks:");
        analysis::print_summary(&analyses);
    }

    let known = boards::known_margins().chain(boards::wide_margins());
    let known =
        known.map(|(board, margin)| (board.to_owned(), margin)).chain(boards::long_margins());
    let checked = |(board, margin): (String, i128)| {
        let analysis = Analysis::run(&board, &[]);
        assert_eq!(analysis.ours.margin(), Some(&margin.into()), "{board}");
        analysis
    };
    println!("The boards of tests/data:");
    analysis::print_summary(&known.map(checked).collect::<Vec<_>>());

    println!("A slow board of 120 boxes, with --all-moves:");
    let slow = boards::layout(&[1, 1, 4, 9, 9, 12, 15, 26, 35]);
    analysis::print_summary(&[Analysis::run(&slow, &["--all-moves"])]);
}

fn against_baseline() {
    let (baseline, boards) = (support::baseline("wide_margin"), few_marks_boards(160, 12));
    let input = tempfile::NamedTempFile::new().unwrap();
    let (mut theirs, mut ours) = (0.0, [0.0; 2]);
    for board in &boards {
        fs::write(&input, board).unwrap();
        let run = measure(Command::new(&baseline).stdin(input.reopen().unwrap()));
        theirs += run.seconds;
        for (total, (_, flags)) in ours.iter_mut().zip(THREADS) {
            let analysis = measure(xgame(&["analyze", board, "--json"]).args(flags));
            let margin = checked_margin(board, &analysis.stdout).unwrap();
            assert_eq!(margin.to_string(), run.stdout.trim(), "{board}");
            *total += analysis.seconds;
        }
    }
    println!("{} boards of 160 boxes: baseline {theirs:.1} s", boards.len());
    for (seconds, (threads, _)) in ours.into_iter().zip(THREADS) {
        println!("  {threads}: {seconds:.2} s, ratio {:.0}", theirs / seconds);
    }
}

/// Times every shape in this process, then the slowest of them as whole processes.
fn slowest_contest_board() {
    let in_process = |runs: &Vec<usize>| {
        let board = boards::layout(runs);
        let (game, start) = (Game::new(board.parse().unwrap()), Instant::now());
        let mut solver = Solver::new();
        let (margin, moves) = (solver.margin(&game).unwrap(), solver.move_margins(&game).unwrap());
        assert_eq!(moves[0].1, margin, "{board}");
        (start.elapsed(), board, margin.to_i128().unwrap())
    };
    let mut shapes: Vec<_> = boards::shapes(50).iter().map(in_process).collect();
    assert_eq!(shapes.iter().map(|shape| shape.2).sum::<i128>(), 15_429_505_733);
    shapes.sort();
    let whole_process = |(_, board, margin): &(_, String, i128)| {
        let seconds = median((0..5).map(|_| {
            let run = measure(&mut xgame(&["analyze", board, "--json", "--all-moves"]));
            assert_eq!(checked_margin(board, &run.stdout), Some((*margin).into()));
            run.seconds
        }));
        (seconds, board.clone())
    };
    let slowest = shapes.iter().rev().take(500).map(whole_process);
    let (seconds, board) = slowest.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("Slowest contest board with --all-moves: {:.1} ms, {board}", seconds * 1e3);
}
