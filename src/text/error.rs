//! What is wrong with a board, where, and the likely fix.

use std::{error::Error, fmt};

/// The kind of fault behind a [`BoardError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardErrorKind {
    /// There are no boxes at all.
    NoBoxes,
    /// Every box is marked.
    NoEmptyBox,
    /// A space or a tab stands between boxes.
    SpaceInside,
    /// An en dash, an em dash or the like, which may stand for any number of empty boxes.
    TypographicDash,
    /// A quote has no partner.
    UnmatchedQuote,
    /// Another board follows where one was expected.
    SecondBoard,
    /// There are more boxes than a [`BoardReader`](crate::BoardReader) was told to take, or than a
    /// `usize` can count.
    TooLong,
    /// Any other character that does not belong.
    UnexpectedCharacter,
}

/// Why text is not a board. Its message gives the place, the character and the likely fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardError {
    line: usize,
    column: usize,
    kind: BoardErrorKind,
    character: Option<char>,
    most_boxes: Option<usize>,
}

impl BoardError {
    pub(super) fn new(
        line: usize,
        column: usize,
        kind: BoardErrorKind,
        character: Option<char>,
    ) -> Self {
        Self { line, column, kind, character, most_boxes: None }
    }

    pub(super) fn past_limit(line: usize, column: usize, most_boxes: usize) -> Self {
        let error = Self::new(line, column, BoardErrorKind::TooLong, None);
        Self { most_boxes: Some(most_boxes), ..error }
    }

    /// The line of the fault, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its column, in characters, counted from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> BoardErrorKind {
        self.kind
    }

    /// The character at fault, when one is.
    #[must_use]
    pub fn character(&self) -> Option<char> {
        self.character
    }

    /// The message without its line and column, for a program that shows the place in its own way.
    ///
    /// ```
    /// let error = "-o-".parse::<xgame::Board>().unwrap_err();
    /// assert_eq!(error.reason().to_string(), "'o' is not a box; for an empty box, write -");
    /// assert_eq!(error.to_string(), format!("line 1, column 2: {}", error.reason()));
    /// ```
    #[must_use]
    pub fn reason(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| self.write_reason(f))
    }

    fn write_reason(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(most) = self.most_boxes {
            return write!(f, "the board is past the limit of {most} boxes");
        }
        match self.character {
            Some(found @ ('"' | '\'')) => write!(f, "the quote {found} ")?,
            Some(found) if found.is_ascii() => write!(f, "{found:?} ")?,
            Some(found) => write!(f, "{found:?} (U+{:04X}) ", u32::from(found))?,
            None => {}
        }
        f.write_str(match self.kind {
            BoardErrorKind::NoBoxes => {
                "the board has no boxes; write - for an empty box and X for a marked one"
            }
            BoardErrorKind::NoEmptyBox => {
                "is in every box, so there is no move to make; a board needs an empty box (-)"
            }
            BoardErrorKind::SpaceInside => {
                "is a space inside the board; remove it, or put each board on its own line"
            }
            BoardErrorKind::TypographicDash => {
                "is a typographic dash; editors turn -- or --- into one, so the count of boxes \
                 is lost; retype the board with plain hyphens (-)"
            }
            BoardErrorKind::UnmatchedQuote => {
                "has no partner; put the same kind of quote on both sides of the board, or none"
            }
            BoardErrorKind::SecondBoard if self.character.is_some() => {
                "starts a second board; put each board on its own line"
            }
            BoardErrorKind::SecondBoard => "a second board follows; give one board only",
            BoardErrorKind::TooLong => "the board has more boxes than this machine can count",
            BoardErrorKind::UnexpectedCharacter => advice(self.character),
        })
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.reason())
    }
}

fn advice(found: Option<char>) -> &'static str {
    match found {
        Some('\0' | char::REPLACEMENT_CHARACTER) => {
            "suggests another encoding; save the text as UTF-8, or as UTF-16 with a byte-order mark"
        }
        Some(',' | ';') => "is not a box; remove it, and put each board on its own line",
        Some('#') => {
            "is not a box; write X for a marked box, or put a space before # to start a comment"
        }
        Some('_' | '.' | 'o' | 'O' | '0') => "is not a box; for an empty box, write -",
        Some('*' | '×' | 'х' | 'Х' | 'Χ') => "is not a box; for a marked box, write a plain X",
        Some('\u{2010}' | '\u{2011}' | '\u{2212}' | '\u{FF0D}') => {
            "only looks like a hyphen; retype the empty boxes with plain hyphens (-)"
        }
        Some('\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}') => {
            "is an invisible character; remove it, or retype the board"
        }
        _ => "is not a box; write - for an empty box and X for a marked one",
    }
}

impl Error for BoardError {}
