//! Timing whole processes.
#![allow(dead_code)]

pub mod analysis;
#[path = "../../tests/support/boards.rs"]
pub mod boards;

use std::{
    env,
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

pub fn xgame(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xgame"));
    command.args(words);
    command
}

/// Compiles `benches/baselines/NAME.cpp` with `$CXX` or `c++`, and returns the program.
pub fn baseline(name: &str) -> PathBuf {
    let source =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.cpp"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let compiler =
        shlex::split(&env::var("CXX").unwrap_or("c++".into())).expect("CXX is a command");
    let mut command = Command::new(&compiler[0]);
    command.args(&compiler[1..]).args(["-std=gnu++17", "-O2", "-march=native", "-o"]);
    let status = command.args([&program, &source]).status();
    assert!(status.is_ok_and(|status| status.success()), "cannot build the baseline: {command:?}");
    program
}

/// The build to compare with, if `$OTHER_XGAME` names one.
pub fn other_xgame() -> Option<Command> {
    env::var_os("OTHER_XGAME").map(Command::new)
}

/// The shares of boxes marked that the search is timed on. Those from 4 to 14 are the hardest.
pub const PERCENTS_MARKED: [usize; 7] = [1, 4, 7, 10, 14, 20, 35];

/// Boards with that share of their boxes marked, rounded up. The size and the share are the seed.
pub fn random_boards(boxes: usize, percent_marked: usize, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed((100 * boxes + percent_marked) as u64);
    let marks = (boxes * percent_marked).div_ceil(100);
    (0..count).map(|_| boards::board_with_marks(&mut random, boxes, marks)).collect()
}

/// Boards with 3 to 8 marks. The size is the seed.
pub fn few_marks_boards(boxes: usize, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(boxes as u64);
    (0..count).map(|index| boards::board_with_marks(&mut random, boxes, 3 + index % 6)).collect()
}

/// The words after `--` in the `cargo bench` call.
pub fn arguments() -> Vec<String> {
    env::args().skip(1).filter(|word| word != "--bench").collect()
}

pub struct Measured {
    pub seconds: f64,
    pub stdout: String,
}

/// Runs a command to its end.
pub fn measure(command: &mut Command) -> Measured {
    let mut output = tempfile::tempfile().unwrap();
    command.stdout(output.try_clone().unwrap());
    let start = Instant::now();
    command.status().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    command.stdout(Stdio::null());
    let mut stdout = String::new();
    std::io::Seek::rewind(&mut output).unwrap();
    output.read_to_string(&mut stdout).unwrap();
    Measured { seconds, stdout }
}

/// The same command under GNU time, which writes its peak memory to `report`.
pub fn with_memory_report(command: &Command, report: &Path) -> Command {
    let mut timed = Command::new("time");
    timed.args(["-q", "-f", "%M", "-o"]).arg(report);
    timed.arg(command.get_program()).args(command.get_args());
    timed
}

pub fn reported_megabytes(report: &Path) -> f64 {
    std::fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
