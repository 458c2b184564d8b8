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
    without_mark: usize,
}

impl<'a> Listing<'a> {
    pub fn start(options: &'a Options, names: &[String]) -> anyhow::Result<Self> {
        if options.csv {
            csv::print_header()?;
        }
        let name_width = names.iter().map(|name| printable(name).width()).max().unwrap_or(0);
        Ok(Self { options, name_width, reports: String::new(), without_mark: 0 })
    }

    pub fn add(&mut self, name: &str, verdict: &Verdict) -> anyhow::Result<()> {
        self.without_mark += usize::from(verdict.mark().is_none());
        if self.options.json {
            return json::print(Some(name), verdict, self.options);
        }
        if self.options.csv {
            if let (None, Some(reason)) = (verdict.mark(), mark::reason(verdict)) {
                report_no_mark(name, &reason);
            }
            report_aside(Some(name), &verdict.notes.warnings);
            return csv::print(name, verdict);
        }
        let mut paragraphs = verdict.notes.warnings.clone();
        if !self.options.score && (verdict.is_rejection() || !verdict.notes.doubts.is_empty()) {
            paragraphs.insert(0, text::report(verdict, self.options));
        }
        self.keep_report(name, &paragraphs);
        let line = if self.options.score { mark::line(verdict) } else { text::headline(verdict) };
        self.print_line(name, &line)
    }

    /// For a submission that could not be judged.
    pub fn add_error(&mut self, name: &str, error: &anyhow::Error) -> anyhow::Result<()> {
        self.without_mark += 1;
        // The lines after the first quote a tool at length, which is too much for a row.
        let message = format!("{error:#}");
        let (cause, quoted) = message.split_once('\n').unwrap_or((&message, ""));
        let cause = printable(cause);
        let details = Vec::from_iter((!quoted.is_empty()).then(|| quoted.to_owned()));
        if self.options.json {
            report_aside(Some(name), &details);
            return json::print_error(name, &cause);
        }
        if self.options.csv {
            report_no_mark(name, &cause);
            report_aside(Some(name), &details);
            return csv::print_without_mark(name, "", &cause);
        }
        self.keep_report(name, &details);
        let lacking = if self.options.score { "No mark" } else { "No verdict" };
        self.print_line(name, &format!("{UNSURE}{lacking}{UNSURE:#}: {cause}"))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        exit::print_styled(&self.reports)?;
        let last_line = match self.without_mark {
            _ if !self.options.score => return Ok(()),
            0 => return Ok(()),
            1 => "1 submission has no mark, and needs a look.".into(),
            count => format!("{count} submissions have no mark, and need a look."),
        };
        if self.options.json || self.options.csv {
            exit::report(last_line);
            return Ok(());
        }
        exit::print_styled(&format!("\n{last_line}\n"))
    }

    fn print_line(&self, name: &str, result: &str) -> anyhow::Result<()> {
        let name = printable(name);
        let gap = " ".repeat(self.name_width - name.width());
        exit::print_styled(&format!("{name}{gap}  {result}\n"))
    }

    /// A report quotes the submission, so it is indented: none of its lines can pass for a row.
    fn keep_report(&mut self, name: &str, paragraphs: &[String]) {
        if paragraphs.is_empty() {
            return;
        }
        self.reports += &format!("\n{STRONG}== {} =={STRONG:#}\n", printable(name));
        self.reports += &textwrap::indent(paragraphs.join("\n\n").trim_end(), "  ");
        self.reports += "\n";
    }
}

/// The rows of a spreadsheet go to a file, where an empty mark is easy to miss.
fn report_no_mark(name: &str, reason: &str) {
    report_aside(Some(name), &[format!("no mark: {}", printable(reason))]);
}
