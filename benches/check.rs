//! `cargo bench --bench check`
//!
//! Whole runs of `xgame check`, against the C++ compiler alone on the same file.

mod support;

use std::{env, fs, path::Path, process::Command};

use support::{measure, median, xgame};

const SUBMISSION: &str = include_str!("../submission/TheXGame.cpp");
const ROUNDS: usize = 7;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let wrong_on = |condition: &str| {
        SUBMISSION.replace("return shortest;", &format!("return shortest + ({condition});"))
    };
    let dirty = SUBMISSION.replace("std::vector<int> runs;", "static std::vector<int> runs;");
    assert_ne!(dirty, SUBMISSION);
    for (title, source, verdict, boxes) in [
        ("The submission, whole list", SUBMISSION.to_owned(), "accepted", 0),
        ("The same with a dirty global", dirty, "accepted", 0),
        ("Wrong on ---", wrong_on("board == \"---\""), "wrong_answer", 3),
        ("Wrong only at 50 boxes", wrong_on("board.size() == 50"), "wrong_answer", 50),
    ] {
        let path = folder.path().join("solution.cpp");
        fs::write(&path, source).unwrap();
        let round = |_| (check(&path, verdict, boxes), compile(&path));
        let (checks, compiles): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
        let (ours, compiler) = (median(checks), median(compiles));
        let ratio = ours / compiler;
        println!("{title}: {ours:.2} s; the compiler alone {compiler:.2} s, ratio {ratio:.1}");
    }

    let path = folder.path().join("solution.cpp");
    fs::write(&path, SUBMISSION).unwrap();
    let run = measure(xgame(&["check", "--json", "--fresh", "--budget", "600"]).arg(&path));
    let found: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(found["verdict"] == "accepted" && found["boards_fresh"] == found["boards_total"]);
    let ratio = run.seconds / compile(&path);
    println!("The submission with --fresh: {:.1} s, ratio {ratio:.0}", run.seconds);
}

fn check(source: &Path, verdict: &str, boxes: usize) -> f64 {
    let run = measure(xgame(&["check", "--json"]).arg(source));
    let found: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(found["verdict"], verdict);
    assert_eq!(found["board"].as_str().map_or(0, str::len), boxes);
    run.seconds
}

/// Compiles and links the solution with the least `main` that calls it.
fn compile(source: &Path) -> f64 {
    let (whole, executable) = (source.with_file_name("whole.cpp"), source.with_file_name("whole"));
    let main = "int main(int, char** words) { return TheXGame().firstMove(words[1]); }";
    fs::write(&whole, fs::read_to_string(source).unwrap() + main).unwrap();
    let compiler = shlex::split(&env::var("CXX").unwrap_or("c++".into())).unwrap();
    let mut command = Command::new(&compiler[0]);
    command.args(&compiler[1..]).args(["-std=gnu++17", "-O2", "-o"]).args([&executable, &whole]);
    let seconds = measure(&mut command).seconds;
    fs::remove_file(executable).expect("the compiler made a program");
    seconds
}
