//! Timing `xgame analyze`, and checking what it says.

use std::process::Command;

use serde_json::Value;
use xgame::{Game, Score};

use super::{measure, median};

/// The margin in an analysis, once its best line is seen to end there. `None` if it stopped.
pub fn checked_margin(board: &str, analysis: &str) -> Option<i128> {
    let analysis: Value = serde_json::from_str(analysis).unwrap();
    let mut game = Game::new(board.parse().unwrap());
    for chosen in analysis["best_line"].as_array()? {
        game.play(chosen.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(game.is_over() && analysis["margin"] == game.lead().to_string(), "{board}");
    game.lead().to_i128()
}

pub struct Analysis {
    pub seconds: f64,
    pub json: Value,
    /// Whether the margin and its best line were found.
    pub is_solved: bool,
    pub low: Score,
    pub high: Score,
}

impl Analysis {
    /// `xgame` is any build of the program.
    pub fn run(mut xgame: Command, board: &str, flags: &[&str]) -> Self {
        let run = measure(xgame.args(["analyze", board, "--json"]).args(flags));
        let json: Value = serde_json::from_str(&run.stdout).unwrap();
        let end = |name: &str| json["margin_bounds"][name].as_str().unwrap().parse().unwrap();
        let (low, high): (Score, Score) = (end("low"), end("high"));
        let without_search = Game::new(board.parse().unwrap()).bounds().margin;
        assert!(low <= high && without_search.contains(&low) && without_search.contains(&high));
        let is_solved = checked_margin(board, &run.stdout).is_some();
        Self { seconds: run.seconds, json, is_solved, low, high }
    }

    /// How many times the bounds are apart.
    pub fn spread(&self) -> f64 {
        let ratio = self.high.to_f64() / self.low.to_f64();
        ratio.max(1.0 / ratio)
    }
}

pub fn summary(analyses: &[Analysis]) -> String {
    let times = || analyses.iter().map(|analysis| analysis.seconds);
    let spreads: Vec<f64> =
        analyses.iter().filter(|it| !it.is_solved).map(Analysis::spread).collect();
    format!(
        "{} of {} solved; median {:.2} s, worst {:.1} s; high over low on the others: {spreads:.2?}",
        analyses.len() - spreads.len(),
        analyses.len(),
        median(times()),
        times().fold(0.0, f64::max),
    )
}
