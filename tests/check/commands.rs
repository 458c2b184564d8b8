//! `--command`, with shell scripts around `xgame solve`.

use std::{fs, thread};

use serde_json::json;

use crate::test_dir::{FEW, MANY, TIMED, TestDir, assert_accepted, assert_fails, assert_fails_on};

const ALIKE: &[&str] = &["--boards", "alike"];
const ALIKE_COUNT: u64 = 20_000;

/// Writes `alike`: boards of 50 boxes whose answer is -1, so that a script can answer them with no
/// second process. Returns the one odd board, which first runs in a shared process.
fn write_boards_alike(dir: &TestDir) -> String {
    let [usual, odd] = ["-X-", "X-X"].map(|start| format!("{start:X<50}"));
    dir.write("alike", format!("{usual}\n").repeat(ALIKE_COUNT as usize - 1) + &odd);
    let head = dir.check(&[ALIKE, &["--list-boards", "3000"]].concat()).stdout;
    assert!(head.contains(&usual) && !head.contains(&odd));
    odd
}

/// Reads all its input before it answers, and does `action` if that has the odd board.
fn answers_at_the_end(action: &str) -> String {
    format!(
        r#"count=0 has_odd=false
        while read -r board; do count=$((count + 1)); case $board in X*) has_odd=true; esac; done
        if $has_odd; then {action}; fi
        while [ $count != 0 ]; do echo -1; count=$((count - 1)); done"#
    )
}

/// Answers wrongly on the boards that match `pattern`.
fn wrong_on(pattern: &str) -> String {
    format!(r#"sed -E 's/{pattern}/!/' | "$XGAME" solve 2>/dev/null | sed 's/error/99/'"#)
}

#[test]
#[ignore = "starts thousands of processes"]
fn a_program_that_answers_only_at_the_end_does_not_deadlock() {
    let dir = TestDir::new();
    write_boards_alike(&dir);
    assert_eq!(assert_accepted(&dir.judge_script(&answers_at_the_end(":"), ALIKE)), ALIKE_COUNT);
}

#[test]
#[ignore = "starts thousands of processes"]
fn a_hang_a_crash_or_a_miscount_is_placed_on_its_own_board() {
    let dir = TestDir::new();
    let odd = write_boards_alike(&dir);
    for (action, verdict) in [
        ("sleep 600", "time_limit"),
        ("trap 'kill -SEGV $$' EXIT", "runtime_error"),
        ("exit 0", "wrong_answer"),
    ] {
        let ran = dir.judge_script(&answers_at_the_end(action), &[ALIKE, TIMED].concat());
        assert_eq!(assert_fails_on(&ran, verdict, 50), odd);
    }
}

#[test]
#[ignore = "starts thousands of processes"]
fn an_extra_line_is_blamed_on_its_own_board() {
    let dir = TestDir::new();
    let odd = write_boards_alike(&dir);
    let script = "while read -r board; do echo -1; case $board in X*) echo -1; esac; done";
    assert_eq!(assert_fails_on(&dir.judge_script(script, ALIKE), "wrong_answer", 50), odd);
}

#[test]
fn the_json_has_the_promised_fields() {
    let ran = TestDir::new().judge_script(&wrong_on("^----$"), FEW);
    let promised = json!({
        "verdict": "wrong_answer", "board": "----", "expected": 2, "got": 99, "smallest": true,
        "boards_run": 2, "boards_fresh": 2, "boards_total": 3,
    });
    assert_eq!((ran.code, ran.json()), (1, promised));
}

#[test]
#[ignore = "starts thousands of processes"]
fn a_program_that_answers_only_its_first_board_is_not_blamed_for_the_rest() {
    let dir = TestDir::new();
    dir.write("same", "-\n".repeat(3100));
    let ran = dir.judge_script("read -r board; echo -1", &["--boards", "same"]);
    assert_eq!(assert_accepted(&ran), 3100);
}

#[test]
fn the_whole_line_is_the_answer() {
    let dir = TestDir::new();
    let gap = " ".repeat(600);
    for script in [
        format!(r#""$XGAME" solve | sed 's/$/{gap}junk/'"#),
        r#"echo $("$XGAME" solve)"#.into(),
        r#""$XGAME" solve | tr -d '\n'"#.into(),
    ] {
        assert_fails(&dir.judge_script(&script, FEW), "wrong_answer", 1);
        let report = dir.check(&["--command", "sh 'my script'", "--boards", "few"]).stdout;
        assert!(report.contains("one line for each board, with one integer"), "{report}");
    }
    assert_accepted(
        &dir.judge_script(&format!(r#""$XGAME" solve | sed 's/.*/{gap}&{gap}/'"#), FEW),
    );
}

#[test]
#[ignore = "starts thousands of processes"]
fn fresh_gives_every_board_a_process() {
    let dir = TestDir::new();
    dir.write("same", "-\n".repeat(3100));
    for (flags, fresh) in [(&[][..], 3000), (&["--fresh"], 3100)] {
        let script = "while read -r board; do echo -1; done";
        let ran = dir.judge_script(script, &[&["--boards", "same"], flags].concat());
        assert_eq!((assert_accepted(&ran), &ran.json()["boards_fresh"]), (3100, &json!(fresh)));
    }
}

#[test]
fn a_command_that_fails_beside_a_copy_of_itself_is_tried_again_alone() {
    let dir = TestDir::new();
    // It fails once, as if it had found another copy's lock.
    let script = r#"read -r board; [ "$board" = ---- ] && mkdir lock && exit 1
        (echo "$board"; cat) | "$XGAME" solve"#;
    let ran = dir.judge_script(script, &[FEW, &["--fresh"]].concat());
    assert!(dir.path("lock").exists());
    if thread::available_parallelism().unwrap().get() > 1 {
        assert_accepted(&ran);
    } else {
        assert_fails(&ran, "runtime_error", 4);
    }
}

#[test]
fn spaces_and_blank_lines_around_answers_are_ignored() {
    let script = r#"printf '\n  %s \r\n\n' $("$XGAME" solve); echo debug >&2"#;
    assert_accepted(&TestDir::new().judge_script(script, FEW));
}

#[test]
fn whatever_a_program_prints_gets_a_verdict() {
    let dir = TestDir::new();
    for (script, verdict, got) in [
        ("yes", "wrong_answer", json!("y\ny")),
        ("true", "wrong_answer", json!(null)),
        (r"printf '\377\033[2J'", "wrong_answer", json!("\u{FFFD}\u{1B}[2J")),
        ("echo 99999999999999999999", "wrong_answer", json!("99999999999999999999")),
        ("cat /dev/zero", "time_limit", json!(null)),
        ("yes >&2", "time_limit", json!(null)),
        ("exec <&- >&- 2>&-; sleep 600", "time_limit", json!(null)),
    ] {
        let limit = if verdict == "time_limit" { "0.05" } else { "60" };
        let flags = ["--boards", "few", "--time-limit", limit];
        let ran = dir.judge_script(script, &flags);
        assert_fails(&ran, verdict, 1);
        assert_eq!(ran.json()["got"], got);
        let text = dir.check(&[&["--command", "sh 'my script'"][..], &flags].concat()).stdout;
        assert!(text.contains("on a board of 1 box"), "{text:?}");
        assert!(text.len() < 3000 && !text.contains(['\u{1B}', '\0']), "{text:?}");
    }
}

#[test]
fn the_memory_of_a_programs_children_counts() {
    let script = "held=$(head -c 30000000 /dev/zero | tr '\\0' a); sleep 600";
    let flags = ["--memory", "15", "--time-limit", "100", "--boards", "few"];
    assert_fails(
        &TestDir::new().judge_script(&format!("({script}); :"), &flags),
        "memory_limit",
        1,
    );
}

#[test]
fn the_budget_ends_a_slow_run_with_true_counts() {
    let dir = TestDir::new().with_many_boards();
    // No machine starts the 7,000 programs that this needs within the budget.
    let script = r#"while read -r board; do echo "$board" >> seen; "$XGAME" solve "$board"; done"#;
    let ran = dir.judge_script(script, &[MANY, &["--budget", "1", "--time-limit", "60"]].concat());
    assert_eq!((ran.code, &ran.json()["verdict"]), (0, &json!("passed_so_far")));
    let seen = fs::read_to_string(dir.path("seen")).unwrap();
    // Two boards test the format, and one may be stopped between being noted and being answered.
    let (seen, run) = (seen.lines().count() as u64, ran.json()["boards_run"].as_u64().unwrap());
    assert!((run..=run + 3).contains(&seen), "{seen} seen, {ran:?}");
}

#[test]
#[ignore = "waits for the budget to run out"]
fn answers_that_come_together_as_the_budget_ends_all_count() {
    let dir = TestDir::new();
    dir.write("same", "-\n".repeat(500_000));
    // Given a batch, it sleeps past the budget, writes five answers and half a sixth, and hangs.
    let script = r#"case $(wc -l | tr -d ' ') in
        1) echo >> fresh; echo -1 ;;
        2) ;;
        *) sleep $(cat budget); : > batch
           printf '%s\n%s\n%s\n%s\n%s\n-' -1 -1 -1 -1 -1; sleep 600 ;;
        esac"#;
    // On a busy machine the budget can end before the batch begins, and so it is raised.
    let ran = ["1", "3", "9"].into_iter().find_map(|budget| {
        dir.write("fresh", "").write("budget", budget);
        let ran = dir.judge_script(script, &["--boards", "same", "--budget", budget]);
        dir.path("batch").exists().then_some(ran)
    });
    let ran = ran.expect("the batch never began");
    let fresh = fs::read_to_string(dir.path("fresh")).unwrap().lines().count();
    assert_eq!((ran.code, &ran.json()["boards_run"]), (0, &json!(fresh + 5)), "{ran:?}");
}

#[test]
#[ignore = "waits for a time limit"]
fn a_board_that_has_begun_runs_on_past_the_budget() {
    let ran = TestDir::new().judge_script("sleep 600", &["--budget", "1", "--time-limit", "1.5"]);
    assert_fails(&ran, "time_limit", 1);
}

#[test]
#[ignore = "waits for the budget to run out"]
fn a_program_that_stops_after_one_board_is_told_so() {
    let dir = TestDir::new();
    dir.write("same", "-\n".repeat(500_000));
    let command = "sh -c 'read -r board; echo -1'";
    let ran = dir.check(&["--command", command, "--boards", "same", "--budget", "10"]);
    assert!(ran.code == 0 && ran.stdout.contains("read to the end of its input"), "{ran:?}");
}
