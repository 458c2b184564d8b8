//! The grammar of a line, read in pieces of any size:
//!
//! ```text
//! line = [ boxes | quote boxes quote [","] ] [ "#" comment ]
//! ```
//!
//! Spaces may stand between any two parts, and must between boxes and a comment.

use std::mem;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    BoardError, BoardErrorKind,
    block::{BLOCK, Block},
};
use crate::Run;

/// Receives the runs of a board as they are read, and keeps as much of them as its caller needs.
pub(super) trait Collector: Default {
    type Output;

    /// Runs come from left to right.
    fn add(&mut self, run: Run);

    /// Ends a board of `boxes` boxes, and gets ready for the next.
    fn take(&mut self, boxes: usize) -> Self::Output;
}

/// A character and its column.
type Seen = (char, usize);

/// What has been read of the current line.
#[derive(Debug, Default)]
struct LineSoFar {
    column: usize,
    boxes: usize,
    first_box: Option<Seen>,
    has_empty_box: bool,
    /// If the latest box is empty: how many boxes lie before its run.
    open_run: Option<usize>,
    open_quote: Option<Seen>,
    quote_closed: bool,
    has_comma: bool,
    space_after_boxes: Option<Seen>,
    /// Set in a comment and after an error.
    ignoring_rest: bool,
    error: Option<BoardError>,
}

/// Reads line after line, and hands the runs of each board to a [`Collector`].
#[derive(Debug, Default)]
pub(super) struct Lines<C> {
    collector: C,
    line: LineSoFar,
    most_boxes: Option<usize>,
    lines_ended: usize,
    /// An LF that comes next is the rest of a CRLF.
    after_cr: bool,
}

impl<C: Collector> Lines<C> {
    /// Makes a longer board an error.
    pub(super) fn set_most_boxes(&mut self, most_boxes: usize) {
        self.most_boxes = Some(most_boxes);
    }

    /// The number of the line being read, counted from 1.
    pub(super) fn number(&self) -> usize {
        self.lines_ended.saturating_add(1)
    }

    pub(super) fn is_between_lines(&self) -> bool {
        self.line.column == 0
    }

    /// Counts `count > 0` whole lines that the fast path in `short` has read. None of them may end
    /// in a bare CR.
    pub(super) fn count_lines(&mut self, count: usize) {
        self.lines_ended = self.lines_ended.saturating_add(count);
        self.after_cr = false;
    }

    /// Consumes `text` through its first line end, or all of it if it has none. Returns the board
    /// of the line that ended, if there is one.
    pub(super) fn read(&mut self, text: &mut &str) -> Option<Result<C::Output, BoardError>> {
        while let Some(character) = text.chars().next() {
            let after_cr = mem::replace(&mut self.after_cr, character == '\r');
            let mut used = character.len_utf8();
            match character {
                '\n' | '\r' => {
                    *text = &text[used..];
                    return if after_cr && character == '\n' { None } else { self.end_line() };
                }
                _ if self.line.ignoring_rest => {
                    used = text.find(['\n', '\r']).unwrap_or(text.len());
                }
                '-' | 'X' | 'x' if self.takes_boxes() => {
                    used = dispatch!(Level::new(), simd => self.read_boxes(simd, text.as_bytes()));
                }
                // Joined files have a byte-order mark at the start of each part.
                '\u{FEFF}' if self.is_between_lines() => {}
                _ => self.read_other(character),
            }
            *text = &text[used..];
        }
        None
    }

    /// Ends the current line, and returns its board if it has one.
    pub(super) fn end_line(&mut self) -> Option<Result<C::Output, BoardError>> {
        if let Some(offset) = self.line.open_run {
            self.collector.add(Run { offset, length: self.line.boxes - offset });
        }
        if let Some(quote) = self.line.open_quote {
            self.fail(BoardErrorKind::UnmatchedQuote, quote);
        } else if let (Some(first_box), false) = (self.line.first_box, self.line.has_empty_box) {
            self.fail(BoardErrorKind::NoEmptyBox, first_box);
        }
        let line = mem::take(&mut self.line);
        let output = self.collector.take(line.boxes);
        self.lines_ended = self.number();
        line.error.map(Err).or((line.boxes > 0).then_some(Ok(output)))
    }

    fn takes_boxes(&self) -> bool {
        self.line.space_after_boxes.is_none() && !self.line.quote_closed
    }

    /// Reads the boxes that `bytes` starts with, and says how many there were.
    #[inline(always)]
    fn read_boxes(&mut self, simd: impl Simd, bytes: &[u8]) -> usize {
        if self.line.column.checked_add(bytes.len() + BLOCK).is_none() {
            self.fail_at(BoardErrorKind::TooLong, self.line.column, None);
            return 0;
        }
        let first_box = (char::from(bytes[0]), self.line.column + 1);
        let (_, first_column) = *self.line.first_box.get_or_insert(first_box);
        let mut used = 0;
        loop {
            let block = Block::read(simd, &bytes[used..]);
            self.collect_runs(block);
            used += block.boxes;
            if let Some(most) = self.most_boxes.filter(|&most| self.line.boxes > most) {
                self.refuse(BoardError::past_limit(self.number(), first_column + most, most));
                return used;
            }
            if block.boxes < BLOCK {
                self.line.column += used;
                return used;
            }
        }
    }

    /// Hands on each run that ends in `block`. A run that reaches the block's end stays open.
    #[inline(always)]
    fn collect_runs(&mut self, block: Block) {
        let line = &mut self.line;
        let base = line.boxes;
        let place = |bits: u64| base + bits.trailing_zeros() as usize;
        let in_block = u64::MAX.unbounded_shr((BLOCK - block.boxes) as u32);
        let after_empty = block.empty << 1 | u64::from(line.open_run.is_some());
        // A bit for the first box of each run, and one for the mark just after each run.
        let mut starts = block.empty & !after_empty;
        let mut ends = !block.empty & after_empty & in_block;
        if let Some(offset) = line.open_run.take_if(|_| ends != 0) {
            self.collector.add(Run { offset, length: place(ends) - offset });
            ends &= ends - 1;
        }
        while ends != 0 {
            self.collector.add(Run { offset: place(starts), length: place(ends) - place(starts) });
            starts &= starts - 1;
            ends &= ends - 1;
        }
        if starts != 0 {
            line.open_run = Some(place(starts));
        }
        line.has_empty_box |= block.empty != 0;
        line.boxes += block.boxes;
    }

    fn read_other(&mut self, character: char) {
        let takes_boxes = self.takes_boxes();
        let line = &mut self.line;
        line.column = line.column.saturating_add(1);
        let seen = (character, line.column);
        match character {
            ' ' | '\t' | '\u{A0}' | '\u{2007}' | '\u{202F}' => {
                if line.boxes > 0 {
                    line.space_after_boxes.get_or_insert(seen);
                }
            }
            '#' if line.open_quote.is_none() && (line.boxes == 0 || !takes_boxes) => {
                line.ignoring_rest = true;
            }
            ',' if line.quote_closed && !line.has_comma => line.has_comma = true,
            '-' | 'X' | 'x' => match line.space_after_boxes {
                Some(space) if !line.quote_closed => self.fail(BoardErrorKind::SpaceInside, space),
                _ => self.fail(BoardErrorKind::SecondBoard, seen),
            },
            '\u{2012}'..='\u{2015}' | '\u{2E3A}' | '\u{2E3B}' => {
                self.fail(BoardErrorKind::TypographicDash, seen);
            }
            _ if straight_quote(character).is_some() => self.read_quote(seen),
            _ => self.fail(BoardErrorKind::UnexpectedCharacter, seen),
        }
    }

    fn read_quote(&mut self, quote: Seen) {
        let line = &mut self.line;
        match line.open_quote {
            None if line.has_comma => self.fail(BoardErrorKind::SecondBoard, quote),
            None if line.boxes == 0 => line.open_quote = Some(quote),
            Some((open, column)) if straight_quote(open) == straight_quote(quote.0) => {
                (line.open_quote, line.quote_closed) = (None, true);
                if line.boxes == 0 {
                    self.fail_at(BoardErrorKind::NoBoxes, column, None);
                }
            }
            _ => self.fail(BoardErrorKind::UnmatchedQuote, quote),
        }
    }

    fn fail(&mut self, kind: BoardErrorKind, (character, column): Seen) {
        self.fail_at(kind, column, Some(character));
    }

    fn fail_at(&mut self, kind: BoardErrorKind, column: usize, character: Option<char>) {
        self.refuse(BoardError::new(self.number(), column, kind, character));
    }

    /// A line's first fault is the one reported.
    fn refuse(&mut self, error: BoardError) {
        self.line.error.get_or_insert(error);
        self.line.ignoring_rest = true;
    }
}

fn straight_quote(character: char) -> Option<char> {
    match character {
        '"' | '“' | '”' | '„' => Some('"'),
        '\'' | '‘' | '’' | '‚' => Some('\''),
        _ => None,
    }
}
