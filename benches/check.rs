//! `cargo bench --bench check`
//!
//! Whole runs of `xgame check`, against the C++ compiler alone on the same file; and the marks of a
//! class, against a plain check of each pupil. `-- single` or `-- class` runs just that part.

mod support;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use support::{arguments, measure, median, xgame};

const SUBMISSION: &str = include_str!("../submission/TheXGame.cpp");
const ROUNDS: usize = 7;
const PUPILS: usize = 25;

fn main() {
    let parts = arguments();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if is_wanted("single") {
        single_files();
    }
    if is_wanted("class") {
        class("all right", &[(SUBMISSION.to_owned(), Some(200))]);
        let mistake = |old, new, mark| (SUBMISSION.replace(old, new), mark);
        let kinds = [
            (SUBMISSION.to_owned(), Some(200)),
            mistake("marked < emptyBoxes", "marked <= emptyBoxes", Some(187)),
            (SUBMISSION.to_owned(), Some(200)),
            mistake("return shortest;", "return -1;", Some(30)),
            mistake("return shortest;", "return shortest", None),
        ];
        class("10 of them right", &kinds);
    }
}

/// The pupils take turns at `kinds`: a solution and its mark, if it gets one.
fn class(title: &str, kinds: &[(String, Option<usize>)]) {
    let folder = tempfile::tempdir().unwrap();
    let mut pupils = Vec::new();
    for (number, (source, mark)) in kinds.iter().cycle().take(PUPILS).enumerate() {
        let pupil = folder.path().join(format!("pupil {number}"));
        fs::create_dir(&pupil).unwrap();
        fs::write(pupil.join("TheXGame.cpp"), source).unwrap();
        pupils.push((pupil, *mark));
    }
    let mark_all = || {
        let run = measure(xgame(&["check", "--csv"]).args(pupils.iter().map(|it| &it.0)));
        let rows: Vec<&str> = run.stdout.lines().skip(1).collect();
        assert_eq!(rows.len(), PUPILS);
        for (row, (_, mark)) in rows.iter().zip(&pupils) {
            let cells = mark.map_or("compile_error".into(), |mark| format!("\",{mark},200,"));
            assert!(row.contains(&cells), "{row}");
            assert_eq!(row.contains("accepted"), *mark == Some(200), "{row}");
        }
        run.seconds
    };
    let check_one = |(pupil, mark): &(PathBuf, Option<usize>)| {
        let run = measure(xgame(&["check"]).arg(pupil.join("TheXGame.cpp")));
        assert_eq!(run.stdout.starts_with("Accepted"), *mark == Some(200));
        run.seconds
    };
    let (ours, plain) = (mark_all(), pupils.iter().map(check_one).sum::<f64>());
    let ratio = ours / plain;
    println!(
        "A class of {PUPILS}, {title}: {ours:.1} s; plain checks {plain:.1} s, ratio {ratio:.2}"
    );
}

fn single_files() {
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
