//! Bytes to text, as they arrive.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

/// Some processors fill a buffer from a file or a pipe three times as fast when it is aligned.
#[repr(align(64))]
struct ReadBuffer([u8; 64 * 1024]);

/// Reads text as it arrives: UTF-8, or UTF-16 that starts with a byte-order mark. Bytes that are
/// neither become U+FFFD. Its pieces suit [`Scanner::feed`](crate::Scanner::feed).
///
/// ```
/// let mut reader = xgame::TextReader::new(&b"\xFF\xFE-\0X\0"[..]);
/// assert_eq!(reader.next_piece()?, Some("-X"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextReader<R> {
    source: R,
    /// `None` after the end of the source.
    decoder: Option<Decoder>,
    bytes: Box<ReadBuffer>,
    text: String,
}

impl<R: Read> TextReader<R> {
    /// A reader at the start of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self { source, decoder, bytes: Box::new(ReadBuffer([0; _])), text: String::new() }
    }

    /// The next piece of text, or `None` at the end. It reads the source only once, so it never
    /// waits for more input than has arrived.
    ///
    /// # Errors
    /// When the source cannot be read.
    pub fn next_piece(&mut self) -> io::Result<Option<&str>> {
        let Some(decoder) = &mut self.decoder else {
            return Ok(None);
        };
        let count = loop {
            match self.source.read(&mut self.bytes.0) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.text.clear();
        self.text.reserve(decoder.max_utf8_buffer_length(count).expect("a read is small"));
        _ = decoder.decode_to_string(&self.bytes.0[..count], &mut self.text, count == 0);
        if count == 0 {
            self.decoder = None;
        }
        Ok(Some(&self.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Dribble<'a>(&'a [u8], fastrand::Rng);

    impl Read for Dribble<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1.usize(1..4)])
        }
    }

    #[test]
    fn text_is_decoded_the_same_however_few_bytes_each_read_gives() {
        let text = "“--X”\u{A0}\r\n# 🎲\n-";
        let marked = format!("\u{FEFF}{text}");
        let encodings = [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for (seed, bytes) in (0..400).zip(encodings.iter().cycle()) {
            let mut reader = TextReader::new(Dribble(bytes, fastrand::Rng::with_seed(seed)));
            let mut decoded = String::new();
            while let Some(piece) = reader.next_piece().unwrap() {
                decoded += piece;
            }
            assert_eq!(decoded, text);
        }
    }
}
