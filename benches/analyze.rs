//! `cargo bench --bench analyze [-- [sizes] [long] [longest] [baseline] [contest]]`
//!
//! With no words, every part runs. Every figure is of a whole process, with a cold table.

mod support;

use std::{fs, process::Command, time::Instant};

use support::{
    analysis::{self, Analysis, checked_margin},
    boards, hard_boards, measure, median, xgame,
};
use xgame::{Game, Solver};

const THREADS: [(&str, &[&str]); 2] = [("one thread", &["--threads=1"]), ("every core", &[])];

fn main() {
    let mut parts = support::arguments();
    if parts.is_empty() {
        parts = ["sizes", "long", "longest", "baseline", "contest"].map(String::from).into();
    }
    for part in parts {
        match part.as_str() {
            "sizes" => [50, 80, 120, 160, 200, 240].into_iter().for_each(one_size),
            "long" => {
                few_runs();
                past_240_boxes(300, 30);
            }
            "longest" => [400, 500].into_iter().for_each(|boxes| past_240_boxes(boxes, 12)),
            "baseline" => against_baseline(),
            "contest" => slowest_contest_board(),
            other => panic!("there is no part {other:?}"),
        }
    }
}

fn one_size(boxes: usize) {
    let report = tempfile::NamedTempFile::new().unwrap();
    let (mut times, mut memories, mut stopped) = (Vec::new(), Vec::new(), 0);
    let known = boards::known_margins().chain(boards::wide_margins());
    let known = known.filter(|(board, _)| board.len() == boxes);
    let known = known.map(|(board, margin)| (board.to_owned(), Some(margin)));
    let random = hard_boards(boxes, 60).into_iter().map(|board| (board, None));
    for (board, expected) in known.chain(random) {
        let command = xgame(&["analyze", &board, "--json"]);
        let run = measure(&mut support::with_memory_report(&command, report.path()));
        let margin = checked_margin(&board, &run.stdout);
        assert!(expected.is_none() || margin == expected, "{board}");
        stopped += usize::from(margin.is_none());
        times.push(run.seconds);
        memories.push(support::reported_megabytes(report.path()));
    }
    let summary = |values: &[f64], decimals: usize| {
        let worst = values.iter().copied().fold(0.0, f64::max);
        format!("median {:.decimals$}, worst {worst:.decimals$}", median(values.iter().copied()))
    };
    println!(
        "{boxes} boxes, {} boards: seconds {}; MB {}; {} took over 10 s, {stopped} hit the limit",
        times.len(),
        summary(&times, 3),
        summary(&memories, 0),
        times.iter().filter(|&&seconds| seconds > 10.0).count(),
    );
}

/// Boards of 241 to 500 boxes with two or three runs, and the known ones with few runs.
fn few_runs() {
    let mut random = fastrand::Rng::with_seed(1);
    let drawn = (0..40).map(|index| {
        let boxes = random.usize(241..=500);
        (boards::board_with_marks(&mut random, boxes, 1 + index % 2), None)
    });
    let known = boards::long_margins().map(|(board, margin)| (board, Some(margin)));
    let time = |(board, expected): (String, Option<i128>)| {
        let run = measure(&mut xgame(&["analyze", &board, "--json"]));
        let margin = checked_margin(&board, &run.stdout).expect("few runs are solved in time");
        assert!(expected.is_none_or(|expected| margin == expected), "{board}");
        run.seconds
    };
    let times: Vec<f64> = known.chain(drawn).map(time).collect();
    let (median, worst) = (median(times.clone()), times.iter().copied().fold(0.0, f64::max));
    println!("{} long boards with few runs: median {median:.3} s, worst {worst:.3} s", times.len());
}

/// Hard boards on which the time may run out, so that only bounds are proved.
fn past_240_boxes(boxes: usize, count: usize) {
    let analyze = |board: &String| Analysis::run(xgame(&[]), board, &[]);
    let analyses: Vec<Analysis> = hard_boards(boxes, count).iter().map(analyze).collect();
    println!("{boxes} boxes: {}", analysis::summary(&analyses));
}

fn against_baseline() {
    let (baseline, boards) = (support::baseline("wide_margin"), hard_boards(160, 12));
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
            assert_eq!(checked_margin(board, &run.stdout), Some(*margin));
            run.seconds
        }));
        (seconds, board.clone())
    };
    let slowest = shapes.iter().rev().take(500).map(whole_process);
    let (seconds, board) = slowest.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("Slowest contest board with --all-moves: {:.1} ms, {board}", seconds * 1e3);
}
