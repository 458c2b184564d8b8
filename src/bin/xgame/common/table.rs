//! Text in aligned columns.

use anstream::adapter::strip_str;

use crate::common::picture::FAINT;

/// Lays out `rows` under `headings`. A heading that starts with `>` aligns its column right.
/// A column with nothing in it is left out.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let faint = |heading: &&str| format!("{FAINT}{}{FAINT:#}", heading.trim_start_matches('>'));
    let lines: Vec<Vec<String>> =
        [headings.iter().map(faint).collect()].into_iter().chain(rows).collect();
    let width = |cell: &str| strip_str(cell).map(|text| text.chars().count()).sum::<usize>();
    let widest = |column: usize| lines.iter().map(|line| width(&line[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let is_used = |&column: &usize| lines[1..].iter().any(|line| !line[column].is_empty());
    let columns: Vec<usize> = (0..headings.len()).filter(is_used).collect();

    let mut text = String::new();
    for line in &lines {
        for &column in &columns {
            let (cell, heading) = (&line[column], headings[column]);
            let gap = " ".repeat(widths[column] - width(cell));
            let [left, right] = if heading.starts_with('>') { [&gap, cell] } else { [cell, &gap] };
            text.extend(["  ", left, right]);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
