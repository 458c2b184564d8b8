use std::{
    io::{BufRead, BufReader, Seek, SeekFrom, Write},
    process::Stdio,
};

use serde_json::json;

use crate::{
    Ran,
    boards::{layout, random_board},
    finish, program, xgame, xgame_with_input,
};

#[test]
fn boards_that_look_like_flags_are_boards() {
    for (words, answer) in [
        (&["----"][..], 2),
        (&["--XXX"], -1),
        (&["-X--"], 1),
        (&["-x--"], 1),
        (&["-"], -1),
        (&["--"], -1),
        (&["--", "----"], 2),
        (&["----", "--"], 2),
        (&["--", "--"], -1),
        (&["--", "-"], -1),
    ] {
        let ran = xgame(&[&["solve"], words].concat());
        assert_eq!((ran.code, ran.stdout, ran.stderr), (0, format!("{answer}\n"), String::new()));
        for call in [[&["solve", "--json"], words], [&["solve"], &[words, &["--json"]].concat()]] {
            assert_eq!(xgame(&call.concat()).json()["first_move"], answer, "{call:?}");
        }
    }
}

#[test]
fn a_mistyped_flag_is_a_flag_and_a_mistyped_board_is_a_board() {
    for flag in ["--jsno", "-j", "-json", "---json", "--xml", "--fiel=--", "--JSON"] {
        let ran = xgame(&["solve", flag, "----"]);
        assert_eq!(ran.code, 2, "{flag}");
        assert!(ran.stderr.contains("unexpected argument"), "{ran:?}");
    }
    for board in ["--o--", "-X-O-", "-- --", "--0", "---o", "—X-", "XXX", "", "-Xo"] {
        let ran = xgame(&["solve", board]);
        assert_eq!((ran.code, ran.stdout.as_str()), (1, ""), "{board}");
        assert!(ran.stderr.contains("line 1, column"), "{ran:?}");
    }
}

#[test]
fn wrong_calls_and_unreadable_files_exit_2() {
    for words in [&["--", "-", "-"][..], &["--file"], &["--file", "Cargo.toml", "---"]] {
        assert_eq!(xgame(&[&["solve"], words].concat()).code, 2, "{words:?}");
    }
    for path in ["no-such-file", "src", "-", "----"] {
        let ran = xgame(&["solve", "--file", path]);
        assert_eq!(ran.code, 2);
        assert!(ran.stderr.contains(&format!("cannot read {path}")), "{ran:?}");
    }
}

#[test]
fn a_lone_dash_says_that_it_is_not_standard_input() {
    let ran = xgame_with_input(&["solve", "-"], b"----\n");
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.lines().count()), (0, "-1\n", 1));
}

#[test]
fn input_gives_the_same_answers_in_every_encoding_and_with_any_line_ends() {
    let text = "\u{FEFF}# boards\r\n“----”,\r\n\r\n\u{A0}x---x-x-\t\r--XXX";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my boards.txt");
    for bytes in [
        text.as_bytes().to_vec(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"# caf\xE9\n----\nX---X-X-\n--XXX\n".to_vec(),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let from_file = xgame(&["solve", "--file", path.to_str().unwrap()]);
        for ran in [xgame_with_input(&["solve"], &bytes), from_file] {
            assert_eq!((ran.code, ran.stdout.as_str()), (0, "2\n1\n-1\n"));
        }
    }
}

#[test]
fn a_bad_line_prints_an_error_in_its_place_and_the_rest_are_answered() {
    let input = "----\n\n-–-\n--\n".as_bytes();
    let ran = xgame_with_input(&["solve"], input);
    assert_eq!((ran.code, ran.stdout.as_str()), (1, "2\nerror\n-1\n"));
    assert!(ran.stderr.contains("line 3, column 2: '–' (U+2013)"), "{ran:?}");
    assert!(ran.stderr.contains("count of boxes is lost"), "{ran:?}");

    let ran = xgame_with_input(&["solve", "--json"], input);
    let objects: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects[0], json!({"first_move": 2, "move": "2-3"}));
    assert!(objects[1]["error"].as_str().unwrap().starts_with("line 3"));
    assert_eq!(objects[2], json!({"first_move": -1, "move": null}));
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let mut child = program(&["solve"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, answer) in [("-\n", "-1"), ("----\r", "2"), ("\n---\r\n", "1")] {
        child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(finish(child).code, 0);
}

/// Over a megabyte of boards, which from a file is shared out among the cores.
fn many_boards() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |_| {
        let boxes = random.usize(1..70);
        let ends = ["\n", "\n", "\n", "\n", "\n", "\n", "\r\n", "\r", "\n\n", " # é\n"];
        random_board(&mut random, boxes, 20) + random.choice(ends).unwrap()
    };
    (0..35_000).map(line).collect()
}

#[test]
fn a_large_file_is_answered_as_a_pipe_is() {
    let text = many_boards();
    compare_files_with_pipes(&[format!("{text}-o-\n").into(), text.trim_end().into()]);
}

#[test]
#[ignore = "slow"]
fn a_large_file_is_answered_as_a_pipe_is_whatever_its_encoding_and_line_ends() {
    let text = many_boards();
    let mut inputs = vec![
        text.clone().into_bytes(),
        text.trim_end().into(),
        format!("\u{FEFF}{text}").into_bytes(),
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        [text.as_bytes(), b"# \xE9\n---\n"].concat(),
        format!("{text}-o-\n{text}XX").into_bytes(),
        format!("{text}{}\n{text}", "-".repeat(600_000)).into_bytes(),
    ];
    // Line ends, and the end of the file, on each side of the border between two chunks.
    inputs.extend((0..7).map(|shift| ("\n".repeat(shift) + &"----\r\n".repeat(174_762)).into()));
    compare_files_with_pipes(&inputs);
}

/// The second input is answered in JSON, and the others in text.
fn compare_files_with_pipes(inputs: &[Vec<u8>]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (case, input) in inputs.iter().enumerate() {
        std::fs::write(&file, input).unwrap();
        let flags: &[&str] = if case == 1 { &["solve", "--json"] } else { &["solve"] };
        let whole = |ran: Ran| (ran.code, ran.stdout, ran.stderr);
        let piped = whole(xgame_with_input(flags, input));
        let named = xgame(&[flags, &["--file", file.path().to_str().unwrap()]].concat());
        let redirected = finish(program(flags).stdin(file.reopen().unwrap()).spawn().unwrap());
        assert!(piped.1.lines().count() >= 35_000, "case {case}");
        assert!(whole(named) == piped && whole(redirected) == piped, "case {case}");
    }
}

#[test]
fn a_redirected_file_is_read_from_its_position_to_its_end() {
    let mut file = tempfile::tempfile().unwrap();
    write!(file, "{}", "----\n".repeat(300_000)).unwrap();
    for skipped in [0, 1] {
        file.seek(SeekFrom::Start(5 * skipped)).unwrap();
        let ran = finish(program(&["solve"]).stdin(file.try_clone().unwrap()).spawn().unwrap());
        assert!(ran.stdout == "2\n".repeat(300_000 - skipped as usize));
        assert_eq!(file.stream_position().unwrap(), 1_500_000);
    }
}

#[test]
fn answers_of_one_two_and_three_digits_are_printed_whole() {
    // Beside a run whose bits are all ones, a cut of the longer run cannot keep anything more.
    let input = [1, 9, 10, 99, 100].map(|extra| layout(&[127, 127 + extra]) + "\n").concat();
    let ran = xgame_with_input(&["solve"], input.as_bytes());
    assert_eq!(ran.stdout, "1\n9\n10\n99\n100\n");
}

#[test]
fn a_closed_pipe_ends_the_run_with_no_error() {
    let mut child = program(&["solve"]).stdin(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    while child.stdin.as_mut().unwrap().write_all(b"----\n").is_ok() {}
    let ran = finish(child);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for words in [&["solve", "----"][..], &["completions", "bash"], &["--help"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ran = finish(program(words).stdout(full).spawn().unwrap());
        assert_eq!(ran.code, 2);
        assert!(ran.stderr.contains("cannot write"), "{ran:?}");
    }
}

#[test]
fn the_completions_for_each_shell_list_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(xgame(&["completions", shell]).stdout.contains("json"), "{shell}");
    }
}
