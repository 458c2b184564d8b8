//! How a command ends: exit codes, messages on standard error, and failed writes.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Context;

/// A command's exit code. A command that returns an `Err` instead exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A bad board, move or solution.
    Rejected = 1,
    WrongCall = 2,
    /// An analysis that stopped early.
    Partial = 3,
}

pub fn code(result: anyhow::Result<Exit>) -> ExitCode {
    let exit = result.unwrap_or_else(|error| {
        report_error(format_args!("{error:#}"));
        Exit::WrongCall
    });
    ExitCode::from(exit as u8)
}

/// Prints clap's help, version or complaint.
pub fn from_clap(error: &clap::Error) -> anyhow::Result<Exit> {
    if error.use_stderr() {
        _ = error.print();
        return Ok(Exit::WrongCall);
    }
    written(error.print())?;
    Ok(Exit::Success)
}

/// Prints bytes as they are, and says whether anyone is still reading.
pub fn print(bytes: &[u8]) -> anyhow::Result<bool> {
    written(io::stdout().write_all(bytes))
}

/// Prints a report, with its styles only at a terminal and without NO_COLOR.
pub fn print_styled(report: &str) -> anyhow::Result<()> {
    written(anstream::stdout().write_all(report.as_bytes())).map(drop)
}

/// Whether standard output still has a reader. A closed pipe is no error; any other failure is.
fn written(result: io::Result<()>) -> anyhow::Result<bool> {
    match result.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        other => other.map(|()| true).context("cannot write to standard output"),
    }
}

pub fn report_error(message: impl Display) {
    report(format_args!("error: {message}"));
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn report(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
