//! `cargo bench --bench solve [-- million]`
//!
//! A million contest boards, against `baselines/first_move.cpp` and `wc -l`. Then, unless told
//! `million`, single boards of up to a billion boxes.

mod support;

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
};

use fastrand::Rng;
use support::{Measured, boards, measure, median, xgame};

const ROUNDS: usize = 9;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    million_boards(&folder.path().join("million"));
    if support::arguments() == ["million"] {
        return;
    }
    for boxes in [250_000_000, 500_000_000, 1_000_000_000] {
        one_long_board(folder.path(), boxes, 20);
    }
    one_long_board(folder.path(), 1_000_000_000, 0);
}

fn million_boards(path: &Path) {
    let mut random = Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..1_000_000 {
        let percent_marked = random.u32(5..=35);
        let board = boards::random_board(&mut random, 50, percent_marked);
        expected += &format!("{}\n", boards::answer_by_trial(&board));
        input += &(board + "\n");
    }
    fs::write(path, input).unwrap();
    let baseline = support::baseline("first_move");
    let from_file = |mut command: Command| measure(command.stdin(File::open(path).unwrap()));
    // The programs take turns, so that a busy moment slows them alike.
    let rounds = [(); ROUNDS].map(|()| {
        let runs = [
            from_file(xgame(&["solve"])),
            from_pipe(xgame(&["solve"]), path),
            from_file(Command::new(&baseline)),
            from_file(line_count()),
            from_pipe(line_count(), path),
        ];
        assert!(runs[..3].iter().all(|run| run.stdout == expected), "an answer is wrong");
        runs.map(|run| run.seconds * 1e3)
    });
    let [file, pipe, baseline, wc_file, wc_pipe] =
        std::array::from_fn(|program| median(rounds.map(|round| round[program])));
    println!("A million 50-box boards from a file: {file:.1} ms");
    println!("  baseline {baseline:.1} ms, {:.1} times as long", baseline / file);
    println!("  wc -l {wc_file:.1} ms, ratio {:.1}", file / wc_file);
    println!("From a pipe: {pipe:.1} ms; wc -l {wc_pipe:.1} ms, ratio {:.1}", pipe / wc_pipe);
}

fn from_pipe(mut command: Command, path: &Path) -> Measured {
    let mut cat = Command::new("cat").arg(path).stdout(Stdio::piped()).spawn().unwrap();
    let run = measure(command.stdin(cat.stdout.take().unwrap()));
    cat.wait().unwrap();
    run
}

fn line_count() -> Command {
    let mut wc = Command::new("wc");
    wc.arg("-l");
    wc
}

/// With no share of marks, the runs are 1, 2, 3 and so on: the most lengths to remember.
fn one_long_board(folder: &Path, boxes: usize, percent_marked: u32) {
    let (path, report) = (folder.join("long"), folder.join("memory"));
    let mut file = BufWriter::new(File::create(&path).unwrap());
    let (mut random, mut written, mut counts) = (Rng::with_seed(2), 0, vec![0usize; 50_000]);
    let dashes = vec![b'-'; counts.len()];
    for index in 1.. {
        let length = match percent_marked {
            0 => index,
            _ => (0..).take_while(|_| random.u32(..100) >= percent_marked).count(),
        };
        if written + length >= boxes {
            break;
        }
        file.write_all(&dashes[..length]).and_then(|()| file.write_all(b"X")).unwrap();
        written += length + 1;
        counts[length] += 1;
    }
    file.write_all(&vec![b'X'; boxes - written]).and_then(|()| file.flush()).unwrap();
    // Or else the first program to run would share the machine with the writing.
    file.get_ref().sync_all().unwrap();

    let expected = answer_from_counts(&counts).to_string();
    let rounds = [(); ROUNDS].map(|()| {
        let ours = from_pipe(support::with_memory_report(&xgame(&["solve"]), &report), &path);
        assert_eq!(ours.stdout.trim(), expected);
        [ours.seconds, from_pipe(line_count(), &path).seconds]
    });
    let [ours, wc] = std::array::from_fn(|program| median(rounds.map(|round| round[program])));
    println!(
        "{boxes} boxes from a pipe, {}: {ours:.2} s, {:.1} MB; wc -l {wc:.2} s, ratio {:.1}",
        if percent_marked == 0 { "every run a new length" } else { "random marks" },
        support::reported_megabytes(&report),
        ours / wc,
    );
}

/// The contest's answer from how many runs have each length, trying every left piece.
fn answer_from_counts(counts: &[usize]) -> i64 {
    let nim_sum = (0..counts.len()).filter(|&run| counts[run] % 2 == 1).fold(0, |sum, r| sum ^ r);
    let cuts = (1..counts.len()).filter(|&run| counts[run] > 0).flat_map(|run| {
        (0..run).map(move |left| run.saturating_sub(left + (left ^ run ^ nim_sum)))
    });
    cuts.filter(|&length| length > 0).min().map_or(-1, |length| length as i64)
}
