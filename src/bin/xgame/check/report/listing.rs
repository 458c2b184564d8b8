//! The verdicts on several submissions: a row each as they come, and then the reports worth reading.

use unicode_width::UnicodeWidthStr;

use super::{csv, json, mark, report_aside, text};
use crate::{
    check::{Options, name::printable, verdict::Verdict},
    common::{
        exit,
        picture::{STRONG, UNSURE},
    },
};

pub struct Listing<'a> {
    options: &'a Options,
    name_width: usize,
    reports: String,
}

impl<'a> Listing<'a> {
    pub fn start<'n>(
        options: &'a Options,
        names: impl Iterator<Item = &'n str>,
    ) -> anyhow::Result<Self> {
        if options.csv {
            csv::print_header()?;
        }
        let name_width = names.map(|name| printable(name).width()).max().unwrap_or(0);
        Ok(Self { options, name_width, reports: String::new() })
    }

    pub fn add(&mut self, name: &str, verdict: &Verdict) -> anyhow::Result<()> {
        if self.options.json {
            return json::print(Some(name), verdict, self.options);
        }
        if self.options.csv {
            report_aside(Some(name), &verdict.warnings);
            return csv::print(name, verdict);
        }
        let mut paragraphs = verdict.warnings.clone();
        if !self.options.score && verdict.is_rejection() {
            paragraphs.insert(0, text::report(verdict, self.options));
        }
        if !paragraphs.is_empty() {
            self.keep_report(name, &paragraphs.join("\n\n"));
        }
        let line = if self.options.score { mark::line(verdict) } else { text::headline(verdict) };
        self.print_line(name, &line)
    }

    /// For a submission that could not be judged.
    pub fn add_error(&mut self, name: &str, error: &anyhow::Error) -> anyhow::Result<()> {
        if self.options.json {
            return json::print_error(name, error);
        }
        let cause = printable(&format!("{error:#}"));
        if self.options.csv {
            // The rows go to a file, where an empty mark is easy to miss.
            report_aside(Some(name), &[format!("no mark: {cause}")]);
            return csv::print_error(name, error);
        }
        let lacking = if self.options.score { "No mark" } else { "No verdict" };
        self.print_line(name, &format!("{UNSURE}{lacking}{UNSURE:#}: {cause}"))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        exit::print_styled(&self.reports)
    }

    fn print_line(&self, name: &str, result: &str) -> anyhow::Result<()> {
        let name = printable(name);
        let gap = " ".repeat(self.name_width - name.width());
        exit::print_styled(&format!("{name}{gap}  {result}\n"))
    }

    /// A report quotes the submission, so it is indented: none of its lines can pass for a row.
    fn keep_report(&mut self, name: &str, report: &str) {
        self.reports += &format!("\n{STRONG}== {} =={STRONG:#}\n", printable(name));
        self.reports += &textwrap::indent(report.trim_end(), "  ");
        self.reports += "\n";
    }
}
