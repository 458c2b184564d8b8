//! Any bytes, cut into reads of any size, get the answers of the whole text read at once.
#![no_main]

use std::io::{self, Read};

use xgame::{BoardReader, Scanner, TextReader, read_boards};

struct Pieces<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(&mut buffer[..self.size])
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&size, bytes)) = data.split_first() else { return };
    let mut reader = TextReader::new(Pieces { bytes, size: usize::from(size) + 1 });
    let (mut scanner, mut answers) = (Scanner::new(), Vec::new());
    let (mut board_reader, mut boards) = (BoardReader::new(usize::MAX), Vec::new());
    while let Some(piece) = reader.next_piece().unwrap() {
        scanner.feed(piece, |answer| answers.push(answer));
        boards.extend(board_reader.feed(piece));
    }
    answers.extend(scanner.finish());
    boards.extend(board_reader.finish());

    let whole = encoding_rs::UTF_8.decode(bytes).0;
    assert_eq!(boards, read_boards(&whole).collect::<Vec<_>>());
    let expected = read_boards(&whole).map(|board| Ok(board?.shortest_winning_opening()));
    assert_eq!(answers, expected.collect::<Vec<_>>());
    for error in answers.iter().filter_map(|answer| answer.err()) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
