//! `--command`, with shell scripts around `xgame solve`.

use std::fs;

use serde_json::json;

use crate::desk::{Desk, FEW, MANY, assert_accepted, assert_fails};

/// Runs only in bulk, and is the smallest board of its kind.
const ORDINARY: &str = "X--XX-X";

/// Reads all its input before it answers, and does `action` if that has the ordinary board.
fn answers_at_the_end(action: &str) -> String {
    format!(
        r#"cat > "$TMPDIR/in"
        if grep -qx -- {ORDINARY} "$TMPDIR/in"; then {action}; fi
        "$XGAME" solve < "$TMPDIR/in""#
    )
}

/// Answers wrongly on the boards that match `pattern`.
fn wrong_on(pattern: &str) -> String {
    format!(r#"sed -E 's/{pattern}/!/' | "$XGAME" solve 2>/dev/null | sed 's/error/99/'"#)
}

#[test]
fn a_program_that_answers_only_at_the_end_does_not_deadlock() {
    let ran = Desk::new().judge_script(&answers_at_the_end(":"), &[]);
    assert!(assert_accepted(&ran) > 239_942 + 50_000);
}

#[test]
fn a_hang_a_crash_or_a_miscount_is_placed_by_halving() {
    let desk = Desk::new();
    for (action, verdict) in [
        ("sleep 600", "time_limit"),
        ("kill -SEGV $$", "runtime_error"),
        ("trap 'exit 3' EXIT", "runtime_error"),
        ("exit 0", "wrong_answer"),
        ("trap 'echo 1' EXIT", "wrong_answer"),
    ] {
        let ran = desk.judge_script(&answers_at_the_end(action), &[]);
        assert_eq!(assert_fails(&ran, verdict, 7), ORDINARY);
    }
}

#[test]
fn an_extra_line_is_blamed_on_its_own_board() {
    let script = format!(r#"sed '/^{ORDINARY}$/p' | "$XGAME" solve"#);
    assert_eq!(assert_fails(&Desk::new().judge_script(&script, &[]), "wrong_answer", 7), ORDINARY);
}

#[test]
fn the_json_has_the_promised_fields() {
    let ran = Desk::new().judge_script(&wrong_on("^----$"), FEW);
    let promised = json!({
        "verdict": "wrong_answer", "board": "----", "expected": 2, "got": 99, "smallest": true,
        "boards_run": 2, "boards_total": 3,
    });
    assert_eq!((ran.code, ran.json()), (1, promised));
}

#[test]
fn a_failure_at_50_boxes_only_is_a_smallest() {
    assert_fails(&Desk::new().judge_script(&wrong_on("^.{50}$"), &[]), "wrong_answer", 50);
}

#[test]
fn a_failure_on_a_random_layout_is_shrunk() {
    let ran = Desk::new().judge_script(&wrong_on("XX-{9}XXX-{11}XX"), &[]);
    assert_eq!(assert_fails(&ran, "wrong_answer", 27), "XX---------XXX-----------XX");
}

#[test]
fn a_program_that_answers_only_its_first_board_is_not_blamed_for_the_rest() {
    let desk = Desk::new().with_many_boards();
    let ran = desk.judge_script(r#"read -r board; exec "$XGAME" solve "$board""#, MANY);
    assert_eq!(assert_accepted(&ran), 502);
}

#[test]
fn spaces_and_blank_lines_around_answers_are_ignored() {
    let script = r#"printf '\n  %s \r\n\n' $("$XGAME" solve); echo debug >&2"#;
    assert_accepted(&Desk::new().judge_script(script, FEW));
}

#[test]
fn whatever_a_program_prints_gets_a_verdict() {
    let desk = Desk::new();
    for (script, verdict, got) in [
        ("yes", "wrong_answer", json!("y\ny")),
        ("true", "wrong_answer", json!(null)),
        (r"printf '\377\033[2J'", "wrong_answer", json!("\u{FFFD}\u{1B}[2J")),
        ("echo 99999999999999999999", "wrong_answer", json!("99999999999999999999")),
        ("cat /dev/zero", "time_limit", json!(null)),
        ("yes >&2", "time_limit", json!(null)),
        ("exec <&- >&- 2>&-; sleep 600", "time_limit", json!(null)),
    ] {
        let limit = if verdict == "time_limit" { "0.2" } else { "60" };
        let ran = desk.judge_script(script, &["--boards", "few", "--time-limit", limit]);
        assert_fails(&ran, verdict, 1);
        assert_eq!(ran.json()["got"], got);
        let text = desk.check(&["--command", "sh 'my script'", "--time-limit", limit]).stdout;
        assert!(text.len() < 3000 && !text.contains(['\u{1B}', '\0']), "{text:?}");
    }
}

#[test]
fn the_memory_of_a_programs_children_counts() {
    let script = "held=$(head -c 100000000 /dev/zero | tr '\\0' a); sleep 600";
    let flags = ["--memory", "50", "--time-limit", "100"];
    assert_fails(&Desk::new().judge_script(&format!("({script}); :"), &flags), "memory_limit", 1);
}

#[test]
fn the_budget_ends_a_slow_run_with_true_counts_and_heavy_boards_among_them() {
    let desk = Desk::new();
    let script = r#"while read -r board; do
        sleep 0.5; echo "$board" >> seen; "$XGAME" solve "$board"
    done"#;
    let ran = desk.judge_script(script, &["--budget", "10", "--time-limit", "60"]);
    assert_eq!((ran.code, &ran.json()["verdict"]), (0, &json!("passed_so_far")));
    let seen = fs::read_to_string(desk.path("seen")).unwrap();
    assert!(seen.lines().any(|board| board == "-".repeat(50)), "{seen}");
    // A board may be cut off between being noted and being answered, once in each of three stages.
    let (seen, run) = (seen.lines().count() as u64, ran.json()["boards_run"].as_u64().unwrap());
    assert!((run..=run + 3).contains(&seen), "{seen} seen, {ran:?}");
}

#[test]
fn a_hang_is_not_missed_because_the_budget_ends_during_it() {
    let ran = Desk::new().judge_script("sleep 600", &["--budget", "1", "--time-limit", "1.5"]);
    assert_fails(&ran, "time_limit", 1);
}

#[test]
fn a_program_that_stops_after_one_board_is_told_so() {
    let command = r#"sh -c 'read -r board; exec "$XGAME" solve "$board"'"#;
    let ran = Desk::new().check(&["--command", command, "--budget", "5"]);
    assert!(ran.code == 0 && ran.stdout.contains("read to the end of its input"), "{ran:?}");
}

#[test]
fn a_failure_stands_when_the_budget_ends_the_hunt() {
    let script = r#"read -r board
        if [ ${#board} = 50 ]; then : > failed; echo 99; exit; fi
        if [ -e failed ]; then sleep 600; fi
        (echo "$board"; cat) | "$XGAME" solve"#;
    let ran = Desk::new().judge_script(script, &["--budget", "10", "--time-limit", "600"]);
    let found = ran.json();
    assert_eq!((ran.code, &found["verdict"]), (1, &json!("wrong_answer")));
    assert_eq!((&found["got"], &found["smallest"]), (&json!(99), &json!(false)));
}

#[test]
fn the_report_says_why() {
    let desk = Desk::new();
    for (board, answer, shown) in [
        ("-----", "3", "opening   --#--"),
        ("-----", "3", "length 3 wins too, but is not the shortest"),
        ("----", "1", "No opening of length 1 wins"),
        ("--X--", "1", "No opening wins: the nim-sum is 2 ^ 2 = 0"),
        ("--", "2", "ends the game"),
        ("----", "two", "must be an integer"),
        (&"-".repeat(1000), "1", "at most 50 boxes"),
    ] {
        let command = format!("echo {answer}");
        let ran = desk.write("one", board).check(&["--command", &command, "--boards", "one"]);
        assert!(ran.code == 1 && ran.stdout.contains(shown), "{ran:?}");
    }
}
