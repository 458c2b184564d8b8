//! Timing `xgame analyze`, and checking what it says.

use std::process::Command;

use serde_json::Value;
use xgame::{Game, Score};

use super::{measure, median, other_xgame, reported_megabytes, with_memory_report, xgame};

/// The margin in an analysis, once its best line is seen to end there. `None` if it stopped.
pub fn checked_margin(board: &str, analysis: &str) -> Option<Score> {
    let analysis: Value = serde_json::from_str(analysis).unwrap();
    let mut game = Game::new(board.parse().unwrap());
    for chosen in analysis["best_line"].as_array()? {
        game.play(chosen.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(game.is_over() && analysis["margin"] == game.lead().to_string(), "{board}");
    Some(game.lead())
}

/// One build's analysis of a board.
pub struct Run {
    pub seconds: f64,
    megabytes: f64,
    json: Value,
    /// Whether the margin and its best line were found.
    is_exact: bool,
    low: Score,
    high: Score,
}

impl Run {
    fn of(mut build: Command, board: &str, flags: &[&str]) -> Self {
        let report = tempfile::NamedTempFile::new().unwrap();
        build.args(["analyze", board, "--json"]).args(flags);
        let run = measure(&mut with_memory_report(&build, report.path()));
        let json: Value = serde_json::from_str(&run.stdout).unwrap();
        let end = |name: &str| json["margin_bounds"][name].as_str().unwrap().parse().unwrap();
        let (low, high): (Score, Score) = (end("low"), end("high"));
        let without_search = Game::new(board.parse().unwrap()).bounds().margin;
        assert!(low <= high && without_search.contains(&low) && without_search.contains(&high));
        let is_exact = checked_margin(board, &run.stdout).is_some();
        let megabytes = reported_megabytes(report.path());
        Self { seconds: run.seconds, megabytes, json, is_exact, low, high }
    }

    pub fn margin(&self) -> Option<&Score> {
        self.is_exact.then_some(&self.low)
    }

    /// How many times the bounds are apart.
    fn spread(&self) -> f64 {
        let ratio = self.high.to_f64() / self.low.to_f64();
        if self.low == self.high { 1.0 } else { ratio.max(1.0 / ratio) }
    }
}

/// This build's analysis of a board, and that of `$OTHER_XGAME` if it is set.
pub struct Analysis {
    pub ours: Run,
    pub other: Option<Run>,
}

impl Analysis {
    pub fn run(board: &str, flags: &[&str]) -> Self {
        let ours = Run::of(xgame(&[]), board, flags);
        let other = other_xgame().map(|build| Run::of(build, board, flags));
        if let Some(other) = &other {
            assert!(ours.low <= other.high && other.low <= ours.high, "{board}");
            assert!(!ours.is_exact || !other.is_exact || ours.json == other.json, "{board}");
        }
        Self { ours, other }
    }
}

pub fn print_summary(analyses: &[Analysis]) {
    let ours: Vec<&Run> = analyses.iter().map(|analysis| &analysis.ours).collect();
    println!("  this build:  {}", summary(&ours));
    let others: Vec<&Run> =
        analyses.iter().filter_map(|analysis| analysis.other.as_ref()).collect();
    if !others.is_empty() {
        let ratio = total_seconds(&others) / total_seconds(&ours);
        println!("  other build: {}; {ratio:.2} times as long", summary(&others));
    }
}

fn total_seconds(runs: &[&Run]) -> f64 {
    runs.iter().map(|run| run.seconds).sum()
}

fn summary(runs: &[&Run]) -> String {
    let times = || runs.iter().map(|run| run.seconds);
    let spreads: Vec<f64> =
        runs.iter().filter(|run| !run.is_exact).map(|run| run.spread()).collect();
    format!(
        "{} of {} exact; median {:.3} s, worst {:.3} s, total {:.3} s; {:.0} MB; high over low {spreads:.1?}",
        runs.len() - spreads.len(),
        runs.len(),
        median(times()),
        times().fold(0.0, f64::max),
        total_seconds(runs),
        runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
    )
}
