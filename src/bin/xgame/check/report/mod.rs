//! Verdicts, for people and as JSON.

mod explain;
mod json;
mod text;

use std::collections::BTreeMap;

pub use self::text::counts;
use super::{
    Options,
    verdict::{Finding, SolutionFault, Verdict},
};
use crate::common::{
    exit,
    picture::{STRONG, UNSURE},
};

/// The verdict on the only solution.
pub fn print(verdict: &Verdict, options: &Options) -> anyhow::Result<()> {
    match options.json {
        true => json::print(None, verdict, options),
        false if options.score => exit::print_styled(&(text::score(verdict) + "\n")),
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
            Ok(verdict) if self.options.json => {
                return json::print(Some(file), verdict, self.options);
            }
            Err(error) if self.options.json => return json::print_error(file, error),
            Ok(verdict) if self.options.score => text::score(verdict),
            Ok(verdict) => {
                if verdict.is_rejection() || !verdict.warnings.is_empty() {
                    self.reports += &format!("\n{STRONG}== {file} =={STRONG:#}\n");
                    self.reports += &text::report(verdict, self.options);
                }
                text::headline(verdict)
            }
            Err(error) => format!("{UNSURE}No verdict{UNSURE:#}: {error:#}"),
        };
        exit::print_styled(&format!("{file:0$}  {headline}\n", self.name_width))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        exit::print_styled(&self.reports)
    }
}

/// A verdict's name in JSON, and for people.
type Names = (&'static str, &'static str);

fn names(finding: &Finding) -> Names {
    match finding {
        Finding::Accepted(_) => ("accepted", "Accepted"),
        Finding::PassedSoFar { .. } => ("passed_so_far", "Passed so far"),
        Finding::CompileError(_) => fault_names(&SolutionFault::MissingClass),
        Finding::Failed { failure, .. } => fault_names(&failure.fault),
    }
}

fn fault_names(fault: &SolutionFault) -> Names {
    use SolutionFault::*;
    match fault {
        WrongAnswer(_) | JoinedAnswers(_) => ("wrong_answer", "Wrong answer"),
        Time => ("time_limit", "Time limit exceeded"),
        Memory(_) => ("memory_limit", "Memory limit exceeded"),
        Crash(_) => ("runtime_error", "Runtime error"),
        MissingClass => ("compile_error", "Compile error"),
    }
}

/// On how many boards the solution had each kind of fault.
fn fault_counts(verdict: &Verdict) -> BTreeMap<Names, usize> {
    let mut counts = BTreeMap::new();
    for fault in &verdict.faults {
        *counts.entry(fault_names(fault)).or_default() += 1;
    }
    counts
}
