//! `xgame analyze` on a board a line.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::Value;

use crate::{analyze::analyze, boards::layout, finish, program, xgame, xgame_with_input};

fn batch(flags: &[&str], input: &str) -> (i32, Vec<String>) {
    let ran = xgame_with_input(&[&["analyze"], flags].concat(), input.as_bytes());
    (ran.code, ran.stdout.lines().map(String::from).collect())
}

fn too_large() -> String {
    layout(&[200, 190, 180])
}

#[test]
fn each_line_of_input_or_of_a_file_gets_its_margin() {
    let text = "\u{FEFF}# boards\r\n“----”,\r\n\r\nx---x-x-\r--XXX\n-X-";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let from_file = xgame(&["analyze", "--file", file.path().to_str().unwrap()]);
    for ran in [xgame_with_input(&["analyze"], text.as_bytes()), from_file] {
        assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "1\n5\n0\n-1\n", ""));
    }
    assert_eq!(batch(&[], ""), (0, vec![]));
}

#[test]
fn the_exit_code_of_a_bad_board_comes_before_that_of_a_partial_one() {
    let (code, lines) = batch(&[], &format!("{}\n----\n", too_large()));
    let bounds = &analyze(&[&too_large()]).1["margin_bounds"];
    let range = ["low", "high"].map(|end| bounds[end].as_str().unwrap()).join("..");
    assert_eq!((code, lines), (3, vec![range.clone(), "1".into()]));

    let ran = xgame_with_input(&["analyze"], format!("\n-o-\n{}", too_large()).as_bytes());
    assert_eq!((ran.code, ran.stdout), (1, format!("error\n{range}\n")));
    assert!(ran.stderr.contains("line 2, column 2"), "{}", ran.stderr);
}

#[test]
fn each_line_of_json_is_what_that_board_gives_alone() {
    let boards = ["----", "-o-", "--X---", &too_large()];
    for flags in [&[][..], &["--all-moves", "--moves", "2"]] {
        let (code, lines) = batch(&[&["--json"], flags].concat(), &boards.join("\n"));
        let objects: Vec<Value> = lines.iter().map(|line| line.parse().unwrap()).collect();
        assert_eq!((code, objects.len(), &objects[1]["line"]), (1, 4, &2.into()));
        for index in [0, 2, 3] {
            assert_eq!(objects[index], analyze(&[&[boards[index]], flags].concat()).1);
        }
    }
}

#[test]
fn moves_are_played_on_every_board() {
    let ran = xgame_with_input(&["analyze", "--moves", "2"], b"----\n-X-\n---\n");
    assert_eq!((ran.code, &*ran.stdout), (1, "-3\nerror\n1\n"));
    assert!(ran.stderr.contains(r#"board 2: move 1, "2", is illegal"#), "{ran:?}");
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_rest_are_answered() {
    let input = format!("{}\n{}-\n---\n", "-".repeat(1_000_001), "X".repeat(999_999));
    let ran = xgame_with_input(&["analyze"], input.as_bytes());
    assert_eq!((ran.code, &*ran.stdout), (1, "error\n0\n1\n"));
    assert!(ran.stderr.contains("past the limit of 1000000 boxes"), "{ran:?}");
}

#[test]
fn wrong_calls_and_unreadable_files_exit_2() {
    for (word, cause) in [("--all-moves", "add --json"), ("--file=src", "cannot read src")] {
        let ran = xgame(&["analyze", word]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let mut child = program(&["analyze"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |board: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
        answers.next().unwrap().unwrap()
    };
    assert_eq!(ask("X---X-X-"), "5");
    assert_eq!(ask("--------X-----X----X"), "13");
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_closed_pipe_ends_the_run_with_no_error() {
    let mut child = program(&["analyze"]).stdin(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    while child.stdin.as_mut().unwrap().write_all(b"----\n").is_ok() {}
    let ran = finish(child);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
}
