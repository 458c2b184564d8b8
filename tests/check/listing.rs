//! Several files at once with no marks, and `--list-boards`.

use serde_json::Value;

use crate::{
    program::{xgame, xgame_with_input},
    solutions::python,
    test_dir::{FEW, TestDir},
};

fn class_folder() -> TestDir {
    let dir = TestDir::new();
    dir.write("right.py", python("").text()).write("wrong.py", python("best = -1").text());
    dir.write("typo.py", python("?").text());
    dir
}

#[test]
#[ignore = "needs Python"]
fn each_file_gets_a_line_and_each_failure_a_report() {
    let ran = class_folder().check(&[&["wrong.py", "right.py", "typo.py"], FEW].concat());
    let lines = "\
wrong.py  Wrong answer on a board of 4 boxes
right.py  Accepted: 3 of 3 boards, each in a fresh process
typo.py   Compile error

== wrong.py ==
";
    assert!(ran.code == 1 && ran.stdout.starts_with(lines), "{ran:?}");
    assert!(ran.stdout.contains("== typo.py ==") && !ran.stdout.contains("== right.py"), "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn json_has_an_object_a_file_and_the_exit_code_is_the_highest() {
    let dir = class_folder();
    for (files, verdicts, code) in [
        (&["right.py", "right.py"][..], &[Some("accepted"), Some("accepted")][..], 0),
        (&["wrong.py", "right.py"], &[Some("wrong_answer"), Some("accepted")], 1),
        (&["absent.py", "typo.py"], &[None, Some("compile_error")], 2),
    ] {
        let ran = dir.check(&[files, FEW, &["--json"]].concat());
        let objects: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!((ran.code, objects.len()), (code, files.len()), "{ran:?}");
        for ((object, file), verdict) in objects.iter().zip(files).zip(verdicts) {
            assert_eq!(
                (object["file"].as_str(), object["verdict"].as_str()),
                (Some(*file), *verdict)
            );
            assert_eq!(object["error"].is_string(), verdict.is_none());
        }
    }
}

#[test]
fn the_first_boards_can_be_piped_into_solve() {
    let list = |count| xgame(&["check", "--list-boards", count]).stdout;
    let (first, all) = (list("200"), list("9999999"));
    assert_eq!([&first, &all].map(|it| it.lines().count()), [200, 300_323]);
    assert!(all.starts_with(&first));
    let solved = xgame_with_input(&["solve"], first.as_bytes());
    assert_eq!((solved.code, solved.stdout.lines().count()), (0, 200));
}

#[test]
fn own_boards_are_listed_in_the_order_they_would_run() {
    let dir = TestDir::new();
    let ran =
        dir.write("mine", "--X--\n-\n---\n").check(&["--list-boards", "2", "--boards", "mine"]);
    assert_eq!(ran.stdout, "-\n---\n");
    let none = dir.check(&["--list-boards", "0", "--boards", "mine"]);
    assert_eq!((none.code, &*none.stdout), (0, ""));
}
