//! `cargo bench --bench check`
//!
//! Whole runs of `xgame check`: on single files, and on a class as pupils write it. The baseline is
//! the same run on one core, or the build in `OTHER_XGAME`. The words `single`, `class`, `fresh`
//! and `trust` choose parts; `trust` measures what confinement costs.

mod support;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use support::{arguments, measure, median, other_xgame, xgame};

const SUBMISSION: &str = include_str!("../submission/TheXGame.cpp");
const PLAIN_CPP: &str = include_str!("class/plain.cpp");
const PLAIN_JAVA: &str = include_str!("class/Plain.java");
const PLAIN_PYTHON: &str = include_str!("class/plain.py");
const QUICK_PYTHON: &str = include_str!("class/quick.py");

/// One call of `xgame check`.
struct Work {
    title: &'static str,
    flags: &'static [&'static str],
    /// Each with a part of the line that it must get.
    submissions: Vec<(PathBuf, &'static str)>,
    rounds: usize,
}

fn main() {
    let parts = arguments();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    let folder = tempfile::tempdir().unwrap();
    let (singles, class) = (single_files(folder.path()), class(folder.path()));
    let baseline = || other_xgame().unwrap_or_else(on_one_core);
    if is_wanted("single") {
        singles.iter().for_each(|work| compare(work, "the baseline", baseline, &[]));
    }
    if is_wanted("class") {
        compare(&class, "the baseline", baseline, &[]);
    }
    if is_wanted("trust") {
        for work in [&singles[0], &singles[2], &singles[4], &singles[5]] {
            compare(work, "with --trust", || xgame(&[]), &["--trust"]);
        }
    }
    if is_wanted("fresh") {
        let flags = &["--fresh", "--budget", "600"];
        let submissions = vec![(
            singles[0].submissions[0].0.clone(),
            "300,323 of 300,323 boards, each in a fresh",
        )];
        let work = Work { title: "The submission with --fresh", flags, submissions, rounds: 1 };
        compare(&work, "the baseline", baseline, &[]);
    }
}

fn single_files(folder: &Path) -> Vec<Work> {
    let wrong_on =
        |it| changed(SUBMISSION, "return shortest;", &format!("return shortest + ({it});"));
    let dirty = changed(SUBMISSION, "std::vector<int> runs;", "static std::vector<int> runs;");
    let (check, score) = (&[][..], &["--score"][..]);
    [
        ("The submission", "a.cpp", SUBMISSION, check, "Accepted", 7),
        ("The same with a dirty global", "b.cpp", &dirty, check, "Accepted", 7),
        ("Wrong on ---", "c.cpp", &wrong_on("board == \"---\""), check, "of 3 boxes", 15),
        (
            "Wrong only at 50 boxes",
            "d.cpp",
            &wrong_on("board.size() == 50"),
            check,
            "of 50 boxes",
            7,
        ),
        ("Plain Java", "e.java", PLAIN_JAVA, check, "Accepted", 5),
        ("Quick Python", "f.py", QUICK_PYTHON, check, "Accepted", 5),
        ("Plain Python", "g.py", PLAIN_PYTHON, check, "Accepted", 3),
        ("Plain Python with --score", "g.py", PLAIN_PYTHON, score, "200 of 200", 3),
    ]
    .map(|(title, name, code, flags, wanted, rounds)| {
        fs::write(folder.join(name), code).unwrap();
        Work { title, flags, submissions: vec![(folder.join(name), wanted)], rounds }
    })
    .into()
}

/// In each language: four right, two that forget the tie, one starter and one that does not build.
fn class(folder: &Path) -> Work {
    let quick_cpp = format!("#include <bits/stdc++.h>\n{SUBMISSION}");
    let mut submissions = Vec::new();
    for (name, plain, other, [old, tie]) in [
        ("game.cpp", PLAIN_CPP, &*quick_cpp, ["length < empty", "length <= empty"]),
        (
            "TheXGame.java",
            PLAIN_JAVA,
            include_str!("class/Quick.java"),
            ["length < empty", "length <= empty"],
        ),
        ("game.py", PLAIN_PYTHON, QUICK_PYTHON, ["count(\"-\")", "count(\"-\") + 1"]),
    ] {
        let (right, near_miss) = (",200,200,\"accepted\"", ",187,200,");
        for (code, wanted) in [
            (plain, right),
            (other, right),
            (&changed(plain, old, tie), near_miss),
            (&changed(plain, "total == 0", "total < 0"), ",30,200,"),
            (plain, right),
            (other, right),
            (&changed(plain, old, tie), near_miss),
            (&changed(plain, "total == 0", "total == )"), "compile_error"),
        ] {
            let pupil = folder.join(format!("pupil {}", submissions.len()));
            fs::create_dir(&pupil).unwrap();
            fs::write(pupil.join(name), code).unwrap();
            submissions.push((pupil, wanted));
        }
    }
    Work { title: "A class of 24 with --csv", flags: &["--csv"], submissions, rounds: 1 }
}

fn changed(code: &str, old: &str, new: &str) -> String {
    assert!(code.contains(old), "{old}");
    code.replace(old, new)
}

fn on_one_core() -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "0", env!("CARGO_BIN_EXE_xgame")]);
    command
}

/// Times our build and `other` by turns. `flags` are for the other alone.
fn compare(work: &Work, name: &str, other: impl Fn() -> Command, flags: &[&str]) {
    let round = |_| (time(work, xgame(&[]), &[]), time(work, other(), flags));
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..work.rounds).map(round).unzip();
    let (ours, theirs) = (median(ours), median(theirs));
    println!("{}: {ours:.2} s; {name} {theirs:.2} s, ratio {:.2}", work.title, theirs / ours);
}

fn time(work: &Work, mut program: Command, flags: &[&str]) -> f64 {
    program.arg("check").args(work.flags).args(flags);
    let run = measure(program.args(work.submissions.iter().map(|(path, _)| path)));
    let mut lines = run.stdout.lines().skip(usize::from(work.flags.contains(&"--csv")));
    for (_, wanted) in &work.submissions {
        let line = lines.next().unwrap_or_default();
        assert!(line.contains(wanted) && !line.contains("full check"), "{wanted} in {line}");
    }
    run.seconds
}
