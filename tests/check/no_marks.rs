//! A submission whose `firstMove` was never called gets no mark, and a true reason.

use std::{fs, os::unix::fs::symlink};

use serde_json::{Value, json};

use crate::{
    solutions::{Language, cpp, java, per_language, python, right_ones},
    test_dir::{FEW, TestDir, assert_compile_error, assert_fails_to_load},
};

/// Asserts that `name` gets no mark, with this verdict and a reason that has each of `parts`.
#[track_caller]
fn assert_no_mark(dir: &TestDir, name: &str, verdict: &str, parts: &[&str]) {
    let ran = dir.check(&[&[name, "--score", "--json"], FEW].concat());
    let found = ran.json();
    let facts = (ran.code, found.get("boards_passed"), &found["verdict"], &found["board"]);
    assert_eq!(facts, (2, Some(&Value::Null), &json!(verdict), &Value::Null), "{ran:?}");
    let reason = found["reason"].as_str().unwrap();
    assert!(parts.iter().all(|part| reason.contains(part)), "{parts:?} in {reason}");
    let own_folder = dir.path("").display().to_string();
    for unwanted in ["\n", "\\n", "xgame", "<the call", &own_folder] {
        assert!(!reason.contains(unwanted), "{reason}");
    }
}

per_language!(a_compile_error_gets_no_mark_and_its_cause: cpp, every_java, every_python);
fn a_compile_error_gets_no_mark_and_its_cause(language: Language) {
    let dir = TestDir::new();
    let right = language.among(right_ones()).remove(0);
    let changed = |old, new| right.text().replace(old, new);
    let cases = match language {
        Language::Cpp => vec![
            (changed("\n};", "\n}"), "expected ‘;’ after class"),
            (changed("\n};", "\n"), "expected ‘}’"),
            (changed("public:", ""), "is private"),
            (changed("firstMove", "other"), "no member named ‘firstMove’"),
            (changed("TheXGame", "Other"), "no class TheXGame"),
            (
                cpp("calls++;").members("static int calls;").text(),
                "undefined reference to `TheXGame::calls",
            ),
            (cpp("best += absent();").before("int absent();").text(), "absent()"),
        ],
        Language::Java => vec![
            (java("best += bset;").text(), "cannot find symbol: variable bset"),
            (changed("public int", "int"), "firstMove is not public"),
            (changed("public int", "public long"), "firstMove returns long, not int"),
            (changed("String board", "String board, int a"), "does not take just a String"),
            (changed("firstMove", "other"), "has no method firstMove"),
            (java("").members("TheXGame(int a) {}").text(), "no constructor without arguments"),
            (changed("TheXGame", "Other"), "no class TheXGame"),
        ],
        Language::Python => vec![
            (python("?").text(), ":11: SyntaxError"),
            (changed("self, board", "board"), "does not take just self and a board"),
            (changed("self, board", "self, board, turn"), "does not take just self and a board"),
            (changed("firstMove", "other"), "has no method firstMove"),
            (changed("TheXGame", "Other"), "no class TheXGame"),
        ],
    };
    let path = format!("ada/{}", right.file());
    for (text, cause) in cases.into_iter().chain([(" \n".into(), " is empty")]) {
        // Compilers choose their quotes by the locale.
        let parts = cause.split(['‘', '’']).chain([right.file()]);
        assert_no_mark(dir.write(&path, text), "ada", "compile_error", &Vec::from_iter(parts));
    }
    assert_compile_error(&dir.check(&[&path, "--json"]), " is empty");
}

per_language!(a_file_that_fails_as_it_loads_gets_no_mark_and_no_board: cpp, every_java, every_python);
fn a_file_that_fails_as_it_loads_gets_no_mark_and_no_board(language: Language) {
    let cases = [
        (cpp("").before("int early = vector<int>().at(1);"), "std::out_of_range"),
        (cpp("").members("TheXGame() { exit(3); }"), "exited with code 3"),
        (java("").members("static int a = 1 / 0;"), "ArithmeticException at mine.java:13"),
        (python("").before("import absent"), "at mine.py:2: No module named 'absent'"),
        (python("").after("raise ValueError('one\\ntwo')"), "ValueError at mine.py:14: one"),
        (python("").members("def __init__(self, board): pass"), "TypeError"),
        (python("").before("board = input()"), "EOFError at mine.py:2"),
        (
            python("").after("while True:\n    try: input()\n    except: pass"),
            "asks for input again",
        ),
    ];
    for (solution, cause) in cases.into_iter().filter(|case| case.0.language == language) {
        let dir = TestDir::new();
        let (file, when) = (solution.file(), "before firstMove was called");
        assert_no_mark(
            dir.write(file, solution.text()),
            file,
            "runtime_error",
            &[file, when, cause],
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_plain_check_blames_no_board_for_a_failure_to_load() {
    let dir = TestDir::new();
    let solution = python("").before("import absent");
    assert_fails_to_load(&dir.judge(&solution, FEW), "runtime_error");
    let report = dir.report(&solution, FEW).stdout;
    assert!(report.starts_with("Runtime error before firstMove was called\n"), "{report}");
    assert!(report.contains("import absent") && !report.contains("board"), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_hangs_as_it_loads_is_tried_only_once() {
    let dir = TestDir::new();
    let hang =
        format!("open('{}', 'a', 1).write('\\n')\nwhile True: pass", dir.path("loads").display());
    let ran = dir.report(&python("").after(&hang), &["--score", "--time-limit", "1", "--trust"]);
    let line = "No mark: time limit exceeded in mine.py before firstMove was called\n";
    assert_eq!((ran.code, &*ran.stdout), (2, line));
    assert_eq!(fs::read_to_string(dir.path("loads")).unwrap(), "\n");
}

#[test]
#[ignore = "needs Python"]
fn a_page_or_a_notebook_is_said_to_be_read_as_plain_code() {
    let dir = TestDir::new();
    dir.write("pasted/text.html", format!("<pre>{}</pre>", python("").text()));
    dir.write("a.ipynb", json!({"cells": [{"source": [python("").text()]}]}).to_string());
    assert_no_mark(&dir, "pasted", "compile_error", &["text.html:1:", "read as plain Python"]);
    assert_no_mark(&dir, "a.ipynb", "compile_error", &["a.ipynb", "read as plain Python"]);
}

#[test]
fn a_folder_with_no_class_names_what_could_hold_one() {
    let dir = TestDir::new();
    let zip = b"PK\x03\x04\0";
    dir.write("zip/work.zip", zip).write("zip/test_game.py", "from game import TheXGame");
    dir.write("word/a.cpp", zip).write("hidden/.a.py", python("").text());
    dir.write("other/a.js", "class TheXGame { firstMove(b) { return 1 } }")
        .write("other/a.class", zip);
    fs::create_dir(dir.path("links")).unwrap();
    symlink("absent", dir.path("links/a.py")).unwrap();
    symlink("../hidden", dir.path("links/work")).unwrap();
    for (name, reason) in [
        ("zip", "no class TheXGame in test_game.py; work.zip was not opened"),
        ("word", "no C++, Java or Python file; a.cpp was not opened"),
        ("hidden", "no C++, Java or Python file"),
        ("other", "no C++, Java or Python file; a.js has firstMove"),
        ("links", "no C++, Java or Python file; a.py was not opened, and work was not opened"),
    ] {
        assert_no_mark(&dir, name, "compile_error", &[reason]);
    }
}

#[test]
fn a_listing_ends_with_the_count_of_those_that_have_no_mark() {
    let dir = TestDir::new();
    dir.write("a.py", "");
    let check = |flag| dir.check(&[&["a.py", "absent.py", flag], FEW].concat());
    let last_line = "2 submissions have no mark, and need a look.\n";
    assert!(check("--score").stdout.ends_with(last_line));
    assert!(check("--csv").stderr.ends_with(last_line));
    assert!(!check("--fresh").stdout.contains("no mark"));
}

#[test]
fn a_row_holds_no_traceback_of_a_tool_that_fails() {
    let dir = TestDir::new();
    let path = dir.replace_tool("python3", "echo Traceback; echo '  File'; exit 1");
    let mut command =
        dir.write("a.py", python("").text()).command(&[&["a.py", "--csv"], FEW].concat());
    let ran = dir.run(command.env("PATH", path));
    assert!(ran.stdout.ends_with("\"python3 does not work; install Python 3\"\r\n"), "{ran:?}");
    assert!(ran.code == 2 && ran.stderr.contains("Traceback"), "{ran:?}");
}
