//! Boards drawn as text, and the styles of reports.

use anstyle::{AnsiColor, Style};
use xgame::{Board, Move};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
const MOVE: Style = AnsiColor::Cyan.on_default().bold();

/// Longer boards are described, not drawn.
pub const MOST_BOXES_DRAWN: usize = 160;

/// Box numbers to print above a board. Each starts over its box.
pub fn ruler(boxes: usize) -> String {
    let mut ruler = String::from("1");
    for number in (5..=boxes).step_by(5) {
        ruler = format!("{ruler:width$}{number}", width = number - 1);
    }
    format!("{FAINT}{ruler}{FAINT:#}")
}

/// The board with `#` in the boxes of `chosen`.
pub fn with_move(board: &Board, chosen: Move) -> String {
    let text = board.to_string();
    let (left, right) = (&text[..chosen.first() - 1], &text[chosen.last()..]);
    format!("{left}{MOVE}{}{MOVE:#}{right}", "#".repeat(chosen.length()))
}

/// "1 box", "2 boxes".
pub fn boxes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "box" } else { "boxes" })
}
