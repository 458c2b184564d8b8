//! The flags of `xgame check`.

use std::{path::PathBuf, time::Duration};

use crate::common::args;

/// Judge your own solution, and show the smallest board it gets wrong
///
/// Tries the five examples, every board up to 14 boxes, a board of each of the 239,942 classes,
/// and random layouts up to 50 boxes.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("solution").required(true))]
pub struct Options {
    /// A class TheXGame with a method firstMove, in C++17, Java or Python 3
    #[arg(group = "solution")]
    pub file: Option<PathBuf>,

    /// Judge a program that reads a board a line and prints an answer a line
    #[arg(long, value_name = "'PROGRAM ARGS'", group = "solution")]
    pub command: Option<String>,

    /// Try the boards of this file instead, one a line
    #[arg(long, value_name = "PATH")]
    pub boards: Option<PathBuf>,

    /// The time allowed for a board
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = args::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time_limit: Duration,

    /// The memory allowed for a board, stack included
    #[arg(long, value_name = "MB", default_value = "256", value_parser = megabytes)]
    #[arg(allow_negative_numbers = true)]
    pub memory: u64,

    /// Stop trying boards after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = args::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub budget: Duration,

    /// Print the verdict as one JSON object
    #[arg(long)]
    pub json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  xgame check TheXGame.cpp                  Built with $CXX, or else c++
  xgame check TheXGame.java --budget 300    More time for a slow solution
  xgame check mine.py --boards boards.txt   Your own boards
  xgame check --command 'node mine.js'      Any other language

This is not a sandbox: the solution runs with your rights. Check only code that you trust.

Exit codes: 0 accepted or passed so far, 1 any other verdict, 2 could not judge.";

fn megabytes(text: &str) -> Result<u64, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=65_536).contains(megabytes));
    megabytes.ok_or("give a whole number of megabytes from 1 to 65536, such as 256")
}
