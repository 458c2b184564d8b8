//! A large file of short, good lines, answered on several cores.
//!
//! The file is cut into chunks, and a line belongs to the chunk that holds the line end before it.
//! At the first chunk with anything unusual (a bad board, a very long line, another encoding, a
//! failed read) this gives up, and leaves the rest to the reader of streams.

use std::{
    fs::File,
    io::{Seek, SeekFrom},
    os::unix::fs::FileExt,
    sync::mpsc,
    thread,
};

use xgame::Scanner;

use super::answers::Answers;

/// Small enough to stay in a core's cache between the read and the scan.
const CHUNK: u64 = 256 << 10;
/// How far past its chunk a line may reach.
const LONGEST_LINE: u64 = 4 << 10;
/// A smaller file is done before other threads would be of use.
const FEWEST_CHUNKS: u64 = 4;
/// A single thread writes all the answers, and could not keep up with more threads than this.
const MOST_THREADS: usize = 8;
/// How many answered chunks a thread may hold while it waits for the writer.
const CHUNKS_AHEAD: usize = 8;

/// Aligned for the same reason as the buffer of [`xgame::TextReader`]: reads are quicker.
#[repr(align(64))]
struct Buffer([u8; (CHUNK + LONGEST_LINE) as usize]);

/// How far the answers have come.
pub enum Reached {
    /// Every board is answered, or nobody is reading.
    End,
    /// Only this many boards are answered. The file's position has not moved.
    Board(usize),
}

/// Prints answers for `file`, if that is a large file whose reading has not begun.
pub fn solve(mut file: &File, json: bool) -> anyhow::Result<Reached> {
    let size = file.metadata().ok().filter(|data| data.is_file()).map_or(0, |data| data.len());
    let chunks = size.div_ceil(CHUNK);
    if chunks < FEWEST_CHUNKS || file.stream_position().ok() != Some(0) {
        return Ok(Reached::Board(0));
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let reached = thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
            // If the thread cannot start, its channel closes, and the reader of streams takes over.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut buffer = Box::new(Buffer([0; _]));
                (first as u64..chunks).step_by(threads).try_for_each(|chunk| {
                    let text = read_lines(file, size, chunk, &mut buffer.0)?;
                    sender.send(solve_text(text, json)?).ok()
                })
            });
            receiver
        };
        let workers: Vec<_> = (0..threads).map(start).collect();
        let mut answered = 0;
        for (_, worker) in (0..chunks).zip(workers.iter().cycle()) {
            let Ok((mut answers, count)) = worker.recv() else {
                return Ok(Reached::Board(answered));
            };
            if !answers.flush()? {
                break;
            }
            answered += count;
        }
        anyhow::Ok(Reached::End)
    })?;
    if let Reached::End = reached {
        // A program that reads the same standard input after us must find it at its end.
        _ = file.seek(SeekFrom::Start(size));
    }
    Ok(reached)
}

/// The lines that belong to a chunk.
fn read_lines<'a>(file: &File, size: u64, chunk: u64, buffer: &'a mut [u8]) -> Option<&'a str> {
    let left = size - chunk * CHUNK;
    let bytes = &mut buffer[..left.min(CHUNK + LONGEST_LINE) as usize];
    file.read_exact_at(bytes, chunk * CHUNK).ok()?;
    let next_line = |from: u64| {
        let rest = bytes.get(from as usize..).unwrap_or_default();
        let rest = &rest[..rest.len().min(LONGEST_LINE as usize)];
        match rest.iter().position(|&byte| byte == b'\n') {
            Some(place) => Some(from as usize + place + 1),
            None => (left <= from + LONGEST_LINE).then_some(bytes.len()),
        }
    };
    let start = if chunk == 0 { 0 } else { next_line(0)? };
    str::from_utf8(&bytes[start..next_line(CHUNK)?]).ok()
}

/// The answers and how many they are, if every line is good.
fn solve_text(text: &str, json: bool) -> Option<(Answers, usize)> {
    let (mut scanner, mut answers) = (Scanner::new(), Answers::new(json));
    let (mut count, mut is_good) = (0, true);
    let mut take = |answer: Result<_, _>| match answer {
        Ok(opening) => {
            answers.push(Ok(opening));
            count += 1;
        }
        Err(_) => is_good = false,
    };
    scanner.feed(text, &mut take);
    scanner.finish().into_iter().for_each(take);
    is_good.then_some((answers, count))
}
