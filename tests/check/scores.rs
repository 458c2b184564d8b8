//! `--score`: the mark of one solution.

use std::{
    process::{Command, Stdio},
    thread,
};

use serde_json::json;

use crate::{
    solutions::{Language, cpp, java, per_language, python, right_ones},
    test_dir::{FEW, RIGHT, TestDir, assert_cannot_judge, assert_fails_on},
};

#[test]
fn a_score_counts_the_first_200_boards_and_does_not_stop_at_a_failure() {
    let ran = TestDir::new().judge_script("echo -1", &["--score"]);
    let scored = json!({
        "verdict": "wrong_answer", "board": "---", "expected": 1, "got": -1, "smallest": true,
        "boards_run": 200, "boards_fresh": 200, "boards_total": 200,
        "boards_passed": 30, "faults": {"wrong_answer": 170}, "reason": "wrong answer on 170",
    });
    assert_eq!((ran.code, ran.json()), (1, scored));
}

#[test]
fn a_score_is_one_line_with_the_count_of_each_kind_of_fault() {
    let dir = TestDir::new();
    dir.write("five", "-\n--\n---\n----\n-----").write("right", RIGHT);
    dir.write("mixed", "read -r board; [ $board = -- ] && exit 3; echo 1");
    let mixed = "2 of 5: wrong answer on 2, runtime error on 1\n";
    for (command, code, line) in [("sh right", 0, "5 of 5\n"), ("sh mixed", 1, mixed)] {
        for flags in [&[][..], &["--fresh"]] {
            let ran = dir
                .check(&[&["--command", command, "--score", "--boards", "five"], flags].concat());
            assert_eq!((ran.code, &*ran.stdout), (code, line), "{ran:?}");
        }
    }
}

#[test]
fn a_budget_that_ends_before_the_last_board_gives_no_mark() {
    let script = format!("sleep 1; {RIGHT}");
    for format in [&[][..], &["--json"]] {
        let flags = [&["--command", "sh slow", "--score", "--budget", "0.5"], format].concat();
        let dir = TestDir::new();
        // With more boards than any machine has cores, some cannot start in time.
        dir.write("slow", &script).write("boards", "-\n".repeat(5000));
        let ran = dir.check(&[&flags[..], &["--boards", "boards"]].concat());
        assert_cannot_judge(&ran, "the budget ended before every board was judged");
    }
}

#[test]
fn an_interrupt_gives_no_mark_to_the_solution_that_it_cuts_short() {
    let dir = TestDir::new();
    dir.write("stop", "read -r judge < judge; kill -s INT $judge; sleep 600");
    let mut shell = Command::new("sh");
    let line = "echo $$ > judge; exec \"$0\" check --command 'sh stop' --csv --time-limit 900";
    shell.args(["-c", line, env!("CARGO_BIN_EXE_xgame")]).current_dir(dir.path(""));
    let ran = dir.run(shell.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let row = r#""sh stop","","","","","","","","interrupted""#;
    assert_eq!((ran.code, ran.stdout.lines().nth(1)), (2, Some(row)), "{ran:?}");
}

#[test]
fn a_command_whose_copies_clash_over_a_file_loses_nothing() {
    let dir = TestDir::new();
    // With a core for each, the first copy keeps the lock until a second has run into it.
    let has_copies = thread::available_parallelism().unwrap().get() > 1;
    let script = format!(
        r#"mkdir lock || {{ : > clashed; exit 1; }}
        while {has_copies} && [ ! -e clashed ]; do sleep 0.01; done
        "$XGAME" solve; rmdir lock"#
    );
    let ran = dir.judge_script(&script, &[FEW, &["--score"]].concat());
    assert_eq!((ran.code, &ran.json()["boards_passed"]), (0, &json!(3)), "{ran:?}");
    assert_eq!(dir.path("clashed").exists(), has_copies);
}

#[test]
fn a_failure_is_not_called_smallest_if_the_mark_left_out_a_smaller_board() {
    let script = r#"read -r board; [ ${#board} = 20 ] && echo 99 || "$XGAME" solve -- "$board""#;
    let ran = TestDir::new().judge_script(script, &["--score"]);
    assert_fails_on(&ran, "wrong_answer", 20);
    assert_eq!(ran.json()["smallest"], false);
}

#[test]
#[ignore = "needs Python"]
fn a_time_out_costs_only_its_own_board() {
    let solution = python("if len(board) == 4: time.sleep(600)").before("import time");
    let ran = TestDir::new().report(&solution, &[FEW, &["--score", "--time-limit", "2"]].concat());
    assert_eq!((ran.code, &*ran.stdout), (1, "2 of 3: time limit exceeded on 1\n"));
}

#[test]
#[ignore = "needs Python"]
fn a_mark_repeats_though_it_depends_on_the_order_of_a_set() {
    let dir = TestDir::new();
    let solution = python("best = int(next(iter({str(n) for n in range(1000)})))");
    let answer = || dir.judge(&solution, &[FEW, &["--score"]].concat()).json()["got"].take();
    assert_eq!([answer(), answer()], [answer(), answer()]);
}

#[test]
#[ignore = "needs Python"]
fn a_terminal_shows_whose_mark_is_under_way() {
    let dir = TestDir::new();
    dir.write("a.py", python("").text());
    let mut terminal = Command::new("python3");
    terminal.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])", env!("CARGO_BIN_EXE_xgame")]);
    terminal.args(["check", "--score", "a.py", "a.py"]).args(FEW).current_dir(dir.path(""));
    let screen = terminal.env("TERM", "xterm").stdin(Stdio::null()).output().unwrap().stdout;
    let screen = String::from_utf8_lossy(&screen);
    assert!(screen.contains("[2/2] Marking") && screen.contains("/3"), "{screen}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn full_marks_stay_when_the_full_check_finds_a_fault() {
    let dir = TestDir::new();
    let solution = cpp(r#"best += board == "-X--X---X----";"#);
    let ran = dir.judge(&solution, &["--score"]);
    assert_eq!(ran.code, 1);
    let found = ran.json();
    assert_eq!(
        (&found["verdict"], &found["board"]),
        (&json!("wrong_answer"), &json!("-X--X---X----"))
    );
    assert_eq!(found["reason"], "wrong answer in the full check, on -X--X---X----");
    assert_eq!((&found["boards_passed"], &found["boards_total"]), (&json!(200), &json!(200)));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_mark_comes_with_its_warnings() {
    let dir = TestDir::new();
    let solution = cpp("").before("int sign(int n) { if (n > 0) return 1; }");
    let text = dir.report(&solution, &[FEW, &["--score"]].concat()).stdout;
    assert!(text.starts_with("3 of 3\n") && text.contains("-Wreturn-type"), "{text}");
    let listing = dir.check(&[FEW, &["--score", "mine.cpp", "mine.cpp"]].concat()).stdout;
    assert_eq!(listing.matches("-Wreturn-type").count(), 2, "{listing}");
    assert!(dir.report(&solution, &[FEW, &["--csv"]].concat()).stderr.contains("-Wreturn-type"));
}

per_language!(a_score_ranks_a_near_miss_above_a_constant_answer: cpp, python);
fn a_score_ranks_a_near_miss_above_a_constant_answer(language: Language) {
    let dir = TestDir::new();
    let right = language.among(right_ones()).remove(0);
    let constant = language.among([cpp("best = -1;"), python("best = -1")]).remove(0);
    let [tie, same] = ["tie", "same"].map(|name| format!("{name}-{}", right.file()));
    dir.write(&tie, right.text().replace("length < empty", "length <= empty"));
    let ran = dir.write(&same, constant.text()).check(&["--score", &same, &tie]);
    let lines =
        format!("{same}  30 of 200: wrong answer on 170\n{tie}   187 of 200: wrong answer on 13\n");
    assert_eq!((ran.code, ran.stdout), (1, lines));
}

#[test]
#[ignore = "needs Java"]
fn a_java_score_goes_on_after_a_crash() {
    let ran =
        TestDir::new().report(&java("assert board.length() != 4;"), &[FEW, &["--score"]].concat());
    assert_eq!((ran.code, &*ran.stdout), (1, "2 of 3: runtime error on 1\n"));
}

per_language!(code_that_ran_and_failed_every_board_gets_0_and_the_cause: cpp, java, python);
fn code_that_ran_and_failed_every_board_gets_0_and_the_cause(language: Language) {
    let (solution, cause) = match language {
        Language::Cpp => (cpp("runs.at(99);"), "std::out_of_range"),
        Language::Java => (java("best /= 0;"), "java.lang.ArithmeticException at mine.java:10"),
        Language::Python => (python("best /= 0"), "ZeroDivisionError at mine.py:11"),
    };
    let ran = TestDir::new().report(&solution, &[FEW, &["--score"]].concat());
    let start = format!("0 of 3: runtime error on 3; it threw {cause}: ");
    assert!(ran.stdout.starts_with(&start), "{ran:?}");
    assert_eq!((ran.code, ran.stdout.lines().count()), (1, 1), "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn an_answer_that_is_not_an_integer_is_named() {
    for (quirk, answer) in [("best = float(best)", "2.0"), ("best = str(best)", "'2'")] {
        let solution = python(&format!("if best == 2: {quirk}"));
        let line =
            format!("2 of 3: wrong answer on 1; it answered {answer}, which is not an integer\n");
        assert_eq!(TestDir::new().report(&solution, &[FEW, &["--score"]].concat()).stdout, line);
    }
}
