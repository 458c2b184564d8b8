//! Marks as rows for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{FAULTS, fault_counts, mark, names};
use crate::{
    check::{name::printable, verdict::Verdict},
    common::exit,
};

pub fn print_header() -> anyhow::Result<()> {
    // Without a byte-order mark, Excel does not take the file for UTF-8.
    exit::print("\u{FEFF}".as_bytes())?;
    let faults = FAULTS.map(|fault| fault.key);
    print_cells([&["name", "mark", "boards", "verdict"][..], &faults, &["reason"]].concat())
}

pub fn print(name: &str, verdict: &Verdict) -> anyhow::Result<()> {
    let mut cells = vec![
        text(name),
        verdict.boards_passed().to_string(),
        verdict.counts.total.to_string(),
        names(&verdict.finding).key.to_owned(),
    ];
    cells.extend(fault_counts(verdict).map(|(_, count)| count.to_string()));
    cells.push(text(&mark::reason(verdict).unwrap_or_default()));
    print_cells(cells)
}

/// A submission that could not be judged has empty cells, which no one takes for a mark of 0.
pub fn print_error(name: &str, error: &anyhow::Error) -> anyhow::Result<()> {
    let name = text(name);
    let reason = text(&format!("{error:#}"));
    print_cells([&[&*name, "", "", ""][..], &FAULTS.map(|_| ""), &[&reason]].concat())
}

/// A cell that a spreadsheet shows as text, and never runs as a formula.
fn text(text: &str) -> String {
    let line = printable(text);
    if line.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{line}") } else { line }
}

fn print_cells(cells: Vec<impl AsRef<[u8]>>) -> anyhow::Result<()> {
    // All text is quoted, as some spreadsheets also split cells at a semicolon.
    let mut format = WriterBuilder::new();
    format.quote_style(QuoteStyle::NonNumeric).terminator(Terminator::CRLF);
    let mut row = format.from_writer(Vec::new());
    row.write_record(cells)?;
    exit::print(&row.into_inner()?).map(drop)
}
