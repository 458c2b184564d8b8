//! `cargo bench --bench compare -- OTHER_XGAME [small] [longest] [bounds] [shapes]`
//!
//! `xgame analyze` beside another build of it, which must give the same answers. With no part
//! named, every part runs.

mod support;

use std::{fs, iter, process::Command};

use support::{
    analysis::{self, Analysis},
    boards, hard_boards, measure, median, xgame,
};

fn main() {
    let arguments = support::arguments();
    let Some((other, named)) = arguments.split_first() else {
        return println!("To compare, name another build: cargo bench --bench compare -- PATH");
    };
    let parts = [
        ("small", small as fn(&str)),
        ("longest", longest),
        ("bounds", bounds),
        ("shapes", shapes),
    ];
    assert!(named.iter().all(|name| parts.iter().any(|part| part.0 == name)), "no such part");
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|named| named == name) {
            part(other);
        }
    }
}

/// This build's analysis, and the other's.
fn both(other: &str, board: &str, flags: &[&str]) -> (Analysis, Analysis) {
    let ours = Analysis::run(xgame(&[]), board, flags);
    let theirs = Analysis::run(Command::new(other), board, flags);
    assert!(ours.low <= theirs.high && theirs.low <= ours.high, "{board}");
    if ours.is_solved && theirs.is_solved {
        assert_eq!(ours.json, theirs.json);
    }
    (ours, theirs)
}

fn print_ratio(title: &str, seconds: impl IntoIterator<Item = (f64, f64)>) {
    let (ours, theirs) =
        seconds.into_iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    println!("{title}: {ours:.3} s; the other build {theirs:.3} s, ratio {:.2}", theirs / ours);
}

fn small(other: &str) {
    let compare = |title: &str, boards: &[String], flags: &[&str]| {
        let analyses = boards.iter().map(|board| both(other, board, flags));
        print_ratio(title, analyses.map(|(ours, theirs)| (ours.seconds, theirs.seconds)));
    };
    for (boxes, count) in [(50, 60), (120, 60), (240, 18)] {
        compare(&format!("{count} boards of {boxes} boxes"), &hard_boards(boxes, count), &[]);
    }
    let slow = [boards::layout(&[1, 1, 4, 9, 9, 12, 15, 26, 35])];
    compare("A slow board of 120 boxes", &slow, &[]);
    compare("The same with --all-moves", &slow, &["--all-moves"]);
    compare("A slow board of 240 boxes", &[boards::layout(&[4, 6, 11, 13, 30, 37, 42, 90])], &[]);
}

/// The boards of `cargo bench --bench analyze -- longest`.
fn longest(other: &str) {
    let mut middling = Vec::new();
    for boxes in [400, 500] {
        let compare = |board: &String| {
            let (ours, theirs) = both(other, board, &[]);
            print_bounds(board, &ours, &theirs);
            (ours, theirs)
        };
        let (ours, theirs): (Vec<_>, Vec<_>) = hard_boards(boxes, 12).iter().map(compare).unzip();
        println!("{boxes} boxes: {}", analysis::summary(&ours));
        println!("  the other build: {}", analysis::summary(&theirs));
        let seconds = iter::zip(ours, theirs).map(|(ours, theirs)| (ours.seconds, theirs.seconds));
        middling.extend(seconds.filter(|(_, theirs)| (1.0..=15.0).contains(theirs)));
    }
    print_ratio(&format!("The {} that take the other build 1 to 15 s", middling.len()), middling);
}

/// On this board even the game of whole runs is slow.
fn bounds(other: &str) {
    let board = boards::layout(&[55, 52, 64, 18, 99, 84, 30, 1, 89]);
    let (ours, theirs) = both(other, &board, &["--time-limit=10"]);
    print_bounds(&board, &ours, &theirs);
}

fn print_bounds(board: &str, ours: &Analysis, theirs: &Analysis) {
    let describe = |it: &Analysis| format!("{:.2} s, high over low {:.2}", it.seconds, it.spread());
    let runs = boards::runs_of(board);
    println!("{runs:?}: {}; the other build {}", describe(ours), describe(theirs));
}

fn shapes(other: &str) {
    let input = tempfile::NamedTempFile::new().unwrap();
    let lines: String = boards::shapes(50).iter().map(|runs| boards::layout(runs) + "\n").collect();
    fs::write(&input, lines).unwrap();
    let round = |_| {
        let [ours, theirs] = [xgame(&[]), Command::new(other)]
            .map(|mut build| measure(build.arg("analyze").stdin(input.reopen().unwrap())));
        let total: i64 = ours.stdout.lines().map(|margin| margin.parse::<i64>().unwrap()).sum();
        assert!(total == 15_429_505_733 && ours.stdout == theirs.stdout, "a margin is wrong");
        (ours.seconds, theirs.seconds)
    };
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..9).map(round).unzip();
    print_ratio("Every shape of contest board, median of 9", [(median(ours), median(theirs))]);
}
