//! `cargo bench --bench analyze [-- [sizes] [long] [baseline] [contest] [OTHER_XGAME]]`
//!
//! With no words, the four named parts run. OTHER_XGAME is another build to compare with. Every
//! figure is of a whole process, with a cold table.

mod support;

use std::{fs, process::Command, time::Instant};

use serde_json::Value;
use support::{boards, hard_boards, measure, median, xgame};
use xgame::{Game, Score, Solver};

const THREADS: [(&str, &[&str]); 2] = [("one thread", &["--threads=1"]), ("every core", &[])];

fn main() {
    let mut parts = support::arguments();
    if parts.is_empty() {
        parts = ["sizes", "long", "baseline", "contest"].map(String::from).into();
    }
    for part in parts {
        match part.as_str() {
            "sizes" => [50, 80, 120, 160, 200, 240].into_iter().for_each(one_size),
            "long" => {
                few_runs();
                [(300, 30), (400, 12), (500, 12)].into_iter().for_each(past_240_boxes);
            }
            "baseline" => against_baseline(),
            "contest" => slowest_contest_board(),
            other => against_other_build(other),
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
fn past_240_boxes((boxes, count): (usize, usize)) {
    let (mut times, mut spreads) = (Vec::new(), Vec::new());
    for board in hard_boards(boxes, count) {
        let run = measure(&mut xgame(&["analyze", &board, "--json"]));
        times.push(run.seconds);
        if checked_margin(&board, &run.stdout).is_none() {
            let analysis: Value = serde_json::from_str(&run.stdout).unwrap();
            let end =
                |name: &str| analysis["margin_bounds"][name].as_str().unwrap().parse().unwrap();
            let (low, high): (Score, Score) = (end("low"), end("high"));
            let without_search = Game::new(board.parse().unwrap()).bounds().margin;
            assert!(low <= high && without_search.contains(&low) && without_search.contains(&high));
            let ratio = high.to_f64() / low.to_f64();
            spreads.push(ratio.max(1.0 / ratio));
        }
    }
    let (median, worst) = (median(times.clone()), times.iter().copied().fold(0.0, f64::max));
    println!(
        "{boxes} boxes: {} of {count} solved; median {median:.2} s, worst {worst:.1} s; \
         high over low on the others: {spreads:.2?}",
        count - spreads.len(),
    );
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

fn against_other_build(other: &str) {
    let slow = [boards::layout(&[1, 1, 4, 9, 9, 12, 15, 26, 35])];
    let compare = |title: &str, boards: &[String], flags: &[&str]| {
        let mut totals = [0.0; 2];
        for board in boards {
            let words = [&["analyze", board, "--json"], flags].concat();
            let runs = [measure(&mut xgame(&words)), measure(Command::new(other).args(&words))];
            let [ours, theirs]: [Value; 2] =
                runs.each_ref().map(|run| serde_json::from_str(&run.stdout).unwrap());
            assert!(checked_margin(board, &runs[0].stdout).is_some(), "{board}");
            assert!(["best_line", "moves"].iter().all(|field| ours[field] == theirs[field]));
            totals = [totals[0] + runs[0].seconds, totals[1] + runs[1].seconds];
        }
        let [ours, theirs] = totals;
        println!("{title}: {ours:.3} s; the other build {theirs:.3} s, ratio {:.1}", theirs / ours);
    };
    for (boxes, count) in [(50, 60), (120, 60), (240, 18)] {
        compare(&format!("{count} boards of {boxes} boxes"), &hard_boards(boxes, count), &[]);
    }
    compare("A slow board of 120 boxes", &slow, &[]);
    compare("The same with --all-moves", &slow, &["--all-moves"]);
    compare("A slow board of 240 boxes", &[boards::layout(&[4, 6, 11, 13, 30, 37, 42, 90])], &[]);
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
