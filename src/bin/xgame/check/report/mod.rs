//! Verdicts, for people and as JSON.

mod explain;
mod json;
mod text;

pub use self::text::counts;
use super::{
    Options,
    verdict::{Fault, Finding, Verdict},
};
use crate::common::exit;

/// The verdict on the only solution.
pub fn print(verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    match options.json {
        true => json::print(None, verdict),
        false => exit::print_styled(&text::report(verdict, options)),
    }
}

/// The verdicts on several files: a line each as they come, and then the reports worth reading.
pub struct Listing<'a> {
    options: &'a Options,
    name_width: usize,
    reports: String,
}

impl<'a> Listing<'a> {
    pub fn new(options: &'a Options) -> Self {
        let widths = options.files.iter().map(|file| file.to_string_lossy().chars().count());
        Self { options, name_width: widths.max().unwrap_or(0), reports: String::new() }
    }

    pub fn add(&mut self, file: &str, verdict: &anyhow::Result<Verdict>) -> anyhow::Result<()> {
        let headline = match verdict {
            Ok(verdict) if self.options.json => return json::print(Some(file), verdict),
            Err(error) if self.options.json => return json::print_error(file, error),
            Ok(verdict) => {
                if verdict.is_rejection() || !verdict.warnings.is_empty() {
                    self.reports += &text::titled(file, &text::report(verdict, self.options));
                }
                text::headline(verdict)
            }
            Err(error) => text::no_verdict(error),
        };
        exit::print_styled(&format!("{file:0$}  {headline}\n", self.name_width))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        exit::print_styled(&self.reports)
    }
}

/// In JSON, and for people.
fn names(finding: &Finding) -> (&'static str, &'static str) {
    const COMPILE_ERROR: (&str, &str) = ("compile_error", "Compile error");
    match finding {
        Finding::Accepted(_) => ("accepted", "Accepted"),
        Finding::PassedSoFar { .. } => ("passed_so_far", "Passed so far"),
        Finding::CompileError(_) => COMPILE_ERROR,
        Finding::Failed { failure, .. } => match failure.fault {
            Fault::WrongAnswer(_) | Fault::JoinedAnswers(_) => ("wrong_answer", "Wrong answer"),
            Fault::Time | Fault::ProcessorTime => ("time_limit", "Time limit exceeded"),
            Fault::Memory(_) => ("memory_limit", "Memory limit exceeded"),
            Fault::Crash(_) => ("runtime_error", "Runtime error"),
            Fault::Missing => COMPILE_ERROR,
        },
    }
}
