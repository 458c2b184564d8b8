//! `cargo bench --bench shapes`
//!
//! The margin of every shape of contest board in one process, against `baselines/margin.cpp`, or
//! against the build that `$OTHER_XGAME` names.

mod support;

use std::{fs, process::Command};

use support::{boards, measure, median, xgame};

const ROUNDS: usize = 7;

fn main() {
    let baseline = support::baseline("margin");
    let shapes = boards::shapes(50);
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, shapes.iter().map(|runs| boards::layout(runs) + "\n").collect::<String>())
        .unwrap();

    let round = |_| {
        let mut other = support::other_xgame();
        if let Some(build) = &mut other {
            build.arg("analyze");
        }
        let [ours, theirs] = [xgame(&["analyze"]), other.unwrap_or(Command::new(&baseline))]
            .map(|mut command| measure(command.stdin(input.reopen().unwrap())));
        let total: i64 = ours.stdout.lines().map(|margin| margin.parse::<i64>().unwrap()).sum();
        assert!(total == 15_429_505_733 && ours.stdout == theirs.stdout, "a margin is wrong");
        (ours.seconds, theirs.seconds)
    };
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "The margins of all {} shapes: {ours:.3} s; baseline {theirs:.3} s, ratio {:.2}",
        shapes.len(),
        theirs / ours
    );
}
