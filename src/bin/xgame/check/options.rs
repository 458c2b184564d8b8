//! The flags of `xgame check`.

use std::{path::PathBuf, time::Duration};

use crate::common::args;

/// Judge your own solution, and show the smallest board it gets wrong
///
/// Tries 300,323 boards of 1 to 50 boxes. The most revealing boards each get a new process, as in
/// the contest. The others share processes, and a fault there counts only if it recurs in a new one.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("solution").required(true))]
pub struct Options {
    /// A file with a class TheXGame in C++17, Java or Python 3, or a folder that holds one; or several
    #[arg(value_name = "FILE", group = "solution")]
    pub paths: Vec<PathBuf>,

    /// Judge a program that reads a board a line and prints an answer a line
    #[arg(long, value_name = "'PROGRAM ARGS'", group = "solution")]
    pub command: Option<String>,

    /// Judge nothing; print the first N boards, the most revealing first
    #[arg(long, value_name = "N", group = "solution", allow_negative_numbers = true)]
    #[arg(value_parser = count, conflicts_with_all = ["json", "fresh", "explain"])]
    pub list_boards: Option<usize>,

    /// Try the boards of this file instead, one a line
    #[arg(long, value_name = "PATH")]
    pub boards: Option<PathBuf>,

    /// Give every board a fresh process, on all cores
    #[arg(long)]
    pub fresh: bool,

    /// Give a mark: how many of the first 200 boards pass, or of all those of --boards
    #[arg(long, conflicts_with_all = ["list_boards", "explain"])]
    #[arg(default_value_if("csv", "true", "true"))]
    pub score: bool,

    /// Say why the expected answer is right, which gives the problem away
    #[arg(long)]
    pub explain: bool,

    /// The time allowed for a board
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = args::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time_limit: Duration,

    /// The memory allowed for a board, stack included
    #[arg(long, value_name = "MB", default_value = "256", value_parser = megabytes)]
    #[arg(allow_negative_numbers = true)]
    pub memory: u64,

    /// Stop trying boards after this long, for each solution [default: 60, but none for a mark]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub budget: Option<Duration>,

    /// Run the code unconfined, with all your rights
    #[arg(long)]
    pub trust: bool,

    /// Print each verdict as a line of JSON
    #[arg(long)]
    pub json: bool,

    /// Print marks, as --score gives them, in rows for a spreadsheet
    #[arg(long, conflicts_with_all = ["list_boards", "explain", "json"])]
    pub csv: bool,
}

const AFTER_HELP: &str = "\
Examples:
  xgame check TheXGame.cpp                  Built with $CXX, or else c++
  xgame check TheXGame.java --budget 300    More time for a slow solution
  xgame check mine.py --boards boards.txt   Your own boards
  xgame check --command 'node mine.js'      Any other language
  xgame check class/*                       A line for each of many files or folders
  xgame check class/* --score               A mark for each, such as 181 of 200
  xgame check class/* --csv > marks.csv     The marks for a spreadsheet
  xgame check --list-boards 200             Test cases for another judge

On Linux, a class runs confined to a private copy of its files. Elsewhere, a mark, a folder or
several files need --trust. A --command always runs with your rights.

Exit codes: 0 accepted or passed so far, 1 any other verdict, 2 no verdict or no mark.";

fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give a whole number of boards, such as 200")
}

fn megabytes(text: &str) -> Result<u64, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=65_536).contains(megabytes));
    megabytes.ok_or("give a whole number of megabytes from 1 to 65536, such as 256")
}
