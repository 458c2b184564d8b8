//! The file of `--boards`.

use std::{cmp::Reverse, collections::HashSet, path::Path};

use anyhow::{Context, ensure};
use xgame::TextReader;

use super::{BoardList, smallest_and_random};
use crate::check::file::read_bytes;

const MOST_MEGABYTES: u64 = 64;
const MOST_BOARDS: usize = 1_000_000;
/// How many boards run fresh: about as many as in the standard list.
const HEAD: usize = 3000;
/// How many of the smallest boards come first: as many as there are boards of up to 4 boxes.
const TINIEST: usize = 26;

/// Reads the boards, and spells each with only `X` and `-`, as the contest does.
pub fn read(path: &Path) -> anyhow::Result<BoardList> {
    let name = path.display();
    let bytes = read_bytes(path, MOST_MEGABYTES)?;
    let mut reader = TextReader::new(&bytes[..]);
    let mut text = String::new();
    while let Some(piece) = reader.next_piece()? {
        text += piece;
    }
    let mut boards = Vec::new();
    for board in xgame::read_boards(&text) {
        boards.push(board.with_context(|| name.to_string())?.to_string());
        ensure!(boards.len() <= MOST_BOARDS, "{name} has more than a million boards; split it");
    }
    ensure!(!boards.is_empty(), "{name} has no boards; write one a line, such as X---X-X-");
    Ok(BoardList::new(in_order(boards), HEAD, false))
}

/// The tiniest, then the emptiest of each size from the largest down, then the others.
fn in_order(mut boards: Vec<String>) -> Vec<String> {
    boards.sort_by_key(String::len);
    let mut others = boards.split_off(boards.len().min(TINIEST));
    others.sort_by_cached_key(|board| Reverse((board.len(), board.matches('-').count())));
    let mut sizes = HashSet::new();
    boards.extend(others.extract_if(.., |board| sizes.insert(board.len())));
    boards.extend(smallest_and_random(others));
    boards
}
