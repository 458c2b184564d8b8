use fastrand::Rng;
use xgame::{Board, BoardError, BoardErrorKind::*, Move, Scanner, read_boards};

use crate::support::boards::{layout, openings_by_trial, random_board};

type Answer = Result<Option<Move>, BoardError>;

fn scan<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Vec<Answer> {
    let (mut scanner, mut answers) = (Scanner::new(), Vec::new());
    for piece in pieces {
        scanner.feed(piece, |answer| answers.push(answer));
    }
    answers.extend(scanner.finish());
    answers
}

#[test]
fn a_board_may_be_dressed() {
    for text in [
        "--x-",
        " \t--X-\u{A0}",
        "\"--X-\"",
        "'--X-',",
        "“--X-” ,",
        "‘ --X- ’",
        "\u{FEFF}--X-\r\n",
        "# a note\n\n--X- # another\n",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "--X-", "{text}");
    }
}

#[test]
fn a_fault_has_its_kind_column_and_character() {
    for (text, kind, column, character) in [
        ("", NoBoxes, 1, None),
        (" \"\"", NoBoxes, 2, None),
        (" xX", NoEmptyBox, 2, Some('x')),
        ("--  --", SpaceInside, 3, Some(' ')),
        ("“-\t-”", SpaceInside, 3, Some('\t')),
        ("X–X", TypographicDash, 2, Some('–')),
        ("-- —", TypographicDash, 4, Some('—')),
        ("\"--", UnmatchedQuote, 1, Some('"')),
        ("--”", UnmatchedQuote, 3, Some('”')),
        ("\"--'", UnmatchedQuote, 4, Some('\'')),
        ("\"-\", \"-\"", SecondBoard, 6, Some('"')),
        ("-\n-", SecondBoard, 1, None),
        ("--#--", UnexpectedCharacter, 3, Some('#')),
        ("--,", UnexpectedCharacter, 3, Some(',')),
        ("\u{A0}-o-é", UnexpectedCharacter, 3, Some('o')),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert_eq!((error.kind(), error.column(), error.character()), (kind, column, character));
    }
}

#[test]
fn lines_are_counted_across_every_kind_of_line_end() {
    let answers = scan(["-\n-\r\n\r-\r", "\n# o\n\no\n---"]);
    assert_eq!(answers.len(), 5);
    assert_eq!(answers[3].unwrap_err().line(), 7);
}

#[test]
fn the_scanner_agrees_with_trying_every_move() {
    let mut random = Rng::with_seed(6);
    let mut boards: Vec<String> = (0..20_000)
        .map(|round| {
            random_board(&mut random, 1 + round % 140, [0, 5, 20, 50, 90][round % 101 % 5])
        })
        .collect();
    boards.extend(["-X".repeat(31) + "-", layout(&[1500, 1024, 1500, 1023, 1024, 1500])]);
    boards.push(layout(&[3, 1500]));
    for (board, answer) in boards.iter().zip(scan([boards.join("\n").as_str()])) {
        let found = answer.unwrap().map(|opening| (opening.first(), opening.last()));
        assert_eq!(found, openings_by_trial(board).first().copied(), "{board}");
    }
}

#[test]
fn how_text_is_cut_does_not_matter() {
    let mut random = Rng::with_seed(7);
    let extras = ["\n", "\n", "\n", "\r\n", "\r", " ", "#", "\"", "”", ",", "–", "o", "\u{FEFF}"];
    for _ in 0..3000 {
        let mut text = String::new();
        for _ in 0..random.usize(..12) {
            let boxes = random.usize(1..140);
            if random.u8(..4) > 0 {
                text += &random_board(&mut random, boxes, 20);
            }
            text += random.choice(extras).unwrap();
        }
        let stored = read_boards(&text).map(|board| Ok(board?.shortest_winning_opening()));
        let expected: Vec<Answer> = stored.collect();
        assert_eq!(scan([text.as_str()]), expected, "{text:?}");
        for one_in in [1, 40] {
            let pieces = text.split_inclusive(|_| random.u8(..one_in) == 0);
            assert_eq!(scan(pieces), expected, "{text:?}");
        }
    }
}
