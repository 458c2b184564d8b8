//! `xgame analyze` past its limits of time and size, on long games, and interrupted.

use serde_json::{Value, json};

use crate::analyze::{analyze, report};

/// It takes a search, but a short one.
const MIDDLING: &str = "------------X----X----------------------X---------X----------------X-----";

fn bounds(found: &Value) -> [i128; 2] {
    ["low", "high"].map(|end| found["margin_bounds"][end].as_str().unwrap().parse().unwrap())
}

/// Flags that play these single boxes. One word would be too long for some systems.
fn one_box_moves(boxes: impl Iterator<Item = usize>) -> Vec<String> {
    let moves: Vec<String> = boxes.map(|number| number.to_string()).collect();
    moves.chunks(10_000).map(|part| format!("--moves={}", part.join(","))).collect()
}

fn words<'a>(first: &[&'a str], rest: &'a [String]) -> Vec<&'a str> {
    first.iter().copied().chain(rest.iter().map(String::as_str)).collect()
}

#[test]
fn a_search_out_of_time_gives_bounds_and_no_margin() {
    let (code, found) = analyze(&[MIDDLING, "--time-limit", "0", "--all-moves"]);
    assert_eq!((code, &found["stopped"], &found["outcome"]), (3, &json!("time"), &json!("win")));
    assert!(
        ["margin", "best_line", "moves"].iter().all(|name| found.get(name) == Some(&Value::Null))
    );
    let [low, high] = bounds(&found);
    let [margin, _] = bounds(&analyze(&[MIDDLING, "--memory", "1", "--threads", "3"]).1);
    assert!(0 < low && low <= margin && margin <= high);
    let winning = found["winning_move"].as_str().unwrap();
    assert!(bounds(&analyze(&[MIDDLING, "--moves", winning]).1)[0] >= low);

    let text = report(&[MIDDLING, "--time-limit", "0"]);
    assert!(text.contains("Proved bounds") && text.contains("ran out of time"));
    assert!(text.contains(&format!("the move {winning}, Player 1 makes it at least +{low}.")));
}

#[test]
fn with_no_time_a_short_game_is_still_reviewed() {
    let (_, found) = analyze(&[MIDDLING, "--time-limit", "0", "--moves", "1-12"]);
    assert_eq!(found["played"][0]["threw_game"], true);
}

#[test]
fn the_search_takes_runs_that_fit_in_500_boxes_and_no_more() {
    let singles = "-X".repeat(250);
    let (code, found) = analyze(&[&singles, "--all-moves"]);
    assert_eq!((code, found["moves"].as_array().unwrap().len()), (0, 250));

    assert_eq!(analyze(&["--runs=200,190,108", "--time-limit=0"]).1["stopped"], "time");
    assert_eq!(analyze(&["--runs=200,190,109", "--time-limit=0"]).1["stopped"], "size");
    assert!(report(&["--runs=200,190,109"]).contains("only runs that fit in 500 boxes"));
}

#[test]
fn a_board_past_the_size_limit_gets_what_is_proved() {
    let (code, found) = analyze(&["--runs", "200,190,180"]);
    assert_eq!((code, &found["stopped"], &found["margin"]), (3, &json!("size"), &Value::Null));
    assert_eq!(found["outcome"], "win");
    assert!(found["winning_move"].is_string() && found["winning_move"] == found["sound_move"]);
    let (_, lost) = analyze(&["--runs", "200,200,190,190"]);
    assert!(lost["outcome"] == "loss" && lost["winning_move"].is_null());
    assert!(lost["sound_move"].is_string());

    // Two moves bring it within the limit, but what they cost is past it.
    let (code, found) = analyze(&["--runs", "600,1,1", "--moves", "1,2-599"]);
    assert_eq!((code, &found["margin"]), (3, &json!("-592")));
    assert_eq!(found["played"][0]["cost"], Value::Null);
    assert_eq!(found["played"][0]["threw_game"], true);

    let text = report(&[&"-X--X---X".repeat(3000)]);
    assert!(text.contains("digits)") && text.contains("40 digits are shortened"));
}

#[test]
fn past_the_size_limit_the_simplest_shapes_are_exact() {
    for (runs, margin) in [("1001", "500"), ("500,500", "-500")] {
        let (code, found) = analyze(&["--runs", runs]);
        assert_eq!((code, &found["margin"]), (0, &json!(margin)));
    }
    assert!(report(&[&"-X".repeat(1000)]).contains("985 turns not shown"));
}

#[test]
fn a_list_of_every_move_that_is_left_out_is_said_to_be() {
    for (words, reason) in [
        (["--runs=1001", "--time-limit=60"], "the search takes only"),
        ([MIDDLING, "--time-limit=0"], "the search ran out of time"),
    ] {
        let text = report(&[words[0], words[1], "--all-moves"]);
        assert!(text.contains(&format!("Every move The list is left out: {reason}")), "{text}");
        assert!(!report(&words).contains("Every move The"));
    }
}

#[test]
fn what_is_not_proved_is_said_to_be_unknown() {
    let words = ["--runs", "900000,230,220", "--moves", "1,2-899750"];
    let (_, found) = analyze(&words);
    assert_eq!([&found["outcome"], &found["winning_move"]], [&Value::Null; 2]);
    let text = report(&words);
    assert!(text.contains("the outcome is not known") && text.contains("other moves did is not"));
}

#[test]
fn text_shortens_long_tables_and_numbers_and_says_so() {
    let moves = one_box_moves(1..=1000);
    let text = report(&words(&["--runs=1003"], &moves));
    assert!(text.contains("... 970 turns not shown; see --json ... 986 2 986 "), "{text}");
    assert!(text.contains("(301 digits)") && text.contains("more than 40 digits are shortened"));
    assert!(text.len() < 8000);

    let lengths: Vec<String> = (1..=300).map(|length| length.to_string()).collect();
    assert!(!report(&["----"]).contains("shortened"));
    assert!(report(&["--runs", &lengths.join(",")]).contains("270 runs not shown"));
}

#[test]
fn json_of_a_long_game_has_every_move_and_the_latest_numbers_whole() {
    let (code, found) = analyze(&words(&["--runs=5002"], &one_box_moves(1..=5000)));
    let played = found["played"].as_array().unwrap();
    assert_eq!((code, &found["stopped"], played.len()), (3, &json!("size"), 5000));
    assert_eq!(played[4999]["margin"], found["margin"]);
    assert_eq!(found["margin"].as_str().unwrap().len(), 1506);
    // A number of turn 3,000 has 900 digits, and one of turn 4,000 has 1,200.
    assert!(played[3000]["margin"].is_string() && played[4000]["margin"].is_null());
    assert!(played.iter().all(|played| played["best"].is_string()));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn forty_thousand_moves_fit_in_100_megabytes() {
    let moves = one_box_moves(1..=40_000);
    for form in [&[][..], &["--json"]] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -d 100000 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_xgame")]);
        let ran =
            shell.args(["analyze", "--runs=100000"]).args(form).args(&moves).output().unwrap();
        assert!(matches!(ran.status.code(), Some(0 | 3)), "{:?}", ran.status);
        assert!((1000..20_000_000).contains(&ran.stdout.len()));
    }
}

/// To review all of it takes minutes.
fn long_game_of_many_runs() -> Vec<String> {
    let mut flags = one_box_moves((0..25_000).rev().map(|pair| 5 * pair + 1));
    flags.push(format!("--runs={}", "1,2,".repeat(25_000)));
    flags
}

#[test]
fn the_deadline_ends_a_long_review() {
    let (code, found) = analyze(&words(&["--time-limit=0"], &long_game_of_many_runs()));
    assert_eq!((code, &found["stopped"]), (3, &json!("time")));
    assert_is_reviewed_only_at_its_end(&found);
}

/// Each move is there, but only the latest have been judged.
fn assert_is_reviewed_only_at_its_end(found: &Value) {
    assert_eq!(found["played"].as_array().unwrap().len(), 25_000);
    assert_eq!(found["played"][0].get("threw_game"), Some(&Value::Null));
    assert!(found["played"][24_999]["threw_game"].is_boolean());
}

#[cfg(unix)]
mod signals {
    use std::{
        io::{BufRead, BufReader, Read, Write},
        process::{Child, Command, Stdio},
    };

    use super::*;
    use crate::{boards::layout, finish, program};

    /// With these flags, only a signal ends the work on this board.
    const HARD: [usize; 9] = [55, 52, 64, 18, 99, 84, 30, 1, 89];
    const SLOWLY: [&str; 6] =
        ["analyze", "--json", "--all-moves", "--threads=1", "--memory=1", "--time-limit=86400"];

    fn send(signal: &str, child: &Child) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends a signal as soon as the program listens for SIGTERM, which it does after SIGINT.
    /// Only Linux shows when that is.
    #[cfg(target_os = "linux")]
    fn interrupted(signal: &str, words: &[&str]) -> Value {
        const SIGTERM_BIT: u64 = 1 << 14;
        // After a signal the program does not wait long for a pipe's reader, who may be slow.
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut child = program(words).stdout(output.reopen().unwrap()).spawn().unwrap();
        let listens = |id: u32| {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() & SIGTERM_BIT != 0
        };
        while !listens(child.id()) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        send(signal, &child);
        assert_eq!(finish(child).code, 3);
        let found: Value = std::fs::read_to_string(output).unwrap().parse().unwrap();
        assert_eq!(found["stopped"], "interrupt");
        found
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn ctrl_c_gives_what_is_known() {
        let found = interrupted("INT", &words(&SLOWLY, &[layout(&HARD)]));
        assert_eq!((found.get("moves"), &found["outcome"]), (Some(&Value::Null), &json!("win")));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn sigterm_ends_a_long_review() {
        let found = interrupted("TERM", &words(&["analyze", "--json"], &long_game_of_many_runs()));
        assert_is_reviewed_only_at_its_end(&found);
    }

    /// Interrupts a batch once it has answered its first board, with its input still open.
    fn rest_of_interrupted_batch(input: &str) -> (i32, String) {
        let mut child = program(&SLOWLY).stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        let (mut output, mut rest) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut String::new()).unwrap();
        send("INT", &child);
        output.read_to_string(&mut rest).unwrap();
        (finish(child).code, rest)
    }

    #[test]
    fn ctrl_c_ends_a_batch_after_what_is_known_of_its_current_board() {
        let (code, rest) = rest_of_interrupted_batch(&format!("----\n{}\n----\n", layout(&HARD)));
        assert_eq!((code, &rest.parse::<Value>().unwrap()["stopped"]), (3, &json!("interrupt")));
    }

    #[test]
    fn ctrl_c_ends_a_wait_for_input() {
        assert_eq!(rest_of_interrupted_batch("----\n"), (3, String::new()));
        assert_eq!(rest_of_interrupted_batch("-o-\n"), (1, String::new()));
    }

    #[test]
    fn ctrl_c_ends_a_wait_for_a_reader() {
        let mut child = program(&["analyze", "--json", "--runs=900000,9"]).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send("INT", &child);
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}
