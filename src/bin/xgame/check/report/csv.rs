//! Marks as rows for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{FAULTS, fault_counts, mark, names};
use crate::{
    check::{name::printable, verdict::Verdict},
    common::exit,
};

const MONTHS: &str =
    "january february march april may june july august september october november december";

pub fn print_header() -> anyhow::Result<()> {
    // Without a byte-order mark, Excel does not take the file for UTF-8.
    exit::print("\u{FEFF}".as_bytes())?;
    let faults = FAULTS.map(|fault| fault.key);
    print_cells([&["name", "mark", "boards", "verdict"][..], &faults, &["reason"]].concat())
}

pub fn print(name: &str, verdict: &Verdict) -> anyhow::Result<()> {
    let key = names(&verdict.finding).key;
    let reason = mark::reason(verdict).unwrap_or_default();
    let Some(passed) = verdict.mark() else { return print_without_mark(name, key, &reason) };
    let mut cells =
        vec![text(name), passed.to_string(), verdict.counts.total.to_string(), key.to_owned()];
    cells.extend(fault_counts(verdict).map(|(_, count)| count.to_string()));
    cells.push(text(&reason));
    print_cells(cells)
}

/// Its numbers are empty cells, which no one takes for a mark of 0.
pub fn print_without_mark(name: &str, verdict: &str, reason: &str) -> anyhow::Result<()> {
    let (name, reason) = (text(name), text(reason));
    print_cells([&[&*name, "", "", verdict][..], &FAULTS.map(|_| ""), &[&reason]].concat())
}

/// A cell that a spreadsheet keeps as text. Quotes do not make it do so, but a leading `'` does.
fn text(text: &str) -> String {
    let line = printable(text);
    let is_formula = line.trim_start().starts_with(['=', '+', '-', '@']);
    // Otherwise `'007` and `007` would become one name.
    let is_escaped = line.starts_with('\'');
    if is_formula || is_escaped || may_be_a_value(&line) { format!("'{line}") } else { line }
}

/// Whether a spreadsheet could take the text for a number, a date, a time or a truth value.
fn may_be_a_value(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_part_of_value = |word: &str| {
        matches!(word, "" | "e" | "t" | "am" | "pm")
            || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word)))
    };
    let mut words = text.split(|c: char| !c.is_alphabetic() && c != '_');
    matches!(&*text, "true" | "false")
        || (text.contains(char::is_numeric) && words.all(is_part_of_value))
}

fn print_cells(cells: Vec<impl AsRef<[u8]>>) -> anyhow::Result<()> {
    // All text is quoted, as some spreadsheets also split cells at a semicolon.
    let mut format = WriterBuilder::new();
    format.quote_style(QuoteStyle::NonNumeric).terminator(Terminator::CRLF);
    let mut row = format.from_writer(Vec::new());
    row.write_record(cells)?;
    exit::print(&row.into_inner()?).map(drop)
}

#[test]
fn only_what_could_be_taken_for_a_value_or_a_formula_is_escaped() {
    let values = ["007", "12345678901234567890", "1e5", " 1,5", "3/4", "2024-01-05T10:30", "Jan 5"];
    for name in values.into_iter().chain(["10:30 PM", "50%", "(5)", "$5", "True", "=a", "'007"]) {
        assert_eq!(text(name), format!("'{name}"));
    }
    for name in ["", "ada", "May", "class/007", "007.py", "007_ada", "s1234567", "1_2", "O'Neil"] {
        assert_eq!(text(name), name);
    }
}
