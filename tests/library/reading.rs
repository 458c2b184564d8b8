use fastrand::Rng;
use proptest::{collection::vec, prelude::*, sample::select};
use xgame::{Board, BoardError, BoardErrorKind::*, BoardReader, Move, Scanner, read_boards};

use crate::support::{
    boards::{layout, openings_by_trial, random_board},
    strategies::{board_text, seeded},
};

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
fn a_board_may_have_spaces_quotes_and_comments_around_it() {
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
    compare_scanned_boards(2_000);
}

#[test]
#[ignore = "slow"]
fn the_scanner_agrees_with_trying_every_move_on_many_boards() {
    compare_scanned_boards(20_000);
}

fn compare_scanned_boards(count: usize) {
    let mut random = Rng::with_seed(6);
    let mut boards: Vec<String> = (0..count)
        .map(|round| {
            random_board(&mut random, 1 + round % 140, [0, 5, 20, 50, 90][round % 101 % 5])
        })
        .collect();
    boards.extend(["-X".repeat(31) + "-", layout(&[1500, 1024, 1500, 1023, 1024, 1500])]);
    boards.push(layout(&[3, 1500]));
    let answers = scan([boards.join("\n").as_str()]);
    assert_eq!(answers.len(), boards.len());
    for (board, answer) in boards.iter().zip(answers) {
        let found = answer.unwrap().map(|opening| (opening.first(), opening.last()));
        assert_eq!(found, openings_by_trial(board).first().copied(), "{board}");
    }
}

fn read<'a>(
    pieces: impl IntoIterator<Item = &'a str>,
    most_boxes: usize,
) -> Vec<Result<Board, BoardError>> {
    let mut reader = BoardReader::new(most_boxes);
    let mut boards: Vec<_> = pieces.into_iter().flat_map(|piece| reader.feed(piece)).collect();
    boards.extend(reader.finish());
    boards
}

#[test]
fn a_reader_refuses_a_board_past_its_limit_and_reads_on() {
    let boards = read(["-X--\n \"-X-", "--\"\n-"], 4);
    assert_eq!([&boards[0], &boards[2]], [&"-X--".parse(), &"-".parse()]);
    let error = boards[1].as_ref().unwrap_err();
    assert_eq!(error.kind(), TooLong);
    assert_eq!(error.to_string(), "line 2, column 7: the board is past the limit of 4 boxes");
}

/// Boards, good and bad, and whatever may stand between them.
fn file_text() -> impl Strategy<Value = String> {
    let extras = &["\n", "\n", "\n", "\r\n", "\r", " ", "#", "\"", "”", ",", "–", "o", "\u{FEFF}"];
    let part = (proptest::option::weighted(0.75, board_text(140)), select(extras));
    vec(part.prop_map(|(board, extra)| board.unwrap_or_default() + extra), ..12)
        .prop_map(|parts| parts.concat())
}

fn compare_pieces_with_the_whole(cases: u32) {
    proptest!(seeded(cases), |(text in file_text(), size in 1..100usize, most in 0..140usize)| {
        let boards: Vec<_> = read_boards(&text).collect();
        let answers: Vec<Answer> =
            boards.iter().map(|board| Ok(board.clone()?.shortest_winning_opening())).collect();
        for size in [1, size, usize::MAX] {
            let characters: Vec<char> = text.chars().collect();
            let pieces: Vec<String> = characters.chunks(size).map(String::from_iter).collect();
            let pieces = pieces.iter().map(String::as_str);
            prop_assert_eq!(&scan(pieces.clone()), &answers);
            prop_assert_eq!(&read(pieces.clone(), usize::MAX), &boards);
            prop_assert_eq!(read(pieces, most), read([text.as_str()], most));
        }
    });
}

#[test]
fn text_in_pieces_of_any_size_is_read_as_the_whole_is() {
    compare_pieces_with_the_whole(200);
}

#[test]
#[ignore = "slow"]
fn many_texts_in_pieces_of_any_size_are_read_as_the_whole_is() {
    compare_pieces_with_the_whole(3000);
}
