//! The `xgame` program.

mod analyze;
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "check/unsupported.rs")]
mod check;
mod common;
mod play;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use common::{
    args,
    exit::{self, Exit},
};

/// Perfect play for the X Game (TopCoder's TheXGame).
///
/// A board is a row of boxes, each marked (X) or empty (-). Two players take turns to mark
/// adjacent empty boxes. A move scores its length times 0 on turn 1, then 1, 2, 4, 8 and so on.
#[derive(Parser)]
#[command(name = "xgame", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  xgame solve X---X-X-      The contest's answer
  xgame check TheXGame.cpp  The smallest board that your solution gets wrong
  xgame play                Play and study in the browser

To solve the problem yourself, keep away from `analyze`, `check --explain` and the page's hints:
they give the method away.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Options),
    Analyze(analyze::Options),
    Check(check::Options),
    Play(play::Options),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(xgame completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    if let Some(result) = check::serve_if_worker() {
        return exit::code(result);
    }
    let words = args::protect_boards(&Cli::command(), std::env::args_os().collect());
    let result = match Cli::try_parse_from(words).map(|cli| cli.command) {
        Ok(Command::Solve(options)) => solve::run(&options),
        Ok(Command::Analyze(options)) => analyze::run(&options),
        Ok(Command::Check(options)) => check::run(&options),
        Ok(Command::Play(options)) => play::run(&options),
        Ok(Command::Completions { shell }) => print_completions(shell),
        Err(error) => exit::from_clap(&error),
    };
    exit::code(result)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "xgame", &mut script);
    exit::print(&script)?;
    Ok(Exit::Success)
}
