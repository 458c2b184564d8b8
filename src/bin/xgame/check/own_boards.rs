//! The file of `--boards`.

use std::path::Path;

use anyhow::{Context, ensure};
use xgame::TextReader;

use super::file::read_bytes;

const MOST_MEGABYTES: u64 = 64;
const MOST_BOARDS: usize = 1_000_000;

/// The boards as the contest would spell them.
pub fn read(path: &Path) -> anyhow::Result<Vec<String>> {
    let name = path.display();
    let bytes = read_bytes(path, MOST_MEGABYTES)?;
    let (mut reader, mut text) = (TextReader::new(&bytes[..]), String::new());
    while let Some(piece) = reader.next_piece()? {
        text += piece;
    }
    let mut boards = Vec::new();
    for board in xgame::read_boards(&text) {
        boards.push(board.with_context(|| name.to_string())?.to_string());
        ensure!(boards.len() <= MOST_BOARDS, "{name} has more than a million boards; split it");
    }
    ensure!(!boards.is_empty(), "{name} has no boards; write one a line, such as X---X-X-");
    Ok(boards)
}
